"""A whole tournament, section by section."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from gameplugins.contract import Direction
from league.engine.formats.base import TableRules
from league.engine.online_settings import OnlineSettings
from league.errors import Conflict
from league.models import League, Mode, Stage, Tournament
from league.queries.games import game_name
from league.queries.round_games import stage_counters, stage_table_rules
from league.queries.rules_in_words import cards, formats, games, online, standings
from league.queries.rules_in_words.leagues import league_rules

UNKNOWN_GAME = TableRules(range(2, 3))


@dataclass(frozen=True)
class Section:
    heading: str
    sentences: Sequence[str]
    is_numbered: bool = False


def tournament_rules(tournament: Tournament) -> list[Section]:
    sections = setup_rules(tournament, list(tournament.stages.all()))
    if league := League.objects.filter(divisions__tournament=tournament).first():
        sections.append(Section(league.name, list(league_rules(league))))
    if tournament.entries.exclude(team="").exists():
        sections.append(Section(_("Teams"), [_team_rule(tournament.team_best)]))
    if tournament.mode == Mode.ONLINE:
        settings = OnlineSettings.parse(tournament.online)
        sections.append(Section(_("Online play"), list(online.online_rules(settings))))
    return [section for section in sections if section.sentences]


def setup_rules(tournament: Tournament, stages: Sequence[Stage]) -> list[Section]:
    """The game and the stages, which need not be saved."""
    sections = [Section(game_name(tournament.game), games.game_rules(tournament))]
    for stage in stages:
        sections += stage_rules(stage, is_last=stage is stages[-1], is_only=len(stages) == 1)
    return sections


def stage_rules(stage: Stage, *, is_last: bool, is_only: bool) -> Iterator[Section]:
    settings, rules = stage.config, _table_rules(stage)
    sides = stage.engine.table_size(settings, rules)
    heading = _("Stage %(number)s: %(format)s") % {"number": stage.number, "format": stage}
    session, is_online = stage.tournament.club_session, stage.tournament.mode == Mode.ONLINE
    sentences = [
        *formats.format_rules(settings, sides),
        *(formats.season_rules(settings) if session and session.season_id else ()),
        *formats.meeting_rules(settings),
        *cards.card_rules(stage),
        *games.exceptions(stage),
        *games.by_round(stage),
        *formats.clock_and_tables(settings, is_online=is_online),
    ]
    if not is_last:
        sentences += formats.who_goes_on(settings, is_online=is_online)
    direction = Direction(stage.direction)
    if stage.is_bracket:
        sentences += standings.bracket_rules(settings, sides, direction)
    yield Section(str(stage) if is_only else heading, sentences)
    if not stage.is_bracket:
        yield Section(_("Points and standings"), standings.table_rules(settings, sides, direction))
        steps = standings.tiebreak_rules(settings, stage_counters(stage))
        yield Section(_("Tie-breaks"), steps, is_numbered=True)


def _table_rules(stage: Stage) -> TableRules:
    try:
        return stage_table_rules(stage)
    except Conflict:  # the game's own section says why
        return UNKNOWN_GAME


def _team_rule(best: int) -> str:
    return ngettext(
        "A team counts its best %(n)s entry.", "A team adds up its best %(n)s entries.", best
    ) % {"n": best}
