"""The container of an xls file, which Microsoft calls a compound file: a small FAT disk."""

import struct
from collections.abc import Sequence

MAGIC = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_LAST, _FREE, _IN_TABLE = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD
_SMALL = 4096  # a shorter stream is kept in sectors of 64 bytes
_ENTRY = struct.Struct("<64sHBBIII36xIQ")  # name, its size, kind, colour, three links, start, size


def stream_in(data: bytes, names: Sequence[str]) -> bytes | None:
    """The first of these streams that the file has."""
    (shift,) = struct.unpack_from("<H", data, 30)
    directory, _, _, small_table, _, more = struct.unpack_from("<6I", data, 48)
    if shift not in (9, 12):
        raise ValueError("Not a sector size.")
    size = 1 << shift
    sectors = _split(data[size:], size)
    listed = _numbers(data[76:512])
    while more < len(sectors) and len(listed) < len(sectors):
        *further, more = _numbers(sectors[more])
        listed += further
    used = dict.fromkeys(each for each in listed if each < len(sectors))
    table = _numbers(b"".join(sectors[each] for each in used))
    entries = list(_ENTRY.iter_unpack(_chain(sectors, table, directory)))
    found = {x[0][: x[1] - 2].decode("utf-16-le", "replace").casefold(): x for x in entries}
    for name in names:
        if entry := found.get(name.casefold()):
            start, length = entry[-2], entry[-1] & _FREE
            if length >= _SMALL:
                return _chain(sectors, table, start)[:length]
            small = _split(_chain(sectors, table, entries[0][-2]), 64)
            return _chain(small, _numbers(_chain(sectors, table, small_table)), start)[:length]
    return None


def holding(name: str, stream: bytes) -> bytes:
    """A compound file with nothing but this stream: its sectors, the directory, then the table."""
    size = 4096
    count = len(stream) // size + 1
    tables = count // (size // 4 - 1) + 2
    table = [*range(1, count), _LAST, _LAST, *[_IN_TABLE] * tables]
    listed = [*range(count + 1, count + 1 + tables), *[_FREE] * (109 - tables)]
    header = MAGIC + struct.pack("<16x5H6x", 62, 4, 0xFFFE, 12, 6)
    header += struct.pack("<118I", 1, tables, count, 0, _SMALL, _LAST, 0, _LAST, 0, *listed)
    directory = _entry("Root Entry", 5, 1, 0) + _entry(name, 2, _FREE, count * size)
    return (
        header.ljust(size, b"\0")
        + stream.ljust(count * size, b"\0")
        + directory.ljust(size, b"\0")
        + struct.pack(f"<{len(table)}I", *table).ljust(tables * size, b"\xff")
    )


def _entry(name: str, kind: int, child: int, size: int) -> bytes:
    encoded = name.encode("utf-16-le")
    return _ENTRY.pack(encoded, len(encoded) + 2, kind, 1, _FREE, _FREE, child, 0, size)


def _split(data: bytes, size: int) -> list[bytes]:
    return [data[at : at + size].ljust(size, b"\0") for at in range(0, len(data), size)]


def _numbers(data: bytes) -> list[int]:
    return list(struct.unpack(f"<{len(data) // 4}I", data))


def _chain(sectors: list[bytes], table: list[int], at: int) -> bytes:
    parts = []
    while at < _IN_TABLE:
        parts.append(sectors[at])
        at = table[at]
        if len(parts) > len(sectors):
            raise ValueError("The sectors go round in a circle.")
    return b"".join(parts)
