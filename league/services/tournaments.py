import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from league.engine.online_settings import OnlineSettings
from league.errors import Conflict, InvalidInput
from league.models import Club, ClubSession, League, Mode, Role, Season, Stage, Tournament
from league.queries.access import Actor, visibility_in
from league.queries.games import chosen_ruleset, tournament_ruleset
from league.services.announcements import announce
from league.services.assigning_games import assign_tournaments, is_assignable
from league.services.audit import audit
from league.services.changes import changing
from league.services.drafts import remove_rounds
from league.services.events import HistoryChanged, emit
from league.services.input_checks import assign, inside
from league.services.locks import lock_club, lock_tournament
from league.services.permissions import require_role
from league.services.seasons.checks import require_one_game, require_room_for
from league.services.signups.guests import drop_idle_guests
from league.services.stages import StagePlan, planned_stages, replace_stages

EVENT_DETAILS = {"starts_at", "place", "description", "fee", "signup"}
ALWAYS_EDITABLE = {"name", "visibility", "team_best", "club_session", "online", *EVENT_DETAILS}
EDITABLE_UNTIL_START = {"game", "options", "mode", "draw_seed"}


@transaction.atomic
def create_tournament(
    club: Club,
    *,
    stages: Sequence[StagePlan],
    play_off_of: Season | None = None,
    by: Actor,
    **fields: Any,
) -> Tournament:
    """`fields` are the model's: `name` and `game`, and any others that are editable."""
    require_role(by, club.pk, Role.ORGANISER)
    lock_club(club.pk)
    tournament, planned = planned_tournament(club, stages=stages, play_off_of=play_off_of, **fields)
    tournament.save()
    tournament.stages.bulk_create(planned)
    audit(by, "tournament.created", tournament)
    return tournament


def planned_tournament(
    club: Club, *, stages: Sequence[StagePlan], play_off_of: Season | None = None, **fields: Any
) -> tuple[Tournament, list[Stage]]:
    """Checked but not saved."""
    tournament = Tournament(club=club, play_off_of=play_off_of, draw_seed=new_draw_seed())
    session = fields.get("club_session")
    tournament.visibility = visibility_in(session.season if session else play_off_of)
    _fill_in(tournament, fields, stages)
    require_room_for(tournament.club_session, tournament.game, tournament.options)
    return tournament, planned_stages(tournament, stages)


def new_draw_seed() -> int:
    return secrets.randbelow(10**9)


def rehearsed_tournament(
    stages: Sequence[StagePlan], club_id: int | None = None, **fields: Any
) -> tuple[Tournament, list[Stage]]:
    """What `create_tournament` would store, or its refusal. With no club it runs no query."""
    tournament = Tournament(name="-", draw_seed=0, club_id=club_id)
    _fill_in(tournament, fields, stages)
    return tournament, planned_stages(tournament, stages)


def update_tournament(
    tournament: Tournament, *, stages: Sequence[StagePlan] | None = None, by: Actor, **fields: Any
) -> None:
    """Changing the game or the stages drops a draft."""
    with changing(tournament, by=by, with_club=True):
        former, game = tournament.game, fields.get("game", tournament.game)
        has_begun = tournament.status != Tournament.Status.OPEN
        if has_begun and game != former and is_assignable(game) and is_assignable(former):
            assign_tournaments(tournament.club, game, [tournament.pk], by=by)
            tournament.refresh_from_db()
        before = _shape_of(tournament)
        changed = _edit(tournament, fields, ALWAYS_EDITABLE | EDITABLE_UNTIL_START)
        if EDITABLE_UNTIL_START & set(changed):
            _check_game(tournament)
        reshaped = sorted(
            name for name, now in _shape_of(tournament).items() if now != before[name]
        )
        if reshaped and tournament.status != Tournament.Status.OPEN:
            raise InvalidInput(_("The tournament has begun, so this is fixed."), reshaped[0])
        if reshaped and tournament.entries.exclude(bot="").exists():
            raise InvalidInput(_("Remove the bots first."), reshaped[0])
        if {"club_session", "game", "options"} & set(changed):
            session = tournament.club_session
            require_room_for(session, tournament.game, tournament.options, but=tournament)
        tournament.save(update_fields=changed)
        if "club_session" in changed and (joined := tournament.club_session) and joined.season:
            require_one_game(joined.season, "club_session")  # with the games of its rounds
        if "club_session" in changed and tournament.status != Tournament.Status.OPEN:
            _history_changed(tournament)
        if stages is not None or reshaped:
            replace_stages(tournament, plans_of(tournament) if stages is None else stages)
        audit(by, "tournament.changed", tournament, fields=changed, stages=stages is not None)


