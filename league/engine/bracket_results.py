"""Reading a bracket's results: who follows a link, and how far everyone came."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from league.engine.formats.base import BracketMatch, Link, Section
from league.engine.standings_settings import MAX_SIDES


def advancing_from(bracket: Sequence[BracketMatch]) -> list[int]:
    """For each match, how many of its sides win through."""
    counts = [1] * len(bracket)
    for match in bracket:
        if match.section is Section.MAIN:
            for side in match.sides:
                if isinstance(side, Link):
                    counts[side.match] = max(counts[side.match], side.place)
    return counts


def side_in_place(
    place: int, places: Sequence[int], forfeited: Sequence[int], advancing: int
) -> int | None:
    """The index of the side that a link to this place takes, if any.

    A forfeit is a loss like any other, so it drops to a losers' bracket. But it never wins
    through, and when every side forfeits they are all out.
    """
    side = sorted(range(len(places)), key=places.__getitem__)[place - 1]
    if side in forfeited and (place <= advancing or len(forfeited) == len(places)):
        return None
    return side


@dataclass(frozen=True, slots=True)
class Appearance:
    entry: int
    round: int
    section: Section
    place: int | None  # None until the match is finished
    forfeited: bool = False
    is_walkover: bool = False  # every other side forfeited


def reach(appearances: Sequence[Appearance], last_round: int) -> dict[int, tuple[int, ...]]:
    """How far each entry came, as a key by which more is better.

    Whoever forfeited stands below those who played that round. So when nobody came for the
    final, its sides stand below those who played for third place. A walkover takes nobody
    further who then forfeits, since both sides may have stayed away and been withdrawn in turn.
    """
    final_was_held = has_champion(appearances)

    def key(last: Appearance) -> tuple[int, ...]:
        if last.section is Section.THIRD_PLACE:
            return (last_round, -2, 0) if last.forfeited else (last_round, 0, -(last.place or 0))
        if last.place is None:
            return (last_round + 1, 0, 0)
        if last.forfeited:
            return (last.round, 1, -MAX_SIDES - 1) if final_was_held else (last.round, -1, 0)
        return (last.round, 1, -last.place)

    return {entry: key(last) for entry, last in _exits(appearances).items()}


def _exits(appearances: Iterable[Appearance]) -> dict[int, Appearance]:
    """Each entry's last appearance, with a forfeit moved back past the walkovers before it."""
    exits: dict[int, Appearance] = {}
    for each in sorted(appearances, key=lambda each: each.round, reverse=True):
        later = exits.setdefault(each.entry, each)
        is_next = later.section is Section.MAIN and later.round == each.round + 1
        if each.is_walkover and later.forfeited and is_next:
            exits[each.entry] = replace(later, round=each.round)
    return exits


def last_appearances(appearances: Iterable[Appearance]) -> dict[int, Appearance]:
    return {each.entry: each for each in sorted(appearances, key=lambda each: each.round)}


def has_champion(appearances: Iterable[Appearance]) -> bool:
    """False if all who came furthest stayed away."""
    for_the_title = [each for each in appearances if each.section is not Section.THIRD_PLACE]
    furthest = max((each.round for each in for_the_title), default=0)
    return any(not each.forfeited for each in for_the_title if each.round == furthest)
