"""Where a tournament stands, and the one thing that its organiser should do next."""

from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Max, QuerySet
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from league.engine.formats.compromises import describe
from league.engine.online_settings import OnlineSettings
from league.models import Autopilot, HallRules, Match, Mode, Round, Stage, Tournament
from league.queries.entries import entry_names
from league.queries.matches import in_playing_order


class NextAction(StrEnum):
    ENTER = "enter"
    DRAW = "draw"
    PUBLISH = "publish"
    SCORE = "score"
    CELEBRATE = "celebrate"


@dataclass(frozen=True)
class NextStep:
    action: NextAction
    stage: Stage | None = None
    round: Round | None = None  # to publish or to score; for a draw, an outdated draft


@dataclass(frozen=True)
class DrawWarning:
    code: str
    message: str
    entries: tuple[int, ...]


def current_stage(tournament: Tournament) -> Stage | None:
    """The first that is not finished."""
    return tournament.stages.exclude(status=Stage.Status.FINISHED).first()


def latest_stage(tournament: Tournament) -> Stage | None:
    """The last that has begun."""
    return tournament.stages.exclude(status=Stage.Status.WAITING).last()


def draft_of(tournament: Tournament) -> Round | None:
    """The draft round; of a bracket, whose rounds are drafted together, the first."""
    return tournament.rounds.filter(published_at=None).select_related("stage").first()


def latest_round(tournament: Tournament) -> Round | None:
    return tournament.rounds.exclude(published_at=None).select_related("stage").last()


def latest_number(tournament: Tournament) -> int:
    published = tournament.rounds.exclude(published_at=None)
    return int(published.aggregate(latest=Max("number"))["latest"] or 0)


def round_in_play(tournament: Tournament) -> Round | None:
    """The first with a result still to come, which in a printed evening is not the latest."""
    out = matches_still_out(tournament).select_related("round__stage").first()
    return out.round if out else latest_round(tournament)


def has_results(tournament: Tournament) -> bool:
    return tournament.matches.meetings().filter(status=Match.Status.FINISHED).exists()


def matches_still_out(tournament: Tournament) -> QuerySet[Match]:
    published = tournament.matches.meetings().filter(round__published_at__isnull=False)
    out = published.filter(status__in=Match.STILL_OUT)
    return in_playing_order(out.select_related("round"))


def next_step(tournament: Tournament) -> NextStep:
    stage = current_stage(tournament)
    if out := matches_still_out(tournament).first():
        return NextStep(NextAction.SCORE, stage, out.round)
    if stage is None:
        return NextStep(NextAction.CELEBRATE)
    if draft := draft_of(tournament):
        return NextStep(NextAction.DRAW if draft.is_outdated else NextAction.PUBLISH, stage, draft)
    enough = tournament.entries.count() >= 2
    return NextStep(NextAction.DRAW if enough else NextAction.ENTER, stage)


def draws_next_round(tournament: Tournament) -> bool:
    """Each mode has its own `auto_draw`. Online nobody is in charge, so there it starts as on."""
    if tournament.mode == Mode.ONLINE:
        return OnlineSettings.parse(tournament.online).auto_draw
    return HallRules.objects.filter(tournament=tournament, auto_draw=True).exists()


def autopilot_of(tournament: Tournament) -> Autopilot:
    """Has `is_paused`, and in `draw_problem` why the next round waits for the organiser."""
    return Autopilot.objects.filter(tournament=tournament).first() or Autopilot()


def byes_in(round_: Round) -> list[int]:
    """A bracket stores none: they are the entries whose first match is in a later round."""
    if not round_.stage.is_bracket:
        return [bye.entry_id for bye in round_.byes.all()]
    sides = [side for match in round_.matches.all() for side in match.sides.all()]
    if any(side.source_id for side in sides):
        return []
    seated = {entry for side in sides for entry in side.entry_ids}
    entrants = round_.stage.entrants.values_list("entry_id", flat=True)
    return [entry for entry in entrants if entry not in seated]


def warnings_of(round_: Round, names: dict[int, str] | None = None) -> list[DrawWarning]:
    """The draw's compromises in words. For many rounds, pass `entry_names` in."""
    if round_.compromises and names is None:
        names = entry_names(round_.tournament)
    warnings = []
    for each in round_.compromises:
        involved = [(names or {}).get(entry, "?") for entry in each["entries"]]
        message = describe(each["code"], involved, each["detail"], figure=number_format)
        warnings.append(DrawWarning(each["code"], message, tuple(each["entries"])))
    if round_.is_outdated:
        message = _("Entries or results have changed since this was drawn. Draw it again.")
        warnings.insert(0, DrawWarning("outdated", message, ()))
    return warnings


def next_table(after: Match) -> Match | None:
    """The next table up that is still out; after the last, the first."""
    if after.tournament is None:
        return None
    called = after.tournament.matches.at_tables().filter(status__in=Match.AT_A_TABLE)
    out = in_playing_order(called.filter(mode=Mode.TABLE).select_related("round"))
    further = out.filter(round=after.round_id, table__gt=after.table or 0)
    return further.first() or out.first()