@transaction.atomic
def delete_tournament(tournament: Tournament, *, by: Actor) -> None:
    """Results are history, so only an owner may delete a tournament that has any."""
    require_role(by, tournament.club_id, Role.ORGANISER)
    lock_tournament(tournament)
    if tournament.matches.exclude(sheet=None).exists():
        require_role(by, tournament.club_id, Role.OWNER)
        _history_changed(tournament)
    audit(by, "tournament.deleted", tournament)
    remove_rounds(tournament.rounds.all())
    announce("tournament", tournament.pk)
    league = League.objects.filter(divisions__tournament=tournament).first()
    guests = list(
        tournament.club.players.filter(is_from_signup=True, entered__tournament=tournament)
    )
    tournament.delete()
    drop_idle_guests(guests)
    if league and not league.divisions.exists():  # its rules were its divisions'
        audit(by, "league.deleted", league)
        league.delete()


def plans_of(tournament: Tournament) -> list[StagePlan]:
    return [StagePlan(stage.format, stage.config.as_json()) for stage in tournament.stages.all()]


def _shape_of(tournament: Tournament) -> dict[str, Any]:
    """An option that the game has gained since these were stored is no change."""
    shape = {name: getattr(tournament, name) for name in EDITABLE_UNTIL_START}
    with suppress(Conflict):
        shape["options"] = tournament_ruleset(tournament).options.as_json()
    return shape


def _history_changed(tournament: Tournament) -> None:
    played = tournament.matches.games().order_by().values_list("game", flat=True).distinct()
    for game in sorted({tournament.game, *played}):
        emit(HistoryChanged(tournament.club_id, game))


def _fill_in(tournament: Tournament, fields: dict[str, Any], stages: Sequence[StagePlan]) -> None:
    _edit(tournament, fields, ALWAYS_EDITABLE | EDITABLE_UNTIL_START)
    _check_game(tournament)
    if any(plan.draws_partners for plan in stages):
        given = fields.get("options", ())
        tournament.options = tournament_ruleset(tournament).for_pairs(given).options.as_json()


def _edit(tournament: Tournament, fields: dict[str, Any], allowed: set[str]) -> list[str]:
    session: ClubSession | None = fields.get("club_session")
    if session and session.club_id != tournament.club_id:
        raise InvalidInput(_("There is no such session in this club."), "club_session")
    changed = assign(tournament, fields, allowed)
    tournament.online = OnlineSettings.parse(tournament.online).as_json()
    with inside("signup"):
        tournament.signup = tournament.signup_settings.as_json()
        _check_year(tournament.signup_settings.closes_at, "closes_at")
    _check_year(tournament.starts_at, "starts_at")
    if tournament.team_best < 1:
        raise InvalidInput(_("At least one entry has to count."), "team_best")
    return changed


def _check_year(moment: datetime | None, field: str) -> None:
    """It catches a slip of the keyboard, and a time that some zone's clock could not show."""
    if moment and not 2000 <= moment.year <= 2099:
        raise InvalidInput(_("Enter a year from 2000 to 2099."), field)


def _check_game(tournament: Tournament) -> None:
    rules = chosen_ruleset(tournament.game, tournament.options, tournament.club_id)
    tournament.options = rules.options.as_json()
    if tournament.mode == Mode.ONLINE and rules.game.play is None:
        raise InvalidInput(_("This game can only be played at real tables."), "mode")
