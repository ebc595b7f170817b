"""The finished hands as one short text, such as `0,23/0 41,5/`.

The host loads and stores the state at every move. A text costs it next to nothing, where a
list of a hundred hands would double the work.
"""

SheetLine = tuple[tuple[int, ...], int | None]
"""Each side's pips, and the side that went out."""


def with_line(sheet: str, line: SheetLine) -> str:
    pips, went_out = line
    return f"{sheet} {','.join(map(str, pips))}/{'' if went_out is None else went_out}".lstrip()


def lines_of(sheet: str, last: int | None = None) -> list[SheetLine]:
    texts = sheet.split() if last is None else sheet.rsplit(maxsplit=last)[-last:]
    return [_parsed(text) for text in texts]


def _parsed(text: str) -> SheetLine:
    pips, went_out = text.split("/")
    return tuple(map(int, pips.split(","))), int(went_out) if went_out else None
