"""The installed games and a club's own, as the rest of the app meets them."""

import copy
import logging
import traceback
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from gameplugins.contract import Direction, Game, Hand, IllegalMove, InvalidInput, Json, Options
from gameplugins.registry import registry
from league.engine.fixtures import GAMES_WON, FixtureRule
from league.engine.formats.base import TableRules
from league.engine.formats.brackets import KnockoutSettings
from league.engine.formats.single_elimination import SingleEliminationSettings
from league.engine.planner import Suggestion, suggest
from league.errors import Conflict, GameFault, Refused
from league.models import Match, Stage, Tournament
from league.queries.club_games import club_game, club_of, games_of

MOST_LISTED = 30

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Ruleset:
    """A game with its options."""

    game: Game[Any, Any]
    options: Options

    @property
    def table_rules(self) -> TableRules:
        with plugin_guard(self.game.key, secret=False):
            return TableRules(self.game.sides(self.options), self.game.seats_per_side(self.options))

    @property
    def direction(self) -> Direction:
        with plugin_guard(self.game.key, secret=False):
            return self.game.direction(self.options)

    @property
    def hand_asked(self) -> type[Hand]:
        with plugin_guard(self.game.key, secret=False):
            return self.game.hand_asked(self.options)

    @property
    def counters(self) -> dict[str, str]:
        """Each one's heading, by its name."""
        with plugin_guard(self.game.key, secret=False):
            return dict(self.game.counters(self.options))

    @property
    def people(self) -> range | None:
        with plugin_guard(self.game.key, secret=False):
            return self.game.people(self.options)

    def such_that(self, fits: Callable[["Ruleset"], bool], fixed: Container[str] = ()) -> "Ruleset":
        """These rules, or else the first that fit with one choice changed that is not `fixed`."""
        return self if fits(self) else next(filter(fits, self._variants(fixed)), self)

    def for_pairs(self, fixed: Container[str] = ()) -> "Ruleset":
        return self.such_that(lambda rules: rules.table_rules.seats_per_side == 2, fixed)

    def _variants(self, fixed: Container[str]) -> Iterator["Ruleset"]:
        schema = self.game.options_type.model_json_schema()
        for name, field in schema["properties"].items():
            kind = schema["$defs"][field["$ref"].rpartition("/")[2]] if "$ref" in field else field
            values = (False, True) if kind.get("type") == "boolean" else kind.get("enum", ())
            for value in () if name in fixed else values:
                with suppress(InvalidInput):
                    yield _parsed(self.game, self.options.as_json() | {name: value})


def pairs_switches(game: Game[Any, Any]) -> set[str]:
    """The yes-or-no options that change how many players a side has."""
    usual = _parsed(game, {})
    options, seats = usual.options.as_json(), usual.table_rules.seats_per_side
    switches = set()
    for name, value in options.items():
        if isinstance(value, bool):
            with suppress(InvalidInput):
                if _parsed(game, {name: not value}).table_rules.seats_per_side != seats:
                    switches.add(name)
    return switches


def installed_games() -> list[Game[Any, Any]]:
    return sorted(registry().games.values(), key=lambda game: game.key)


def generic_game() -> Game[Any, Any] | None:
    """The one that clubs' own games are presets of."""
    return next((game for game in registry().games.values() if game.is_generic), None)


def find_game(key: str) -> Game[Any, Any] | None:
    """It runs no query: all that scores a match of a club's own game is in its options."""
    if club_of(key) is None:
        return registry().games.get(key)
    if game := copy.copy(generic_game()):
        game.key = key
    return game


def games_for(club_id: int | None) -> list[Game[Any, Any]]:
    """The club's own, and then those that are installed."""
    own = map(find_game, games_of(club_id)) if club_id else ()
    return [*filter(None, own), *installed_games()]


def preset_of(key: str) -> Json:
    """The options that a club gave its game."""
    own = club_game(key)
    return dict(own.options) if own else {}


def over_preset(key: str, typed: Json) -> Json:
    """For a form that showed the preset: what was left blank is none, and not the club's value."""
    own = club_game(key)
    usual = ruleset(key, {}).options.as_json() if own else {}
    return usual | typed


def game_name(key: str) -> str:
    if own := club_game(key):
        return own.name
    game = registry().games.get(key)
    return _(game.name) if game else key


def reports_places(key: str) -> bool:
    game = registry().games.get(key)
    return game is not None and game.reports_places


def game_line(played: Tournament | Match) -> str:
    """The game with its options in a few words."""
    try:
        with plugin_guard(played.game, secret=False):
            rules = ruleset(played.game, played.options)
            summary = rules.game.summary(rules.options)
    except Conflict:
        summary = ""
    return " · ".join(filter(None, [game_name(played.game), summary]))


