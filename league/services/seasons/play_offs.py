"""A season's leaders, seeded into a tournament."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet, TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.engine.formats.single_elimination import SingleElimination
from league.errors import Conflict, InvalidInput
from league.models import ExtraTable, Match, Role, Season, Tournament
from league.queries.access import Actor
from league.queries.dates_of_play import latest_loose_matches, latest_tournaments
from league.queries.games import players_per_entry, ruleset
from league.queries.seasons.table import SeasonLine, season_table
from league.queries.sessions.setups import in_entries, last_together
from league.services.entries import EntryDetails, add_entries
from league.services.permissions import require_role
from league.services.stages import StagePlan
from league.services.tournaments import create_tournament


class Partners(TextChoices):
    """Who plays with whom in a game of pairs."""

    USUAL = "usual", gettext_lazy("The season's couples, and the others first with last")
    FIRST_WITH_LAST = "first_with_last", gettext_lazy("First with last, so that the pairs are even")
    IN_ORDER = "in_order", gettext_lazy("First with second, third with fourth")


def partner_choices(season: Season) -> list[Partners]:
    """For the game that the season played last, with the default first. None if it has no pairs."""
    played = _played_last(season)
    try:
        if played is None or ruleset(played.game, played.options).table_rules.seats_per_side == 1:
            return []
    except Conflict:
        return []
    had_fixed_pairs = isinstance(played, Tournament) and players_per_entry(played) > 1
    return [each for each in Partners if had_fixed_pairs or each != Partners.USUAL]


def create_play_off(
    season: Season,
    *,
    table: ExtraTable | None = None,
    top: int | None = None,
    players: Sequence[int] = (),
    partners: str = "",
    stages: Sequence[StagePlan] = (),
    by: Actor,
    **fields: Any,
) -> Tournament:
    """For the `top` so many, or for these `players`, seeded by the table.

    By default it is a knockout of the game that the season played last. It belongs to no
    session, so it adds nothing to the table. From a table of couples, couples go on together.
    """
    require_role(by, season.club_id, Role.ORGANISER)
    lines = season_table(season, table).lines
    through = _named(lines, players) if top is None else _leaders(lines, top)
    chosen = [player for line in through for player in line.players]
    if len(set(chosen)) < len(chosen):
        message = _("Someone is in two of these couples. Choose which of them go on.")
        raise InvalidInput(message, "players" if top is None else "top")
    if "game" not in fields and (played := _played_last(season)):
        fields = {"game": played.game, "options": played.options} | fields
    fields.setdefault("name", _("%(season)s play-off") % {"season": season.name[:60]})
    with transaction.atomic():
        plans = stages or [StagePlan(SingleElimination.key)]
        tournament = create_tournament(
            season.club, stages=plans, play_off_of=season, by=by, **fields
        )
        size = players_per_entry(tournament)
        field = "players" if top is None else "top"
        if len(chosen) < 2 * size:
            message = _("Choose enough players for two or more entries of %(n)s each.")
            raise InvalidInput(message % {"n": size}, field)
        if len(chosen) % size:
            message = _("%(count)s players don't make entries of %(n)s each. Choose more or fewer.")
            raise InvalidInput(message % {"count": len(chosen), "n": size}, field)
        if size == 2 and through[0].partner:
            partners = Partners.IN_ORDER
        partners = partners or next(iter(partner_choices(season)), Partners.USUAL)
        usual = partners == Partners.USUAL
        together = last_together(chosen, size, _tournaments(season), season.club) if usual else []
        teams = in_entries(chosen, size, together, first_with_last=partners != Partners.IN_ORDER)
        add_entries(tournament, [EntryDetails(team) for team in teams], by=by)
    return tournament


def _tournaments(season: Season) -> QuerySet[Tournament]:
    return Tournament.objects.filter(club_session__season=season)


def _played_last(season: Season) -> Tournament | Match | None:
    """A game on the side, or one that is only planned, isn't what the season plays."""
    begun = _tournaments(season).exclude(status=Tournament.Status.OPEN)
    loose = Match.objects.filter(club_session__season=season)
    return latest_tournaments(begun, season.club).first() or latest_loose_matches(loose).first()


def _leaders(lines: Sequence[SeasonLine], top: int) -> list[SeasonLine]:
    ranked = [line for line in lines if line.rank]
    if not 2 <= top <= len(ranked):
        message = _("Enter a number from 2 to %(most)s, as many as are ranked.")
        raise InvalidInput(message % {"most": len(ranked)}, "top")
    places = [(line.season_class, line.rank) for line in ranked]
    if top < len(ranked) and places[top] == places[top - 1]:
        level = [p for x in ranked if (x.season_class, x.rank) == places[top] for p in x.players]
        message = _("Players are level at the cut. Choose which of them go on.")
        raise Conflict("tie_at_cut", message, players=level)
    return ranked[:top]


def _named(lines: Sequence[SeasonLine], players: Sequence[int]) -> list[SeasonLine]:
    """Couples are named two by two."""
    size = len(lines[0].players) if lines else 1
    wanted = {frozenset(players[at : at + size]) for at in range(0, len(players), size)}
    chosen = [line for line in lines if frozenset(line.players) in wanted]
    if len(chosen) < len(wanted):
        raise InvalidInput(_("Choose players from this season's table."), "players")
    return chosen
