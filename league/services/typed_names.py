"""People whose names are typed on the spot. They are found, or join the club, as in an import."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _

from league.engine.names import Likeness, likely_duplicates
from league.errors import InvalidInput
from league.files import Person, UnreadableFile, name_key
from league.files.errors import at_row, quoted
from league.files.typed_names import TypedLine, read_typed_line
from league.models import Club, Entry, Player, Role, Tournament
from league.queries.access import Actor
from league.queries.games import players_per_entry
from league.services.entries import EntryDetails, add_entries
from league.services.entry_changes import substitute
from league.services.imports.report import ImportReport
from league.services.imports.roster import Roster
from league.services.input_checks import inside
from league.services.locks import lock_club
from league.services.permissions import require_role
from league.services.withdrawals import Return

MOST_GUESTS = 200


@dataclass(frozen=True)
class TypedPlayers:
    lines: list[list[Player]]  # those that had a name in them
    created: Collection[Player]
    warnings: list[str]
    by_text: Mapping[str, list[Player]] = field(default_factory=dict)  # as each line was typed

    @property
    def players(self) -> list[Player]:
        return list(dict.fromkeys(player for line in self.lines for player in line))

    @property
    def new(self) -> list[Player]:
        return [player for player in self.players if player in self.created]

    @property
    def known(self) -> list[Player]:
        return [player for player in self.players if player not in self.created]


@transaction.atomic
def add_by_name(
    club: Club,
    lines: Sequence[str],
    *,
    most_a_line: int = 1,
    numbers: Sequence[int] = (),
    by: Actor,
) -> TypedPlayers:
    """Refuses, with the way to settle it, wherever a line could mean two things.

    `numbers` says on which row each was typed, where a row has several.
    """
    names = _Names(club, lines, most_a_line=most_a_line, numbers=numbers, by=by)
    if doubts := names.crowded_lines() or names.near_namesakes():
        raise InvalidInput(" ".join(doubts))
    return names.add(by=by)


@transaction.atomic
def guests_named(club: Club, lines: Sequence[str], *, by: Actor) -> TypedPlayers:
    """A guest who has been before is the same player again. A member's name is refused.

    There is a queue at the door, so it takes a line as it reads it and asks nothing.
    """
    if len(lines) > MOST_GUESTS:
        raise InvalidInput(_("Give at most %(n)s.") % {"n": MOST_GUESTS}, "guests")
    if not lines:
        return TypedPlayers([], [], [])
    been_before = club.players.filter(is_guest=True, is_from_signup=False).order_by("id")
    earlier = {name_key(each.name): each.pk for each in been_before}
    with inside("guests"):
        names = _Names(club, lines, preferred=set(earlier.values()), by=by)
        for new, known in names.lookalikes():
            message = _("%(name)s is a new guest. If that is %(player)s, merge the two.")
            names.report.warnings.append(message % {"name": new.name, "player": known})
        guests = names.add(as_guests=True, by=by)
        if member := next((x for x in guests.known if not x.is_guest and not x.is_retired), None):
            message = _("%(name)s is already a player here. Tick them, or add a surname.")
            raise InvalidInput(message % {"name": member.name})
    return guests


@transaction.atomic
def enter_by_name(
    tournament: Tournament,
    typed: Sequence[str],
    *,
    ticked: Sequence[int] = (),
    team: str = "",
    by: Actor,
) -> tuple[list[Entry], TypedPlayers]:
    """`typed` has an entry on each line. Where pairs play, lone names and `ticked` make a pair."""
    size = players_per_entry(tournament)
    with inside("typed"):
        named = add_by_name(tournament.club, typed, most_a_line=size, by=by)
    lineups = [[player.pk for player in line] for line in named.lines if len(line) > 1]
    alone = [line[0].pk for line in named.lines if len(line) == 1]
    singles = list(dict.fromkeys([*ticked, *alone]))
    if size == 1:
        lineups += [[player] for player in singles]
    elif len(singles) == size:
        lineups.append(singles)
    elif singles:
        raise InvalidInput(
            _("Put each pair on one line, as in Ada & Mei, or tick one pair at a time.")
        )
    if not lineups:
        raise InvalidInput(_("Tick or type at least one name."))
    details = [EntryDetails(lineup, team=team) for lineup in lineups]
    return add_entries(tournament, details, by=by), named


@transaction.atomic
def substitute_by_name(
    entry: Entry, leaving: Player, name: str, *, by: Actor
) -> tuple[TypedPlayers, Return]:
    """Also returns the one player who came."""
    with inside("newcomer"):
        named = add_by_name(entry.tournament.club, [name], by=by)
        if not named.players:
            raise InvalidInput(_("Choose someone from the list, or type a new name."))
    return named, substitute(entry, leaving, named.players[0], by=by)


class _Names:
    """Typed lines, held against the club's list."""

    def __init__(
        self,
        club: Club,
        lines: Sequence[str],
        *,
        most_a_line: int = 1,
        preferred: Collection[int] = (),
        numbers: Sequence[int] = (),
        by: Actor,
    ) -> None:
        require_role(by, club.pk, Role.ORGANISER)
        self.most_a_line = most_a_line
        self.report = ImportReport()
        self.preferred = preferred
        lock_club(club.pk)
        self.roster = Roster(club, self.report)
        self.lines: list[tuple[TypedLine, tuple[Person, ...]]] = []
        self.texts: list[str] = []
        for number, text in zip(numbers or count(1), lines, strict=False):
            try:
                line = read_typed_line(number, text)
            except UnreadableFile as unreadable:
                raise InvalidInput(str(unreadable)) from None
            if people := self._people_on(line):
                self.lines.append((line, people))
                self.texts.append(text)
            elif line.text:
                message = _("%(line)s has no name in it, and was skipped.")
                self.report.warnings.append(message % {"line": quoted(line.text)})

    def _people_on(self, line: TypedLine) -> tuple[Person, ...]:
        """A club that has a player called "Jan en Alleman" or "007" means that player."""
        fits = 0 < len(line.people) <= self.most_a_line
        is_clear = fits and (
            len(line.people) > 1 or line.people[0].email or self.roster.knows(line.people[0].name)
        )
        if not is_clear and self.roster.knows(line.text):
            return (Person(line.number, line.text),)
        return line.people

    def crowded_lines(self) -> list[str]:
        crowded = [line for line, people in self.lines if len(people) > self.most_a_line]
        if not crowded:
            return []
        if self.most_a_line == 1:
            problem = _("%(line)s looks like more than one person.")
            advice = _("Give each person a line, or put a single name in quotation marks.")
        else:
            problem = _("%(line)s looks like more than a pair.")
            advice = _("Give each pair a line, or put a single name in quotation marks.")
        return [*(at_row(x.number, problem % {"line": quoted(x.text)}) for x in crowded), advice]

    def near_namesakes(self) -> list[str]:
        question = _("Is %(name)s the same person as %(player)s?")
        asked = [question % {"name": x.name, "player": known} for x, known in self.lookalikes()]
        advice = _("If so, type the name as the club has it. If not, put it in quotation marks.")
        return [*asked, advice] if asked else []

    def lookalikes(self) -> list[tuple[Person, Player]]:
        """New names that differ from a player's only by an initial, accents or word order."""
        new = {
            name_key(person.name): person
            for line, people in self.lines
            for person in people
            if not self.roster.knows(person.name) and person.name not in line.exact
        }
        if not new:
            return []
        known = [player for players in self.roster.namesakes.values() for player in players]
        typed = list(new.values())
        names = [each.name for each in known] + [each.name for each in typed]
        pairs = likely_duplicates({index: (name, "") for index, name in enumerate(names)})
        return [
            (typed[other - len(known)], known[one])
            for (one, other), likeness in pairs.items()
            if one < len(known) <= other and likeness != Likeness.SPELLING
        ]

    def add(self, *, as_guests: bool = False, by: Actor) -> TypedPlayers:
        everyone = [person for _line, people in self.lines for person in people]
        # With their address first, so that someone who is typed again without it is found.
        everyone.sort(key=lambda person: not person.email)
        self.roster.add(everyone, preferred=self.preferred, as_guests=as_guests)
        self.roster.save(action="players.added", by=by)
        lines = [[self.roster.player_of(each) for each in people] for _line, people in self.lines]
        by_text = dict(zip(self.texts, lines, strict=True))
        return TypedPlayers(lines, set(self.roster.created), self.report.warnings, by_text)
