"""Finds the people in a file among a club's players, and creates the others."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from league.files import Person, SideRow, TableRow, name_key, split_partners
from league.files.errors import quoted
from league.models import Club, Player
from league.queries.access import Actor
from league.queries.people.anonymised import anonymised_players
from league.services.audit import audit
from league.services.imports.near_names import near_names
from league.services.imports.refusals import bad_row, in_rows
from league.services.imports.report import ImportReport
from league.services.input_checks import inside
from league.services.new_rows import NewRows
from league.services.players import file_under, new_player

MATCHED_BY = ("id", "name", "email", "is_retired")


class Roster:
    """People are matched by name. An address only tells namesakes apart: couples share one.

    It writes nothing before `save`, and until then a new player has a provisional id.
    """

    def __init__(self, club: Club, report: ImportReport, *, rows: NewRows | None = None) -> None:
        self.club = club
        self.report = report
        self.rows = rows or NewRows()
        players = list(club.players.order_by("id"))
        self.names = {player.pk: player.name for player in players}
        self.namesakes: dict[str, list[Player]] = defaultdict(list)
        for player in players:
            self.namesakes[name_key(player.name)].append(player)
        self.found: dict[tuple[str, str], list[Player]] = {}
        self.created: list[Player] = []
        self.addressed: list[Player] = []
        self._members = [player.name for player in players]
        self._first_rows: dict[str, int] = {}  # of each new name
        self._as_read = {tuple(getattr(player, x) for x in MATCHED_BY) for player in players}
        self._preferred: set[int] = set()
        self._keys: dict[str, str] = {}  # of each name that was looked for

    @cached_property
    def anonymised(self) -> dict[int, Player]:
        return anonymised_players(self.club).in_bulk()

    def knows(self, name: str) -> bool:
        return bool(self.namesakes.get(self._name_key(name)))

    def add(
        self,
        people: Sequence[Person],
        *,
        preferred: Collection[int] = (),
        as_guests: bool = False,
        counting: Callable[[Iterable[Person]], Iterable[Person]] = iter,
    ) -> None:
        """Afterwards `player_of` answers for each. Among namesakes, the `preferred` are meant."""
        self._preferred.update(preferred)
        distinct: dict[tuple[str, str], Person] = {}
        for person in people:
            distinct.setdefault(self._key(person), person)
        created: list[Player] = []
        addressed: list[Player] = []
        taken = {
            p.pk for key in distinct for p in self.namesakes[key[0]] if p.email == key[1] != ""
        }
        for key, written in zip(distinct, counting(distinct.values()), strict=True):
            person = self._with_valid_email(written)
            matches = self._matches(person, taken, preferred)
            if not matches:
                matches = [self._new_player(person, as_guests)]
                created += matches
                self._first_rows.setdefault(person.name, person.row)
                self.namesakes[key[0]] += matches
            elif person.email and matches[0].email != person.email:
                taken.add(matches[0].pk)
                addressed += self._give_email(matches[0], person)
            self.found[key] = matches
        for player in created:
            self.names[self.rows.keep(player).pk] = player.name
        self.created += created
        self.addressed += addressed
        self.report.new_players += [player.name for player in created]
        self.report.new_emails += len(addressed)

    def player_of(self, person: Person) -> Player:
        players = self.found[self._key(person)]
        if len(players) > 1:
            message = _("The club has more than one %(name)s. Rename one, or enter the right one.")
            raise bad_row(person.row, message % {"name": person.name})
        return players[0]

    def offer_matches(self) -> None:
        """Reports the new names that are close to a member's."""
        self.report.near_names = near_names(self._first_rows, self._members)
        self.report.warnings += [each.warning for each in self.report.near_names]

    def is_unchanged(self) -> bool:
        """In all that bears on the names that were looked for. Others may come and go."""
        differences = self._as_read ^ set(self.club.players.order_by().values_list(*MATCHED_BY))
        changed = {name_key(str(name)) for _id, name, *_rest in differences}
        return changed.isdisjoint(self._keys.values())

    def save(self, *, action: str = "players.imported", by: Actor) -> None:
        """With the club locked, and the roster unchanged."""
        self.rows.save(Player)
        # Far quicker than `bulk_update`, which builds an expression for each row.
        Player.objects.bulk_create(
            self.addressed, update_conflicts=True, unique_fields=["id"], update_fields=["email"]
        )
        # The club has now named these itself, so they stay if their sign-up is cancelled.
        named = [x.pk for found in self.found.values() for x in found if x.is_from_signup]
        Player.objects.filter(pk__in=set(named) - self._preferred).update(is_from_signup=False)
        if self.created or self.addressed:
            created, updated = ([x.pk for x in each] for each in (self.created, self.addressed))
            audit(by, action, self.club, created=created, updated=updated)

    def _key(self, person: Person) -> tuple[str, str]:
        return self._name_key(person.name), person.email

    def _name_key(self, name: str) -> str:
        if name not in self._keys:
            self._keys[name] = name_key(name)
        return self._keys[name]

    def _matches(self, person: Person, taken: set[int], preferred: Collection[int]) -> list[Player]:
        players = _known_first(self.namesakes[self._name_key(person.name)], preferred)
        if person.email:
            same = [each for each in players if each.email == person.email]
            free = [each for each in players if each.pk and each.pk not in taken]
            return (same or [each for each in free if not each.email] or free)[:1]
        meant = [each for each in players if each.pk in preferred]
        return meant or [each for each in players if not each.is_retired] or list(players)

    def _new_player(self, person: Person, is_guest: bool) -> Player:
        with in_rows([person.row]), inside(0):
            player = new_player(self.club, name=person.name, email=person.email, is_guest=is_guest)
        file_under(player, person.surname)
        return player

    def _give_email(self, player: Player, person: Person) -> list[Player]:
        if player.email:
            message = _("%(name)s is already in the club with another email address, which stays.")
            self.report.warn(person.row, message % {"name": player.name})
            return []
        player.email = person.email
        return [player]

    def _with_valid_email(self, person: Person) -> Person:
        try:
            if person.email:
                validate_email(person.email)
        except ValidationError:
            message = _("%(cell)s is not an email address and was left out.")
            self.report.warn(person.row, message % {"cell": quoted(person.email)})
            return replace(person, email="")
        return person


