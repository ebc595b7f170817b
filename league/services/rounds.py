"""Publishing a draft, and taking a round back."""

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from league.errors import Conflict
from league.models import Match, Round, Tournament
from league.queries.access import Actor
from league.queries.leagues.drafts import is_fixture_list
from league.queries.matches import tables_in_words
from league.services.audit import audit
from league.services.changes import changing
from league.services.drafts import remove_rounds, require_current_draft
from league.services.events import RoundPublished, RoundsTakenBack, emit
from league.services.results.scoresheets import has_begun


def publish_round(round_: Round, *, by: Actor) -> None:
    """Calls its matches to their tables. A bracket's or a division's rounds go together."""
    with changing(round_.tournament, by=by):
        require_current_draft(round_)
        publish_drafts(round_.tournament, by=by)
    round_.refresh_from_db()


def publish_drafts(tournament: Tournament, *, by: Actor) -> None:
    drafts = list(tournament.rounds.filter(published_at=None))
    Round.objects.filter(pk__in=[each.pk for each in drafts]).update(published_at=timezone.now())
    matches = Match.objects.meetings().filter(round__in=drafts)
    # Versions stay, so that a sheet may name the one that came with the draft.
    matches.exclude(table=None).update(status=Match.Status.READY)
    emit(RoundPublished(drafts, by))


def check_take_back(round_: Round) -> None:
    rounds, later = _with_and_after(round_)
    if not rounds.filter(pk=round_.pk).exists():
        raise Conflict("stale_version", _("This round has already been taken back."))
    if later.exclude(published_at=None).exists():
        raise Conflict("later_round_exists", _("Take back the rounds after this one first."))
    begun = Q(status=Match.Status.PLAYING) | Q(sheet__is_automatic=False)
    meetings = Match.objects.meetings().filter(begun, round__in=rounds)
    _require_unplayed(meetings.select_related("sheet"))


def take_back_round(round_: Round, *, by: Actor) -> None:
    """Removes a draft, or the latest round if nothing was played in it.

    A bracket goes whole, and so does a division's fixture list.
    """
    tournament = round_.tournament
    with changing(tournament, by=by):
        check_take_back(round_)
        rounds, later = _with_and_after(round_)
        audit(by, "round.taken_back", round_, number=round_.number)
        emit(RoundsTakenBack(tournament, list(rounds.exclude(published_at=None))))
        remove_rounds(rounds | later)
        tournament.stages.filter(number__gte=round_.stage.number).update(is_closed=False)


def _with_and_after(round_: Round) -> tuple[QuerySet[Round], QuerySet[Round]]:
    rounds = Round.objects.filter(tournament=round_.tournament_id)
    goes_whole = round_.stage.is_bracket or is_fixture_list(round_.stage)
    same = Q(stage=round_.stage) if goes_whole else Q(pk=round_.pk)
    return rounds.filter(same), rounds.filter(number__gt=round_.number).exclude(same)


def _require_unplayed(matches: QuerySet[Match]) -> None:
    played = [each for each in matches if has_begun(each)]
    if played:
        message = _("These tables have begun, so the round stays: %(tables)s.")
        raise Conflict("round_played", message % {"tables": tables_in_words(played)})
