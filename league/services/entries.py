"""Entering a tournament, on time or late, and what an organiser notes about an entry."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.engine.formats.base import Entrant
from league.engine.prize_settings import HIGHEST_RATING
from league.engine.settings import MAX_ENTRIES
from league.errors import Conflict, InvalidInput
from league.models import Entry, EntryPlayer, Mode, Separation, Stage, StageEntry, Tournament
from league.models.entries import bot_name
from league.queries.access import Actor
from league.queries.entries import entrants_of, entries_by_player
from league.queries.games import no_such_bot, players_per_entry, tournament_ruleset
from league.queries.sections import playing_in_other_sections
from league.services.audit import audit
from league.services.categories import CategorySpelling
from league.services.changes import changing
from league.services.drafts import remove_rounds
from league.services.events import EntriesArrived, EntriesChanged, EntryRemoved, emit
from league.services.input_checks import assign, inside, no_such_player
from league.services.stages import make_room_for_pairs

EDITABLE = {
    "name",
    "team",
    "seed",
    "fixed_table",
    "categories",
    "rating",
    "has_arrived",
    "has_paid",
}
READ_BY_A_DRAW = {"team", "seed", "fixed_table"}
HIGHEST_NUMBER = 1_000_000  # of a seed or a table


@dataclass(frozen=True)
class EntryDetails:
    players: Sequence[int] = ()  # ids
    bot: str = ""
    name: str = ""
    team: str = ""
    seed: int | None = None  # by default, the order of entry
    fixed_table: int | None = None
    categories: Sequence[str] = ()
    rating: int | None = None
    has_arrived: bool = False
    has_paid: bool = False


def check_entering(tournament: Tournament, first: Stage | None = None) -> None:
    first = first or tournament.stages.get(number=1)
    if tournament.status == Tournament.Status.FINISHED:
        raise Conflict("tournament_finished", _("The tournament is finished."))
    if first.status == Stage.Status.FINISHED:
        raise Conflict("entries_closed", _("The first stage is over, so nobody can join now."))
    if first.is_bracket and first.status == Stage.Status.RUNNING:
        message = _("The bracket is drawn. Take it back to add entries, or use a substitute.")
        raise Conflict("entries_closed", message)


def check_field_size(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise InvalidInput(_("A tournament takes at most %(n)s entries.") % {"n": MAX_ENTRIES})


def already_in_section(name: str, letter: str) -> str:
    message = _("%(player)s is already entered, in section %(letter)s.")
    return message % {"player": name, "letter": letter}


def add_entries(
    tournament: Tournament, details: Sequence[EntryDetails], *, by: Actor
) -> list[Entry]:
    """All or nothing; problems name their index. Late entries join as soon as they can."""
    with changing(tournament, by=by):
        entries = enter(tournament, details)
        audit(by, "entries.added", tournament, entries=[entry.pk for entry in entries])
    return entries


def enter(tournament: Tournament, details: Sequence[EntryDetails]) -> list[Entry]:
    """The step inside `add_entries`, for services that have checked permission in their own way."""
    if not details:
        return []
    if tournament.is_for_teams():
        raise InvalidInput(_("This tournament is for teams, so players can't enter it."))
    if all(len(each.players) == 2 for each in details):
        make_room_for_pairs(tournament)
    first = tournament.stages.get(number=1)
    entries = Door(
        tournament,
        first,
        names=dict(tournament.club.players.values_list("id", "name")),
        entered=entries_by_player(tournament),
        seeds=list(tournament.entries.values_list("seed", flat=True)),
        bots=map(str, tournament.entries.exclude(bot="")),
    ).admit_all(details)
    Entry.objects.bulk_create(entries)
    EntryPlayer.objects.bulk_create(
        EntryPlayer(entry_id=entry.pk, player_id=player, tournament_id=tournament.pk)
        for entry, each in zip(entries, details, strict=True)
        for player in each.players
    )
    welcome(first, entries)
    return entries


def welcome(first: Stage, entries: Sequence[Entry]) -> None:
    """What follows once new entries are saved."""
    join_late(first, entries)
    emit(EntriesChanged(first.tournament))
    emit(EntriesArrived(first.tournament, entries))


def join_late(stage: Stage, entries: Sequence[Entry]) -> None:
    """Adds entries to a stage that has begun, with the last seeds."""
    if stage.status == Stage.Status.WAITING:
        return
    known = [
        Entrant(x.entry_id, x.seed, active=x.entry.is_active, group=x.group, team=x.entry.team)
        for x in entrants_of(stage)
    ]
    late = [
        Entrant(entry.pk, seed, team=entry.team)
        for seed, entry in enumerate(entries, start=max(each.seed for each in known) + 1)
    ]
    groups = stage.engine.groups(stage.config, [*known, *late])
    StageEntry.objects.bulk_create(
        StageEntry(stage=stage, entry_id=each.id, seed=each.seed, group=groups[each.id])
        for each in late
    )


def update_entry(entry: Entry, *, by: Actor, **changes: object) -> None:
    """A new seed counts until the first round is published; a fixed table, from the next draw."""
    with changing(entry.tournament, by=by):
        changed = _edit(entry, changes, CategorySpelling(entry.tournament, [entry.pk]))
        entry.save(update_fields=changed)
        if READ_BY_A_DRAW & set(changed):
            emit(EntriesChanged(entry.tournament))
        audit(by, "entry.changed", entry, fields=changed)


def classify_entries(
    tournament: Tournament, changes: Mapping[int, Mapping[str, object]], *, by: Actor
) -> list[Entry]:
    """Sets `categories`, `rating` or both for many entries, by id, and returns those that changed.

    All or nothing; problems name their index.
    """
    with changing(tournament, by=by):
        entries = tournament.entries.in_bulk()
        replacing = [entry for entry, asked in changes.items() if "categories" in asked]
        spelling = CategorySpelling(tournament, replacing)
        changed = []
        for index, (entry, asked) in enumerate(changes.items()):
            with inside(index):
                if entry not in entries:
                    raise InvalidInput(_("Choose entries of this tournament."), "entry")
                if _edit(entries[entry], asked, spelling, {"categories", "rating"}):
                    changed.append(entries[entry])
        Entry.objects.bulk_update(changed, ["categories", "rating"], batch_size=500)
        audit(by, "entries.classified", tournament, entries=[entry.pk for entry in changed])
    return changed


def check_removal(entry: Entry) -> None:
    seats = entry.seats.exclude(side__match__round__published_at=None)
    byes = entry.byes.filter(round__published_at__isnull=False)
    if seats.exists() or byes.exists() or entry.vacancies.exists():
        message = ngettext(
            "%(entry)s has been drawn in a round, so withdraw them instead.",
            "%(entry)s have been drawn in a round, so withdraw them instead.",
            entry.people_named,
        )
        raise Conflict("entry_has_played", message % {"entry": entry})


def remove_entry(entry: Entry, *, by: Actor) -> bool:
    """For a slip at the door. It drops a draft, and says whether there was one."""
    tournament = entry.tournament
    with changing(tournament, by=by):
        check_removal(entry)
        drafts = tournament.rounds.filter(published_at=None)
        had_draft = drafts.exists()
        remove_rounds(drafts)
        audit(by, "entry.removed", entry)
        players = list(entry.members.values_list("player", flat=True))
        entry.members.all().delete()
        emit(EntryRemoved(entry, players))
        entry.delete()
    return had_draft


def keep_apart(first: Entry, second: Entry, *, apart: bool = True, by: Actor) -> None:
    """From the next draw on, where the format leaves any choice."""
    with changing(first.tournament, by=by):
        if first == second or first.tournament_id != second.tournament_id:
            raise InvalidInput(_("Choose another entry of this tournament."), "entry")
        lower, higher = sorted([first.pk, second.pk])
        if apart:
            Separation.objects.get_or_create(first_id=lower, second_id=higher)
        else:
            Separation.objects.filter(first_id=lower, second_id=higher).delete()
        emit(EntriesChanged(first.tournament))
        audit(by, "entry.kept_apart", first, other=second.pk, apart=apart)


class Door:
    """Checks entries one after another, against those there are, with no query for each."""

    def __init__(
        self,
        tournament: Tournament,
        first: Stage,
        *,
        names: Mapping[int, str],  # of the club's players
        entered: Iterable[int],  # players
        seeds: Sequence[int],  # one for each entry
        bots: Iterable[str] = (),
    ) -> None:
        self.tournament = tournament
        self.first = first
        self.size = players_per_entry(tournament, first)
        self.names = names
        self.entered = set(entered)
        self.elsewhere = playing_in_other_sections(tournament)
        self.already_in = len(seeds)
        self.last_seed = max(seeds, default=0)
        self.bots = set(bots)
        self.spelling = CategorySpelling(tournament)

    def admit_all(self, details: Sequence[EntryDetails]) -> list[Entry]:
        """Not yet saved. Problems name their index."""
        check_field_size(self.already_in + len(details))
        check_entering(self.tournament, self.first)
        entries = []
        for index, each in enumerate(details):
            with inside(index):
                entries.append(self._admit(each))
        return entries

    def _admit(self, details: EntryDetails) -> Entry:
        if details.bot:
            self._check_bot(details)
        else:
            self._check_players(details.players)
        seed = self.last_seed + 1 if details.seed is None else details.seed
        entry = Entry(tournament=self.tournament, bot=details.bot, seed=seed)
        if details != EntryDetails(details.players) or seed > HIGHEST_NUMBER:
            asked = {name: getattr(details, name) for name in EDITABLE} | {"seed": seed}
            _edit(entry, asked, self.spelling)
        self.last_seed = max(self.last_seed, seed)
        if entry.bot:
            self._tell_apart(entry)
        return entry

    def _tell_apart(self, entry: Entry) -> None:
        """A second bot of one kind gets a number."""
        if not entry.name and str(entry) in self.bots:
            numbered = (bot_name(entry.bot, number) for number in count(2))
            entry.name = next(name for name in numbered if name not in self.bots)
        self.bots.add(str(entry))

    def _check_players(self, players: Sequence[int]) -> None:
        if len(players) == 2 and self.size == 1:
            message = _("This tournament is for single players. Pairs are an option of the game.")
            raise InvalidInput(message, "players")
        if len(players) != self.size:
            message = _("Players in each entry of this tournament: there must be %(n)s.")
            raise InvalidInput(message % {"n": self.size}, "players")
        for player in players:
            if player not in self.names:
                raise no_such_player("players")
            if player in self.entered:
                message = _("%(player)s is already entered.") % {"player": self.names[player]}
                raise InvalidInput(message, "players")
            if letter := self.elsewhere.get(player):
                raise InvalidInput(already_in_section(self.names[player], letter), "players")
            self.entered.add(player)

    def _check_bot(self, details: EntryDetails) -> None:
        play = tournament_ruleset(self.tournament).game.play
        if details.players:
            raise InvalidInput(_("Give players or a bot, not both."), "bot")
        if play is None or self.tournament.mode != Mode.ONLINE:
            raise InvalidInput(_("Bots can only enter an online tournament."), "bot")
        if details.bot not in play.bots:
            raise no_such_bot(play.bots)


def _edit(
    entry: Entry,
    changes: Mapping[str, object],
    spelling: CategorySpelling,
    allowed: set[str] = EDITABLE,
) -> list[str]:
    if "categories" in changes:
        changes = {**changes, "categories": spelling.checked(changes["categories"])}
    changed = assign(entry, changes, allowed)
    for field in ("seed", "fixed_table"):
        if getattr(entry, field) is not None and not 1 <= getattr(entry, field) <= HIGHEST_NUMBER:
            raise InvalidInput(_("Enter a number from 1 to 1,000,000."), field)
    if entry.rating is not None and not 0 <= entry.rating <= HIGHEST_RATING:
        raise InvalidInput(_("Enter a rating from 0 to 100,000."), "rating")
    return changed
