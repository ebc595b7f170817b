"""Putting entries in seed order, and carrying them over to another tournament."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from gameplugins.contract import Rng
from league.errors import Conflict, InvalidInput
from league.models import Entry, Tournament
from league.queries.access import Actor
from league.queries.entries import entries_of
from league.queries.standings import standings_of
from league.services.audit import audit
from league.services.changes import changing
from league.services.drafts import outdate_drafts
from league.services.entries import EntryDetails, add_entries
from league.services.stages import StagePlan
from league.services.tournaments import create_tournament


def seed_in_order(tournament: Tournament, order: Sequence[int], *, by: Actor) -> None:
    """These entries get the top seeds; any others follow in their present order."""
    with changing(tournament, by=by):
        if tournament.status != Tournament.Status.OPEN:
            raise Conflict("already_started", _("Seeds are fixed once the first round is out."))
        present = list(tournament.entries.values_list("id", flat=True))
        if len(set(order)) != len(order) or set(order) - set(present):
            raise InvalidInput(_("Name entries of this tournament, each once."), "entries")
        ranked = enumerate(dict.fromkeys([*order, *present]), start=1)
        seeded = [Entry(pk=entry, seed=seed) for seed, entry in ranked]
        Entry.objects.bulk_update(seeded, ["seed"], batch_size=500)
        outdate_drafts(tournament)
        audit(by, "entries.seeded", tournament)


def seed_at_random(tournament: Tournament, *, by: Actor) -> None:
    """From the tournament's stored `draw_seed`, so that anyone can check it."""
    entries = tournament.entries.order_by("id").values_list("id", flat=True)
    rng = Rng(str(tournament.draw_seed).encode(), "seeding")
    seed_in_order(tournament, rng.shuffled(entries), by=by)


@transaction.atomic
def tournament_from_entries(
    source: Tournament,
    entries: Sequence[int],
    *,
    name: str,
    stages: Sequence[StagePlan],
    by: Actor,
    **fields: Any,
) -> Tournament:
    """A consolation event, say: the same game, with the entries seeded as they stand now."""
    known = {entry.pk: entry for entry in entries_of(source)}
    if not entries or set(entries) - set(known):
        raise InvalidInput(_("Choose entries of this tournament."), "entries")
    inherited = ("game", "options", "mode", "online", "visibility", "club_session")
    fields = {field: getattr(source, field) for field in inherited} | fields
    tournament = create_tournament(source.club, name=name, stages=stages, by=by, **fields)
    position = {line.entry: index for index, line in enumerate(standings_of(source))}
    chosen = sorted(set(entries), key=lambda entry: position.get(entry, len(position)))
    add_entries(tournament, [_copy_of(known[entry]) for entry in chosen], by=by)
    return tournament


def _copy_of(entry: Entry) -> EntryDetails:
    players = [player.pk for player in entry.players]
    return EntryDetails(players, entry.bot, entry.name, entry.team, fixed_table=entry.fixed_table)
