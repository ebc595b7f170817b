"""Why an entry stands where it does, with every sum behind its line."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.engine.standings import tiebreak_named
from league.engine.standings.table import PLAYED
from league.engine.standings.working import TiebreakTerm
from league.models import Entry, Stage
from league.queries.round_games import stage_counters
from league.queries.standings import StandingsLine, standings_of, working_of
from league.web.shared.rendering import tournament_page
from league.web.shared.requests import tournament_for
from league.web.tournaments.standings import begun_stage


@dataclass(frozen=True)
class MeasureCompared:
    name: str
    higher: Fraction
    lower: Fraction


@dataclass(frozen=True)
class NeighbourGap:
    """Between neighbours in the table. Unless they are level, the last measure decides."""

    higher: StandingsLine
    lower: StandingsLine
    verdict: str
    measures: list[MeasureCompared]


@require_safe
def working(request: HttpRequest, pk: int, number: int, entry: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    stage = begun_stage(tournament, number)
    lines = standings_of(tournament, stage)
    line = next((each for each in lines if each.entry == entry), None)
    if line is None or (sums := working_of(stage, entry)) is None:
        raise Http404
    group = [each for each in lines if each.group == line.group]
    at = group.index(line)
    neighbours = group[max(0, at - 1) : at + 2]
    names = {each.entry: each.name for each in lines}

    def named(entries: Sequence[int]) -> str:
        return ", ".join(names[each] for each in entries)

    counters = stage_counters(stage)
    partners = {each.round: named(each.partners) for each in sums.rounds}

    def counted(key: str, term: TiebreakTerm) -> str:
        """Whose figures make up the term."""
        words = {"opponents": named(term.opponents), "partner": partners.get(term.round)}
        if key == "buchholz_less_partners" and all(words.values()):
            return _("%(opponents)s, less %(partner)s") % words
        return named(term.opponents)

    return tournament_page(
        request,
        "league/tournaments/working.html",
        tournament,
        tab="standings",
        stage=stage,
        line=line,
        deductions=stage.deductions.filter(entry=entry) if line.row.deducted else (),
        gaps=[_gap(stage, *pair) for pair in pairwise(neighbours)][::-1],
        rounds=[(each, named(each.opponents), named(each.partners)) for each in sums.rounds],
        tiebreaks=[
            (
                tiebreak_named(each.key, counters),
                each,
                [(term, counted(each.key, term)) for term in each.terms],
                named(each.level_with or ()),
            )
            for each in sums.tiebreaks
        ],
    )


def _gap(stage: Stage, higher: StandingsLine, lower: StandingsLine) -> NeighbourGap:
    """From the table as shown, in which a disqualification or a bracket overrules the figures."""
    measures = [] if stage.is_bracket else _until_different(stage, higher, lower)
    if higher.rank == lower.rank:
        verdict = _("%(higher)s and %(lower)s are level, and share a rank.")
    elif lower.status == Entry.Status.DISQUALIFIED:
        verdict, measures = _("%(lower)s was disqualified, and so stands below %(higher)s."), []
    elif lower.stayed_away and not higher.stayed_away:
        verdict = _("%(lower)s went out by forfeit, and stands below %(higher)s.")
    elif stage.is_bracket:
        verdict = _("%(higher)s came further in the bracket than %(lower)s.")
    elif higher.row.decided_by == PLAYED:
        verdict = _("%(lower)s has played no match, and so stands below %(higher)s.")
        measures = measures[:1]
    else:
        verdict = _("%(higher)s stands above %(lower)s on: %(measure)s.")
    deciding = measures[-1].name if measures else ""
    words = {"higher": higher.name, "lower": lower.name, "measure": deciding}
    return NeighbourGap(higher, lower, verdict % words, measures)


def _until_different(
    stage: Stage, higher: StandingsLine, lower: StandingsLine
) -> list[MeasureCompared]:
    first, second = higher.row, lower.row
    if stage.config.rank_by == "score":
        measures = [MeasureCompared(_("Game score"), first.score, second.score)]
    else:
        measures = [MeasureCompared(_("Points"), first.points, second.points)]
    counters = stage_counters(stage)
    for key, value in first.tiebreaks.items():
        if measures[-1].higher != measures[-1].lower:
            break
        name = tiebreak_named(key, counters).name
        measures.append(MeasureCompared(_(name), value, second.tiebreaks[key]))
    return measures
