"""An app or a log keeps the name of someone who has since been renamed, merged or anonymised.

They are recognised by the seats that they have in the plays that are already stored.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from league.files import Person, PlayRow, name_key
from league.files.errors import quoted
from league.services.imports.planning import Plan
from league.services.imports.stored_plays import StoredPlay, StoredPlays


def under_present_names(
    plan: Plan, stored: StoredPlays, plays: Sequence[PlayRow], games: Mapping[str, str]
) -> Sequence[PlayRow]:
    """`games` has the key for each game's name as it is written."""
    roster = plan.roster
    names = {person.name for play in plays for side in play.sides for person in side.players}
    strangers = {name for name in names if not roster.knows(name)}
    named = {each.pk for name in names - strangers for each in roster.namesakes[name_key(name)]}
    clues: dict[str, list[set[int]]] = defaultdict(list)  # who they may be, by each play
    sure = set()
    for play in plays:
        if strangers.isdisjoint(x.name for side in play.sides for x in side.players):
            continue
        seen = defaultdict(set)
        for twin in stored.like(play, games[play.game]):
            for name, player in _stand_ins(plan, play, twin, strangers, named):
                seen[name].add(player)
                if stored.has_identity(play) or (len(play.sides) > 1 and any(twin.totals)):
                    sure.add(name)
        for name, players in seen.items():
            clues[name].append(players)
    present = {}
    for name, each in clues.items():
        # One play with no scores to compare may just as well be a newcomer's.
        if len(players := set.intersection(*each)) == 1 and (name in sure or len(each) > 1):
            present[name] = roster.names[players.pop()]
            message = _("%(name)s is taken as %(player)s, who has their seat in stored plays.")
            plan.report.warnings.append(message % {"name": quoted(name), "player": present[name]})
    return [_renamed(play, present) for play in plays] if present else plays


def _stand_ins(
    plan: Plan, play: PlayRow, twin: StoredPlay, strangers: set[str], named: set[int]
) -> Iterator[tuple[str, int]]:
    """None, unless everyone else sits as stored. Whoever the file also names is someone else."""
    if [len(side.players) for side in play.sides] != [len(side) for side in twin.sides]:
        return
    written = (person.name for side in play.sides for person in side.players)
    seats = list(zip(written, (x for side in twin.sides for x in side), strict=True))
    names = plan.roster.names
    if all(
        player in names
        and (player not in named if x in strangers else name_key(x) == name_key(names[player]))
        for x, player in seats
    ):
        yield from (seat for seat in seats if seat[0] in strangers)


def _renamed(play: PlayRow, present: Mapping[str, str]) -> PlayRow:
    def renamed(person: Person) -> Person:
        return replace(person, name=present.get(person.name, person.name))

    sides = (replace(side, players=tuple(map(renamed, side.players))) for side in play.sides)
    return replace(play, sides=tuple(sides))
