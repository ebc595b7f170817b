"""Drawing rounds. The thinking happens before the transaction, and is checked inside it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from league.engine.formats.base import (
    BracketFormat,
    BracketMatch,
    Draw,
    DrawInput,
    RoundFormat,
    Table,
)
from league.errors import Conflict, InvalidInput
from league.models import Role, Round, Stage, StageEntry, Tournament
from league.queries.access import Actor
from league.queries.draw_input import can_draw_ahead, draw_input_of
from league.queries.leagues.drafts import drafts_whole_list
from league.queries.progress import current_stage, draft_of, latest_number
from league.queries.seasons.memory import season_memory
from league.services.audit import audit
from league.services.changes import changing
from league.services.drafts import remove_rounds, require_all_results, require_clear_cut
from league.services.leagues.drafting import draft_division
from league.services.manual_seating import checked_draw, refuse_seating_a_division, write_draw
from league.services.permissions import require_role
from league.services.rounds import publish_drafts, publish_round
from league.services.seating import seat_bracket

ATTEMPTS = 3
MOST_AT_ONCE = 20  # a round robin of 200 is no evening


@dataclass(frozen=True)
class _Plan:
    stage: Stage
    field: DrawInput
    draw: Draw | tuple[BracketMatch, ...]
    by_hand: bool = False


class _Overtaken(Exception):
    """The tournament changed while the draw was being worked out."""


def draw_round(
    tournament: Tournament,
    *,
    by: Actor,
    publish: bool = False,
    ahead: bool = False,
    tables: Sequence[Table] | None = None,
    byes: Sequence[int] = (),
) -> Round:
    """Draws the next round, or a whole bracket, and returns its first round.

    An outdated draft is replaced. With `ahead`, a format that doesn't pair on results may be
    drawn while tables are still playing. `tables` and `byes` seat the round by hand.
    """
    require_role(by, tournament.club_id, Role.ORGANISER)
    number = latest_number(tournament) + 1
    if number == 1 and drafts_whole_list(first := tournament.stages.get(number=1)):
        check_draw(tournament)
        if tables is not None:
            refuse_seating_a_division(first)
        return draft_division(tournament, by=by, publish=publish)
    for _attempt in range(ATTEMPTS):
        tournament.refresh_from_db()
        seen = tournament.version
        if latest_number(tournament) + 1 != number:
            break
        plan = _plan(tournament, ahead=ahead, tables=tables, byes=byes)
        try:
            with changing(tournament, by=by):
                if tournament.version != seen + 1:
                    raise _Overtaken
                round_ = _write(plan, number)
                audit(by, "round.drawn", round_, number=number)
                if publish:
                    publish_drafts(tournament, by=by)
        except _Overtaken:
            continue
        round_.refresh_from_db()
        return round_
    tournament.refresh_from_db()
    raise Conflict("stale_version", _("Someone else has just changed this tournament. Look again."))


def check_draw(tournament: Tournament, *, ahead: bool = False) -> None:
    stage = _stage_to_draw(tournament, ahead=ahead)
    _require_drawable(stage, draw_input_of(stage))


def _plan(
    tournament: Tournament, *, ahead: bool, tables: Sequence[Table] | None, byes: Sequence[int]
) -> _Plan:
    stage = _stage_to_draw(tournament, ahead=ahead)
    format_, settings = stage.engine, stage.config
    field = replace(draw_input_of(stage), memory=season_memory(stage))
    _require_drawable(stage, field)
    if isinstance(format_, BracketFormat):
        if tables is not None:
            raise InvalidInput(_("Draw the bracket first, then swap seats in it."), "tables")
        return _Plan(stage, field, format_.build(settings, field))

    assert isinstance(format_, RoundFormat)
    if tables is not None:
        return _Plan(stage, field, checked_draw(stage, field, tables, byes), by_hand=True)
    return _Plan(stage, field, format_.draw(settings, field))


def _stage_to_draw(tournament: Tournament, *, ahead: bool) -> Stage:
    stage = current_stage(tournament)
    if stage is None:
        raise Conflict("tournament_finished", _("The tournament is finished."))
    draft = draft_of(tournament)
    if draft and not draft.is_outdated:
        message = _("%(round)s is still a draft. Publish it, or discard it.") % {"round": draft}
        raise Conflict("draft_exists", message, round=draft.pk)
    if not ahead or stage.is_closed or stage.engine.needs_results:
        require_all_results(tournament)
    if stage.status == Stage.Status.WAITING:
        require_clear_cut(stage)
    return stage


def _require_drawable(stage: Stage, field: DrawInput) -> None:
    if not field.history:
        _require_workable(stage, field)
    if isinstance(format_ := stage.engine, RoundFormat):
        total = stage.round_count = format_.round_count(stage.config, field)
        if field.history and total is not None and len(field.history) >= total:
            require_all_results(stage.tournament)


def _require_workable(stage: Stage, field: DrawInput) -> None:
    settings = stage.config
    if stage.number > 1:  # withdrawals may have left fewer than were planned for
        settings = settings.model_copy(update={"advance": None})
    try:
        stage.engine.check(settings, field.rules, len(field.entrants))
    except InvalidInput as invalid:
        # The settings were checked when they were set, so what is wrong now is the field.
        raise Conflict("too_few_entries", invalid.problems[0].message) from None


def _write(plan: _Plan, number: int) -> Round:
    stage, field, draw = plan.stage, plan.field, plan.draw
    tournament = stage.tournament
    remove_rounds(tournament.rounds.filter(published_at=None))
    stage.round_count = stage.round_count if isinstance(draw, Draw) else draw[-1].round
    stage.save(update_fields=["round_count"])
    if not field.history:
        StageEntry.objects.bulk_create(
            StageEntry(
                stage=stage, entry_id=e.id, seed=e.seed, group=e.group, former_group=e.former_group
            )
            for e in field.entrants
        )

    if not isinstance(draw, Draw):
        rounds = Round.objects.bulk_create(
            Round(tournament=tournament, stage=stage, number=number + offset)
            for offset in range(max(match.round for match in draw))
        )
        seat_bracket(rounds, draw)
        return rounds[0]

    round_ = Round.objects.create(tournament=tournament, stage=stage, number=number)
    write_draw(round_, field, draw, by_hand=plan.by_hand)
    return round_


def check_draw_evening(tournament: Tournament) -> None:
    if not can_draw_ahead(tournament):
        message = _("No round can be drawn ahead. That takes a fixed schedule with rounds to go.")
        raise Conflict("nothing_to_draw_ahead", message)
    draft = draft_of(tournament)
    if draft is None or draft.is_outdated:
        check_draw(tournament, ahead=True)


def draw_evening(tournament: Tournament, *, by: Actor) -> list[Round]:
    """Publishes the running stage's remaining rounds, beginning with a draft if there is one.

    Each round is its own transaction, as a draw may think for a second or two. If one is
    refused, those before it stay, and calling again carries on from there.
    """
    require_role(by, tournament.club_id, Role.ORGANISER)
    check_draw_evening(tournament)
    rounds: list[Round] = []
    while len(rounds) < MOST_AT_ONCE and can_draw_ahead(tournament):
        rounds.append(_publish_next(tournament, by=by))
    return rounds


def _publish_next(tournament: Tournament, *, by: Actor) -> Round:
    draft = draft_of(tournament)
    if draft is None or draft.is_outdated:
        return draw_round(tournament, by=by, publish=True, ahead=True)
    publish_round(draft, by=by)
    return draft
