"""Finds the people in a file among a club's players, and creates the others."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.utils.translation import gettext as _

from league.files import Person, PlayersFile, TableRow, name_key, split_partners
from league.files.errors import quoted
from league.files.people import sort_name
from league.models import Club, Player, Role
from league.queries.access import Actor
from league.services.audit import audit
from league.services.imports.anonymised import warn_of_old_names
from league.services.imports.report import ImportReport, OnApplied, bad_row, in_rows
from league.services.input_checks import inside
from league.services.locks import lock_club
from league.services.permissions import require_role
from league.services.players import new_player
from league.services.progress import Progress, no_progress


class Roster:
    """People are matched by name. An address only tells namesakes apart: couples share one."""

    def __init__(self, club: Club, report: ImportReport, *, entered: Collection[int] = ()) -> None:
        lock_club(club.pk)
        self.club = club
        self.report = report
        self.entered = entered
        self.namesakes: dict[str, list[Player]] = defaultdict(list)
        for player in club.players.order_by("id"):
            self.namesakes[name_key(player.name)].append(player)
        self.found: dict[tuple[str, str], list[Player]] = {}

    def knows(self, name: str) -> bool:
        return bool(self.namesakes.get(name_key(name)))

    def add(
        self,
        people: Iterable[Person],
        *,
        as_guests: bool = False,
        action: str = "players.imported",
        by: Actor,
    ) -> list[Player]:
        """Returns those who are new. Afterwards `player_of` answers for each of the people."""
        distinct: dict[tuple[str, str], Person] = {}
        for person in people:
            distinct.setdefault(_key(person), person)
        created: list[Player] = []
        addressed: list[Player] = []
        taken = {
            p.pk for key in distinct for p in self.namesakes[key[0]] if p.email == key[1] != ""
        }
        for key, written in distinct.items():
            person = self._with_valid_email(written)
            matches = self._matches(person, taken)
            if not matches:
                matches = [self._new_player(person, as_guests)]
                created += matches
                self.namesakes[key[0]] += matches
            elif person.email and matches[0].email != person.email:
                taken.add(matches[0].pk)
                addressed += self._give_email(matches[0], person)
            self.found[key] = matches
        Player.objects.bulk_create(created)
        Player.objects.bulk_update(addressed, ["email"], batch_size=500)
        self.report.new_players += [player.name for player in created]
        self.report.new_emails += len(addressed)
        if created or addressed:
            ids = {"created": [p.pk for p in created], "updated": [p.pk for p in addressed]}
            audit(by, action, self.club, **ids)
        return created

    def player_of(self, person: Person) -> Player:
        player, *others = self.found[_key(person)]
        if others:
            message = _("The club has more than one %(name)s. Rename one, or enter the right one.")
            raise bad_row(person.row, message % {"name": person.name})
        return player

    def _matches(self, person: Person, taken: set[int]) -> list[Player]:
        players = self.namesakes[name_key(person.name)]
        if person.email:
            same = [each for each in players if each.email == person.email]
            free = [each for each in players if each.pk and each.pk not in taken]
            return (same or [each for each in free if not each.email] or free)[:1]
        entered = [each for each in players if each.pk in self.entered]
        return entered or [each for each in players if not each.is_retired] or list(players)

    def _new_player(self, person: Person, is_guest: bool) -> Player:
        with in_rows([person.row]), inside(0):
            player = new_player(self.club, name=person.name, email=person.email, is_guest=is_guest)
        player.sort_name = person.sort_name[: Player._meta.get_field("sort_name").max_length]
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


def _key(person: Person) -> tuple[str, str]:
    return name_key(person.name), person.email


def as_partners(people: tuple[Person, ...], wanted: int) -> tuple[Person, ...]:
    """Takes "Ada & Luis" in one cell apart, where the game wants that many players."""
    if len(people) == 1 < wanted and len(names := split_partners(people[0].name)) == wanted:
        return tuple(Person(people[0].row, name, sort_name(name)) for name in names)
    return people


def are_pairs(tables: Sequence[TableRow]) -> bool:
    sides = _sides_by_name(tables)
    return bool(sides) and all(len(side) == 2 for side in sides)


def partners_change(tables: Sequence[TableRow]) -> bool:
    """Not where the file names its entries: then a new face is a substitute."""
    sides = _sides_by_name(tables)
    is_named = any(any(side.entries) for table in tables for side in table.sides)
    return not is_named and sum(map(len, sides)) > len(frozenset().union(*sides))


def _sides_by_name(tables: Sequence[TableRow]) -> set[frozenset[str]]:
    return {
        frozenset(name_key(person.name) for person in as_partners(side.players, 2))
        for table in tables
        if not table.bye
        for side in table.sides
    }


@transaction.atomic
def import_players(
    club: Club,
    parsed: PlayersFile,
    *,
    by: Actor,
    dry_run: bool = False,
    progress: Progress = no_progress,
    on_applied: OnApplied | None = None,
) -> ImportReport:
    """Adds those whom the club doesn't know by name. A known player only gains a first address."""
    require_role(by, club.pk, Role.ORGANISER)
    report = ImportReport(list(parsed.warnings))
    Roster(club, report).add(parsed.players, by=by)
    report.unchanged = len(parsed.players) - len(report.new_players) - report.new_emails
    warn_of_old_names(report, club)
    progress(1, 1)
    if on_applied and not dry_run:
        on_applied(report)
    transaction.set_rollback(dry_run)
    return report
