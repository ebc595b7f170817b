"""A league's limits on who plays how often, and for whom."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from gameplugins.contract import _
from league.engine.cards import SIDES, games_on
from league.engine.fixtures import CardLine, CardPart


@dataclass(frozen=True)
class Squad:
    """Who may play for one side on the fixture's date."""

    team: str
    players: Sequence[int]  # in the order in which they joined
    limit: int | None = None
    # Those who played for another team this season and were not transferred, with its name.
    tied_elsewhere: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Breach:
    game: int  # from 0
    side: int
    player: int
    message: str  # names the player and the game


def breaches(
    card: Sequence[CardPart],
    lines: Sequence[CardLine],
    names: Mapping[int, str],
    squads: Sequence[Squad] = (),
) -> list[Breach]:
    """Nobody played a forfeited game. Without `squads`, only the card itself is checked."""
    found: list[Breach] = []
    appearances: Counter[tuple[int, int]] = Counter()
    side_of: dict[int, int] = {}
    for game, line in zip(games_on(card, lines), lines, strict=False):
        for side, player in _who_played(line):
            appearances[game.part_index, player] += 1
            most = game.part.most_per_player
            reason = _why_ineligible(player, squads[side]) if squads else ""
            if not reason and side_of.setdefault(player, side) != side:
                reason = _("%(player)s is on this card for both teams.")
            if not reason and most and appearances[game.part_index, player] > most:
                reason = _("%(player)s may play at most %(most)s of “%(part)s”.")
            if reason:
                words = {"player": names.get(player, "?"), "most": most, "part": game.part.name}
                if squads:
                    squad = squads[side]
                    other = squad.tied_elsewhere.get(player)
                    words |= {"team": squad.team, "limit": squad.limit, "other": other}
                found.append(Breach(game.index, side, player, f"{game.name}: {reason % words}"))
    return found


def _who_played(line: CardLine) -> Iterator[tuple[int, int]]:
    if not line.forfeit:
        yield from ((side, player) for side in SIDES for player in line.players[side])


def _why_ineligible(player: int, squad: Squad) -> str:
    if player not in squad.players:
        return _("%(player)s is not in the squad of %(team)s on the day of this fixture.")
    if player not in squad.players[: squad.limit]:
        return _("%(player)s joined %(team)s when its squad already had the %(limit)s allowed.")
    if player in squad.tied_elsewhere:
        return _("%(player)s has played for %(other)s this season, and has not been transferred.")
    return ""
