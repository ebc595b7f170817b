"""A tournament in a few words or lines, for a chat app."""

from dataclasses import dataclass
from itertools import groupby, starmap

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from gameplugins.contract import Score
from league.models import Entry, Match, Stage, Tournament
from league.queries.figures import plain_figure
from league.queries.progress import has_results, round_in_play
from league.queries.standings import StandingsLine, standings_of, winners_of

MOST_NAMED = 3


@dataclass(frozen=True)
class TitledStandings:
    """One table to show. `title` names its group, if there are groups."""

    title: str
    lines: list[StandingsLine]
    rank_by: str  # "points" or "score"; empty where the order is by how far each entry came

    @property
    def rows(self) -> list[tuple[StandingsLine, Score | None]]:
        """Each line with the figure that ranks it."""
        return [(e, getattr(e.row, self.rank_by) if self.rank_by else None) for e in self.lines]


def stage_to_show(tournament: Tournament) -> Stage | None:
    """The latest with a result. None, for the overall order, once several have been played out."""
    scored = tournament.stages.filter(
        rounds__matches__status=Match.Status.FINISHED, rounds__matches__part_of=None
    )
    stage = scored.last() or tournament.stages.get(number=1)
    is_over = tournament.status == Tournament.Status.FINISHED
    return None if is_over and stage.number > 1 else stage


def rankings_of(tournament: Tournament) -> list[TitledStandings]:
    """The standings of `stage_to_show`, group by group. Empty before the first result."""
    if not has_results(tournament):
        return []
    stage = stage_to_show(tournament)
    lines = standings_of(tournament, stage)
    if stage is None or stage.is_bracket:
        return [TitledStandings("", lines, "")]
    return [
        TitledStandings(_group_title(group), list(members), stage.config.rank_by)
        for group, members in groupby(lines, lambda line: line.group)
    ]


def _group_title(group: int) -> str:
    return _("Group %(number)s") % {"number": group} if group else ""


def headline(tournament: Tournament) -> str:
    """Who won or who leads, as a sentence."""
    if winners := winners_of(tournament):
        return _news(winners, _("%(name)s won."), _("%(names)s shared first place."))
    if tournament.status == Tournament.Status.FINISHED:
        return _("The tournament is finished.")
    playing = round_in_play(tournament)
    if playing is None:
        count = tournament.entries.count()
        return ngettext("%(n)s entry so far.", "%(n)s entries so far.", count) % {"n": count}
    rankings = rankings_of(tournament)
    where = _("Round %(number)s.") % {"number": playing.number}
    if len(rankings) != 1 or not rankings[0].rank_by:
        return where
    leaders = [line for line in rankings[0].lines if line.leads]
    if not leaders:
        return where
    news = _news(leaders, _("In the lead: %(name)s."), _("%(names)s share the lead."))
    return f"{where} {news}"


def standings_as_text(tournament: Tournament) -> str:
    """Empty before the first result. It has no columns, which a chat app would not keep."""
    blocks = [
        "\n".join([ranking.title, *starmap(_line_as_text, ranking.rows)]).strip()
        for ranking in rankings_of(tournament)
    ]
    return "\n\n".join([f"{tournament}\n{headline(tournament)}", *blocks]) if blocks else ""


def _line_as_text(line: StandingsLine, value: Score | None) -> str:
    text = f"{line.rank}. {line.name}"
    if value is not None:
        text += f": {plain_figure(value)}"
    if line.status != Entry.Status.ACTIVE:
        text += f" ({Entry.Status(line.status).label})"
    return text


def _news(lines: list[StandingsLine], alone: str, shared: str) -> str:
    names = [line.name for line in lines]
    if len(names) == 1:
        return alone % {"name": names[0]}
    if len(names) > MOST_NAMED:
        others = _("%(n)s others") % {"n": len(names) - MOST_NAMED + 1}
        names = [*names[: MOST_NAMED - 1], others]
    return shared % {"names": get_text_list(list(names), _("and"))}
