"""What a stage must satisfy if it plays another game each round, or ranks by a counter."""

from django.utils.translation import gettext as _

from league.engine.counters import counter_of
from league.engine.formats.base import TableRules
from league.engine.settings import StageSettings
from league.errors import InvalidInput
from league.models import Mode, Season, Stage, Tournament
from league.queries.games import Ruleset, chosen_ruleset, game_name
from league.queries.round_games import common_table, in_place_of
from league.services.seasons.checks import require_one_game


def checked_table(
    tournament: Tournament, usual: Ruleset, settings: StageSettings, begun: Stage | None
) -> TableRules:
    """The tables at which every round can be played."""
    if any(settings.games) and tournament.mode == Mode.ONLINE:
        raise InvalidInput(_("Online, every round plays the same game."), "games")
    if any(settings.games) and (
        settings.card or (settings.best_of or 1) > 1 or getattr(settings, "longer_best_of", None)
    ):
        raise InvalidInput(_("A card or a best-of can't change its game by the round."), "games")
    rulesets, table = [usual], usual.table_rules
    for index, key in enumerate(settings.games):
        if key:
            try:
                chosen_ruleset(key, {}, tournament.club_id)
            except InvalidInput as invalid:
                raise InvalidInput(invalid.problems[0].message, "games", index) from None
            rulesets.append(in_place_of(usual, key))
            if (fitting := common_table(rulesets)) is None:
                message = _("%(game)s can't be played at the same tables as the other games.")
                raise InvalidInput(message % {"game": game_name(key)}, "games", index)
            table = fitting
    # An import plans its stages before their session is saved.
    seasons = Season.objects.filter(sessions=tournament.club_session_id or 0)
    if len(rulesets) > 1 and (season := seasons.first()):
        played = [(each.game.key, each.options.as_json()) for each in rulesets]
        require_one_game(season, "games", adding=played, but=tournament)
    _check_counters(rulesets, settings, begun)
    return table


def require_drawn_games_kept(old: Stage, new: StageSettings) -> None:
    usual, before, after = (
        old.tournament.game,
        dict(enumerate(old.config.games)),
        dict(enumerate(new.games)),
    )
    for index in range(old.rounds.count() if before != after else 0):
        if (before.get(index) or usual) != (after.get(index) or usual):
            message = _("Round %(number)s has been drawn, so its game is fixed.")
            raise InvalidInput(message % {"number": index + 1}, "settings", "games", index)


def _check_counters(rulesets: list[Ruleset], settings: StageSettings, begun: Stage | None) -> None:
    kept = begun.config.tiebreaks if begun else ()
    for key in settings.tiebreaks:
        name = counter_of(key)
        if name and key not in kept and not any(name in each.counters for each in rulesets):
            message = _("No game of this stage counts “%(name)s”.")
            raise InvalidInput(message % {"name": name}, "tiebreaks")