def _known_first(namesakes: list[Player], preferred: Collection[int]) -> list[Player]:
    """Anyone can sign up under any name, so such a guest never makes a name ambiguous."""
    guests = [each for each in namesakes if each.is_from_signup]
    if not guests:
        return namesakes
    known = [each for each in namesakes if not each.is_from_signup]
    entered = [each for each in guests if each.pk in preferred]
    if entered and not any(each.pk in preferred for each in known):
        return entered
    return known or guests[-1:]


def as_partners(people: tuple[Person, ...], wanted: int) -> tuple[Person, ...]:
    """Takes "Ada & Luis" in one cell apart, where the game wants that many players."""
    if len(people) == 1 < wanted and len(names := split_partners(people[0].name)) == wanted:
        return tuple(Person(people[0].row, name) for name in names)
    return people


def are_pairs(tables: Sequence[TableRow]) -> bool:
    sides = [side for table in tables if not table.bye for side in table.sides]
    return bool(sides) and all(len(_names_on(side)) == 2 for side in sides)


def partners_change(tables: Sequence[TableRow]) -> bool:
    """Not where the file names its entries: then a new face is a substitute."""
    sides = {_names_on(side) for table in tables if not table.bye for side in table.sides}
    is_named = any(any(side.entries) for table in tables for side in table.sides)
    return not is_named and sum(map(len, sides)) > len(frozenset().union(*sides))


def _names_on(side: SideRow) -> frozenset[str]:
    return frozenset(name_key(person.name) for person in as_partners(side.players, 2))
