"""A lean HTTP client for loopback, so that a benchmark measures the server and not itself."""

import asyncio
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self


@dataclass
class Connection:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    @classmethod
    async def to(cls, port: int) -> Self:
        return cls(*await asyncio.open_connection("127.0.0.1", port, limit=2**20))

    async def begin(
        self, method: str, path: str, headers: dict[str, str] | None = None, body: object = None
    ) -> bytes:
        """Sends a request, and returns the head of its answer."""
        content = b"" if body is None else json.dumps(body).encode()
        fields = {"Host": "127.0.0.1", **(headers or {})}
        if content:
            fields |= {"Content-Type": "application/json", "Content-Length": str(len(content))}
        lines = [f"{method} {path} HTTP/1.1", *(f"{k}: {v}" for k, v in fields.items()), "", ""]
        self.writer.write("\r\n".join(lines).encode() + content)
        return await self.reader.readuntil(b"\r\n\r\n")

    async def request(
        self, method: str, path: str, headers: dict[str, str] | None = None, body: object = None
    ) -> int:
        """Reads the whole answer, and returns its status."""
        head = await self.begin(method, path, headers, body)
        status, length = int(head.split()[1]), re.search(rb"content-length: (\d+)", head)
        if length and method != "HEAD" and status != 304:
            await self.reader.readexactly(int(length[1]))
        return status

    def close(self) -> None:
        self.writer.close()


@dataclass(frozen=True)
class ProcessStatus:
    memory_mb: float
    threads: int


def process_status(pid: int) -> ProcessStatus:
    """On Linux."""
    fields = dict(
        line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines()
    )
    return ProcessStatus(int(fields["VmRSS"].split()[0]) / 1024, int(fields["Threads"]))
