"""The finished hands of an online match, as one short text such as `0,23/0 41,5/`.

The host loads and stores the state at every move. A text costs it next to nothing, where a list
of a hundred hands would double the work. A line is `pips/went_out`, with `/won_by/bonus` after
it where the hand has either.
"""

from functools import lru_cache

from gameplugins.domino.scoring import SheetLine


def with_line(sheet: str, line: SheetLine) -> str:
    parts = [_figures(line.pips), _side(line.went_out)]
    if line.won_by is not None or line.bonus:
        parts += [_side(line.won_by), _figures(line.bonus)]
    return f"{sheet} {'/'.join(parts)}".lstrip()


def lines_of(sheet: str, last: int | None = None) -> list[SheetLine]:
    texts = sheet.split() if last is None else sheet.rsplit(maxsplit=last)[-last:]
    return [_parsed(text) for text in texts]


def _figures(figures: tuple[int, ...]) -> str:
    return ",".join(map(str, figures))


def _side(side: int | None) -> str:
    return "" if side is None else str(side)


@lru_cache(maxsize=8192)
def _parsed(text: str) -> SheetLine:
    pips, went_out, won_by, bonus = f"{text}//".split("/")[:4]
    return SheetLine(
        tuple(map(int, pips.split(","))),
        int(went_out) if went_out else None,
        int(won_by) if won_by else None,
        tuple(map(int, bonus.split(","))) if bonus else (),
    )