def ruleset(key: str, options: Json) -> Ruleset:
    """For what is already stored, whose game may since have gone or changed."""
    game = GAMES_WON if key == GAMES_WON.key else find_game(key)
    if game is None:
        message = _("The game %(game)s is not installed. Its results so far still count.")
        raise Conflict("game_unavailable", message % {"game": key})
    try:
        return Ruleset(game, game.options_type.parse(options))
    except InvalidInput as invalid:
        message = _("The game %(game)s no longer takes these options: %(reason)s")
        raise Conflict("game_unavailable", message % {"game": key, "reason": invalid}) from None


def chosen_ruleset(key: str, options: Json, club_id: int | None = None) -> Ruleset:
    """For what someone in this club has just asked for. Problems name `game` or `options`."""
    owner, game = club_of(key), find_game(key)
    if game is None or (owner is not None and (owner != club_id or not club_game(key))):
        keys = [each.key for each in games_for(club_id)]
        listed = ", ".join(keys if len(keys) <= MOST_LISTED else [*keys[:MOST_LISTED], "…"])
        raise InvalidInput(_("Choose one of: %(games)s.") % {"games": listed}, "game")
    return _parsed(game, preset_of(key) | options if isinstance(options, dict) else options)


def _parsed(game: Game[Any, Any], options: Json) -> Ruleset:
    try:
        with plugin_guard(game.key, secret=False):
            return Ruleset(game, game.options_type.parse(options))
    except InvalidInput as invalid:
        raise invalid.inside("options") from None


def tournament_ruleset(tournament: Tournament) -> Ruleset:
    return ruleset(tournament.game, tournament.options)


def stage_ruleset(stage: Stage, *, final: bool = False, third_place: bool = False) -> Ruleset:
    config = stage.config
    options = stage.tournament.options | config.options
    if final and isinstance(config, KnockoutSettings):
        options |= config.final_options
    if third_place and isinstance(config, SingleEliminationSettings):
        options |= config.third_place_options
    return ruleset(stage.tournament.game, options)


def plays_fixtures(stage: Stage) -> bool:
    return stage.config.has_fixtures or stage.tournament.is_for_teams()


def fixture_ruleset(stage: Stage, rounds_left: int | None = None) -> Ruleset:
    """For the match that stands for each meeting, in a stage that `plays_fixtures`."""
    config = stage.config
    rule = FixtureRule(card=config.card or (), best_of=config.best_of_with(rounds_left))
    return Ruleset(GAMES_WON, rule)


def match_ruleset(match: Match) -> Ruleset:
    return ruleset(match.game, match.options)


def no_such_bot(bots: Iterable[str]) -> InvalidInput:
    """`bots` are those that the game does have."""
    if listed := ", ".join(bots):
        return InvalidInput(_("Choose one of: %(bots)s.") % {"bots": listed}, "bot")
    return InvalidInput(_("This game has no bots."), "bot")


def players_per_entry(tournament: Tournament, first: Stage | None = None) -> int:
    first = first or tournament.stages.get(number=1)
    seats = tournament_ruleset(tournament).table_rules.seats_per_side
    return 1 if first.config.draws_partners else seats


@contextmanager
def plugin_guard(key: str, *, secret: bool, allow: type[Exception] = GameFault) -> Iterator[None]:
    """A plugin that raises costs only the request at hand, and says whose fault it is.

    It may refuse its input. But where it holds a `secret`, such as the hands of a game in progress,
    its words could give that away: only an error of the kind to `allow` gets out, or into the log.
    """
    try:
        yield
    except (GameFault, allow):
        raise
    except Exception as failure:
        if not secret and isinstance(failure, InvalidInput | IllegalMove | Refused):
            raise
        name, cause = type(failure).__name__, None if secret else failure
        logger.error("The game %s raised %s at %s", key, name, _places(failure), exc_info=cause)
        message = _("The game %(game)s ran into a fault of its own. Nothing was changed.")
        raise GameFault("game_failed", message % {"game": game_name(key)}) from cause


def _places(failure: BaseException) -> str:
    frames = list(traceback.walk_tb(failure.__traceback__))[1:]  # the first is the guard's own
    return " > ".join(f"{frame.f_code.co_filename}:{line}" for frame, line in frames)


def suggestions(
    *, game: str, options: Json, people: int, minutes: int, club_id: int | None = None
) -> list[Suggestion]:
    rules = chosen_ruleset(game, options, club_id)
    with plugin_guard(game, secret=False):
        match_minutes = partial(rules.game.minutes, rules.options)
        return suggest(people, rules.table_rules, match_minutes, minutes)
