"""A stage's bracket with its names and results, placed and ready to draw."""

import re
from dataclasses import dataclass

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from league.engine.bracket_layout import (
    PAGE_HEIGHT,
    PAGE_WIDTH,
    MatchBox,
    Panel,
    layout,
    print_layout,
)
from league.engine.formats.base import BracketMatch, Link, Section
from league.models import Match, Stage
from league.queries.match_cards import GameOfMeeting, MatchCard, SideCard, match_cards
from league.queries.results.scoresheets import forfeit_word

MOST_MATCHES = 512  # a double knockout of 256
# Widths in a wide font, in the picture's units.
LETTER, SMALL_LETTER, SQUEEZED_LETTER, DIGIT, PADDING = 9, 7, 5, 9, 18
CAPTION_LETTER, MATCH_NUMBER = 6, 90
USUAL_DIGITS = 3
WIDEST_BOX = 290  # a phone still shows the whole of one


@dataclass(frozen=True, slots=True)
class DrawnSide:
    card: SideCard
    y: int  # from the top of its box
    room: int  # the width that the score leaves for the name
    line_in: str  # an SVG path from the match that feeds it
    is_followed: bool

    @property
    def lines(self) -> list[tuple[str, bool]]:
        """The name on one line or two, and whether each has to be squeezed."""
        name = self.card.name
        fits = len(name) * SMALL_LETTER <= self.room
        lines = [name] if fits else two_lines(name, self.room // SQUEEZED_LETTER)
        return [(line, len(line) * SMALL_LETTER > self.room) for line in lines]

    @property
    def is_small(self) -> bool:
        return len(self.card.name) * LETTER > self.room


@dataclass(frozen=True, slots=True)
class DrawnMatch:
    card: MatchCard
    box: MatchBox
    sides: tuple[DrawnSide, ...]
    is_followed: bool

    @property
    def games_fit(self) -> bool:
        return _caption_width(self.card) <= self.box.width


@dataclass(frozen=True, slots=True)
class DrawnColumn:
    title: str
    x: int
    matches: tuple[DrawnMatch, ...]


@dataclass(frozen=True, slots=True)
class DrawnPanel:
    title: str
    width: int
    height: int
    columns: tuple[DrawnColumn, ...]
    lines: str  # an SVG path
    followed_lines: str
    lines_cross: bool


@dataclass(frozen=True, slots=True)
class BracketPicture:
    panels: tuple[DrawnPanel, ...]  # none until it is drawn
    first_round: int | None = None  # set where earlier rounds were too large to show


def bracket_picture(
    stage: Stage,
    *,
    follow: int | None = None,
    paper: bool = False,
    draft: bool = False,
    page: tuple[int, int] = (PAGE_WIDTH, PAGE_HEIGHT),
) -> BracketPicture:
    """For `league/tournaments/parts/bracket.html`, which takes it as `bracket`.

    `follow` is the entry whose path is highlighted. With `paper`, each panel fits a page. A
    bracket that is not yet published is empty without `draft`, which is for organisers.
    """
    rounds = stage.rounds.all() if draft else stage.rounds.exclude(published_at=None)
    sizes = dict(
        rounds.annotate(size=Count("matches", filter=Q(matches__part_of=None))).values_list(
            "number", "size"
        )
    )
    shown = sorted(sizes)
    while len(shown) > 1 and sum(sizes[number] for number in shown) > MOST_MATCHES:
        del shown[0]
    cards = match_cards(
        stage, Match.objects.meetings().filter(round__stage=stage, round__number__in=shown)
    )
    if not cards:
        return BracketPicture(())
    is_whole = len(shown) == len(sizes)
    sides = [side for card in cards for side in card.sides]
    wanted = max((len(s.name) * LETTER + _beside_name(s) for s in sides if s.names), default=0)
    wanted = max([wanted, *(_caption_width(card) for card in cards if card.games)])
    matches, wanted = _structure(cards), min(wanted, WIDEST_BOX)
    picture = print_layout(matches, *page, wanted) if paper else layout(matches, wanted)
    panels = tuple(_drawn(panel, cards, follow, is_whole=is_whole) for panel in picture.panels)
    return BracketPicture(panels, None if is_whole else shown[0])


def two_lines(name: str, letters: int) -> list[str]:
    """Broken between partners, or else near the middle. First names go before surnames do."""
    people = [person.partition(" ") for person in name.split(" & ")]
    initialled = " & ".join(f"{first[:1]}. {rest}" if rest else first for first, _s, rest in people)
    for text in (name,) if "," in name else (name, initialled):  # "García López, María"
        lines = _halves(text)
        if max(map(len, lines)) <= letters:
            break
    return [_cut(line, letters) for line in lines]


def _halves(text: str) -> list[str]:
    gaps = [gap.end() for gap in re.finditer(" & " if " & " in text else "[ -]", text)]
    if not gaps:
        return [text]
    middle = min(gaps, key=lambda at: abs(2 * at - len(text)))
    return [text[:middle].rstrip(), text[middle:]]


def _beside_name(side: SideCard) -> int:
    score = f"{float(side.total or 0):.2f}".rstrip("0").rstrip(".")
    return PADDING + DIGIT * max(USUAL_DIGITS, len(score))


def _caption_width(card: MatchCard) -> int:
    """With the games of a best-of beside the match's number."""
    return MATCH_NUMBER + CAPTION_LETTER * len(", ".join(map(_game_in_short, card.games)))


def _game_in_short(game: GameOfMeeting) -> str:
    if game.forfeit:
        return forfeit_word(game.resigned, "lower")
    return "–".join(map(str, game.score or (1, 0)))


def _cut(text: str, letters: int) -> str:
    return text if len(text) <= letters else f"{text[: letters - 1]}…"


def _structure(cards: list[MatchCard]) -> list[BracketMatch]:
    index_of = {card.number: index for index, card in enumerate(cards)}

    def origin(side: SideCard) -> int | Link:
        if side.source_place and side.source in index_of:
            return Link(index_of[side.source], side.source_place)
        return 0  # seated from the start: the layout doesn't ask by whom

    return [
        BracketMatch(card.round, Section(card.section), tuple(map(origin, card.sides)))
        for card in cards
    ]


def _drawn(
    panel: Panel, cards: list[MatchCard], follow: int | None, *, is_whole: bool
) -> DrawnPanel:
    lines = {(line.target, line.side): line.path for line in panel.connectors}
    matches = [_drawn_match(box, cards[box.index], lines, follow) for box in panel.boxes]
    columns = tuple(
        DrawnColumn(
            # A double knockout's titles count from the first column, which may be missing.
            column.title if is_whole else _("Round %(number)s") % {"number": column.round},
            column.x,
            tuple(match for match in matches if match.card.round == column.round),
        )
        for column in panel.columns
    )
    followed = (side for match in matches for side in match.sides if side.is_followed)
    return DrawnPanel(
        title=panel.title,
        width=panel.width,
        height=panel.height,
        columns=columns,
        lines="".join(line.path for line in panel.connectors),
        followed_lines="".join(side.line_in for side in followed),
        lines_cross=panel.lines_cross,
    )


def _drawn_match(
    box: MatchBox, card: MatchCard, lines: dict[tuple[int, int], str], follow: int | None
) -> DrawnMatch:
    sides = []
    for index, (side, top) in enumerate(zip(card.sides, box.side_tops, strict=True)):
        line_in = lines.get((box.index, index), "")
        room = box.width - _beside_name(side)
        sides.append(DrawnSide(side, top - box.y, room, line_in, follow in side.names))
    return DrawnMatch(card, box, tuple(sides), follow in card.entries)
