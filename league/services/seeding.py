"""Putting entries in seed order: as given, by lot, by rating or by a season's table."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from gameplugins.contract import Rng
from league.errors import Conflict, InvalidInput
from league.models import Entry, Role, Season, Tournament
from league.queries.access import Actor
from league.queries.entries import entries_by_player
from league.queries.ratings import entries_by_rating
from league.queries.seasons.table import players_in_order
from league.services.audit import audit
from league.services.changes import changing
from league.services.events import EntriesChanged, emit
from league.services.permissions import require_role


def check_seeding(tournament: Tournament) -> None:
    if tournament.status != Tournament.Status.OPEN:
        raise Conflict("already_started", _("Seeds are fixed once the first round is out."))


def seed_in_order(tournament: Tournament, order: Sequence[int], *, by: Actor) -> None:
    """These entries get the top seeds; any others follow in their present order."""
    with changing(tournament, by=by):
        check_seeding(tournament)
        present = list(tournament.entries.values_list("id", flat=True))
        if len(set(order)) != len(order) or set(order) - set(present):
            raise InvalidInput(_("Name entries of this tournament, each once."), "entries")
        ranked = enumerate(dict.fromkeys([*order, *present]), start=1)
        seeded = [Entry(pk=entry, seed=seed) for seed, entry in ranked]
        Entry.objects.bulk_update(seeded, ["seed"], batch_size=500)
        emit(EntriesChanged(tournament))
        audit(by, "entries.seeded", tournament)


def seed_at_random(tournament: Tournament, *, by: Actor) -> None:
    """From the tournament's stored `draw_seed`, so that anyone can check it."""
    entries = tournament.entries.order_by("id").values_list("id", flat=True)
    rng = Rng(str(tournament.draw_seed).encode(), "seeding")
    seed_in_order(tournament, rng.shuffled(entries), by=by)


def require_current_ratings(tournament: Tournament) -> None:
    if tournament.club.rating_lists.filter(game=tournament.game, is_outdated=True).exists():
        message = _("The ratings are being worked out again. Try again in a moment.")
        raise Conflict("ratings_outdated", message)


def check_seeding_by_rating(tournament: Tournament) -> list[int]:
    """Returns the rated entries, best first."""
    require_current_ratings(tournament)
    order = entries_by_rating(tournament)
    if not order:
        raise Conflict("no_ratings", _("Nobody who is entered has a rating in this game yet."))
    return order


def seed_by_rating(tournament: Tournament, *, by: Actor) -> None:
    """Entries in which nobody has a rating in this game follow in their present order."""
    require_role(by, tournament.club_id, Role.ORGANISER)
    seed_in_order(tournament, check_seeding_by_rating(tournament), by=by)


def seed_by_season(tournament: Tournament, season: Season, *, by: Actor) -> None:
    """A pair is seeded by the higher of the two. Whoever is not in the table comes last."""
    if season.club_id != tournament.club_id:
        raise InvalidInput(_("There is no such season in this club."), "season")
    entry_of = entries_by_player(tournament)
    order = (entry_of[player] for player in players_in_order(season) if player in entry_of)
    seed_in_order(tournament, list(dict.fromkeys(order)), by=by)
