"""A lean HTTP client for loopback, so that a benchmark measures the server and not itself."""

import asyncio
import json
import re
from contextlib import closing
from dataclasses import dataclass, field
from typing import Self


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    headers: dict[str, str] = field(default_factory=dict)
    body: object = None

    def encode(self) -> bytes:
        content = b"" if self.body is None else json.dumps(self.body).encode()
        fields = {"Host": "127.0.0.1", **self.headers}
        if content:
            fields |= {"Content-Type": "application/json", "Content-Length": str(len(content))}
        lines = [f"{self.method} {self.path} HTTP/1.1", *map(": ".join, fields.items()), "", ""]
        return "\r\n".join(lines).encode() + content


class Refused(Exception):
    """The server answered with an error."""


@dataclass
class Connection:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    head: bytes = b""  # of the latest answer

    @classmethod
    async def to(cls, port: int) -> Self:
        return cls(*await asyncio.open_connection("127.0.0.1", port, limit=2**20))

    async def send(self, request: Request) -> bytes:
        """Returns the answer's body. That of an event stream is left in `reader`."""
        self.writer.write(request.encode())
        head = self.head = await self.reader.readuntil(b"\r\n\r\n")
        status, length = int(head.split()[1]), re.search(rb"(?i)content-length: (\d+)", head)
        has_body = length and request.method != "HEAD" and status != 304
        body = await self.reader.readexactly(int(length[1])) if has_body else b""
        if status not in (200, 304):
            raise Refused(f"{request.path} answered {status}: {body[:300]!r}")
        return body

    def header(self, name: str) -> str:
        """Of the latest answer. Empty if it had none."""
        found = re.search(rb"(?im)^%s: (.*)\r" % name.encode(), self.head)
        return found[1].decode() if found else ""

    @property
    def is_open(self) -> bool:
        return not (self.reader.at_eof() or self.writer.is_closing())

    def close(self) -> None:
        self.writer.close()


async def send(port: int, request: Request) -> bytes:
    """On a connection of its own."""
    with closing(await Connection.to(port)) as connection:
        return await connection.send(request)
