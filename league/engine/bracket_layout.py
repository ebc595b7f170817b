"""Where a bracket's boxes and lines go. Lengths are whole SVG units, sized for 14-unit text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from league.engine.bracket_columns import BOX_WIDTH, CAPTION_HEIGHT, SIDE_HEIGHT, BracketColumns
from league.engine.bracket_titles import PANEL_OF, column_titles, panel_title
from league.engine.formats.base import BracketMatch

# Four columns, and no more than leaves 14-unit text at 8 points on A4 and Letter.
PAGE_WIDTH, PAGE_HEIGHT = 830, 1000
SCREEN_WIDTH = 1150  # what a laptop shows without scrolling


@dataclass(frozen=True, slots=True)
class RoundColumn:
    title: str
    round: int
    x: int
    width: int


@dataclass(frozen=True, slots=True)
class MatchBox:
    index: int  # of the match in the bracket
    x: int
    y: int
    width: int
    height: int
    side_tops: tuple[int, ...]  # the y of each side's row
    continues_in: tuple[int, ...] = ()  # the other parts of a split panel that this match feeds


@dataclass(frozen=True, slots=True)
class Connector:
    """Whoever takes `place` in match `source` becomes side `side` of match `target`."""

    source: int
    place: int
    target: int
    side: int
    path: str  # an SVG path's `d`


@dataclass(frozen=True, slots=True)
class Panel:
    key: str  # "main", "losers", "finals" or "third_place"
    title: str
    part: int  # from 1
    width: int
    height: int
    columns: tuple[RoundColumn, ...]
    boxes: tuple[MatchBox, ...]
    connectors: tuple[Connector, ...]
    lines_cross: bool  # then they are best drawn faintly, but for one entry's path


@dataclass(frozen=True, slots=True)
class BracketLayout:
    panels: tuple[Panel, ...]


def layout(matches: Sequence[BracketMatch], box_width: int = BOX_WIDTH) -> BracketLayout:
    """One panel for each section, however large. Titles are in the reader's language.

    Boxes grow towards `box_width` where there is room to spare.
    """
    panels: list[Panel] = []
    for key, whole in _sections(matches):
        panels += _panels(key, [whole.widened(box_width, SCREEN_WIDTH)])
    return BracketLayout(tuple(panels))


def print_layout(
    matches: Sequence[BracketMatch],
    width: int = PAGE_WIDTH,
    height: int = PAGE_HEIGHT,
    box_width: int = BOX_WIDTH,
) -> BracketLayout:
    """As `layout`, with each section that is larger than a page split into numbered parts."""
    panels: list[Panel] = []
    for key, whole in _sections(matches):
        parts = [part.widened(box_width, width) for part in _pages(whole, width, height)]
        panels += _panels(key, parts)
    return BracketLayout(tuple(panels))


def _sections(matches: Sequence[BracketMatch]) -> Iterator[tuple[str, BracketColumns]]:
    for key in dict.fromkeys(PANEL_OF.values()):
        members = [i for i, match in enumerate(matches) if PANEL_OF[match.section] == key]
        if members:
            yield key, BracketColumns(matches, members)


def _pages(shape: BracketColumns, width: int, height: int) -> Iterator[BracketColumns]:
    """Takes as many rounds as leave every branch on one page, then goes on with the rest."""
    for count in range(len(shape.rounds), 0, -1):
        if count > 1 and [len(column) for column in shape.columns[count:]] == [1]:
            continue  # a final stays with the round before it
        early = shape.part([i for column in shape.columns[:count] for i in column])
        branches = early.branches()
        if early.width <= width and all(early.part(b).height <= height for b in branches):
            break
    page: list[int] = []
    for branch in branches:
        if page and shape.part(page + branch).height > height:
            yield shape.part(page)
            page = []
        page += branch
    yield shape.part(page)
    if later := [index for column in shape.columns[count:] for index in column]:
        yield from _pages(shape.part(later), width, height)


def _panels(key: str, parts: Sequence[BracketColumns]) -> Iterator[Panel]:
    matches = parts[0].matches
    part_of = {index: number for number, part in enumerate(parts, 1) for index in part.members}
    whole = BracketColumns(matches, list(part_of))
    titles = column_titles(matches, whole.columns)
    feeds = {index: {part_of[each] for each in whole.feeds[index]} for index in part_of}
    for number, part in enumerate(parts, 1):
        yield Panel(
            key=key,
            title=panel_title(matches, key, number, len(parts)),
            part=number,
            width=part.width,
            height=part.height,
            columns=tuple(
                RoundColumn(titles[n], n, part.lefts[n], part.box_width) for n in part.rounds
            ),
            boxes=tuple(_box(part, index, feeds[index] - {number}) for index in part.members),
            connectors=tuple(_connectors(part)),
            lines_cross=not part.is_tree,
        )


def _box(shape: BracketColumns, index: int, continues_in: set[int]) -> MatchBox:
    match, top = shape.matches[index], shape.tops[index]
    return MatchBox(
        index=index,
        x=shape.lefts[match.round],
        y=top,
        width=shape.box_width,
        height=shape.box_height(index),
        side_tops=tuple(top + CAPTION_HEIGHT + SIDE_HEIGHT * i for i in range(len(match.sides))),
        continues_in=tuple(sorted(continues_in)),
    )


def _connectors(shape: BracketColumns) -> Iterator[Connector]:
    for target, links in shape.links.items():
        for side, link in links:
            path = shape.path(link.match, target, side)
            yield Connector(link.match, link.place, target, side, path)
