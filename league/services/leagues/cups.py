"""A knockout cup beside a league. Once made, it is a tournament like any other."""

from typing import Any

from django.db import models, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.engine.fixtures import CardPart
from league.engine.formats.single_elimination import SingleElimination
from league.errors import InvalidInput
from league.models import NAME_LENGTH, League, Tournament
from league.queries.access import Actor
from league.queries.fixtures.cards import part_ruleset
from league.queries.games import ruleset
from league.services.leagues.leagues import LeagueRules, division_plans, rules_of
from league.services.seeding import seed_at_random
from league.services.stages import StagePlan
from league.services.team_entries import add_teams
from league.services.tournaments import create_tournament

FOR_A_TEAM_CUP = ("card", "best_of", "squad_limit", "forfeit_score", "options")


class CupKind(models.TextChoices):
    TEAMS = "teams", gettext_lazy("Team cup")
    PAIRS = "pairs", gettext_lazy("Pairs cup")
    SINGLES = "singles", gettext_lazy("Singles cup")


@transaction.atomic
def start_cup(league: League, *, by: Actor, kind: str, name: str = "") -> Tournament:
    """Teams play the league's card, and are entered at once, in an order drawn by lot.

    Pairs and singles play as they do on the card, and have yet to be entered.
    """
    rules = rules_of(league)
    fields = rules.fields
    if kind == CupKind.TEAMS:
        settings = {name: rules.settings[name] for name in FOR_A_TEAM_CUP}
    else:
        own, settings = _as_on_the_card(league, rules, players=2 if kind == CupKind.PAIRS else 1)
        fields |= own
    usual = _("%(league)s: %(cup)s") % {"league": league, "cup": CupKind(kind).label}
    stages = [StagePlan(SingleElimination.key, settings)]
    name = name or usual[:NAME_LENGTH]
    cup = create_tournament(league.club, name=name, stages=stages, by=by, **fields)
    if kind == CupKind.TEAMS:
        add_teams(cup, [team for each in division_plans(league) for team in each.teams], by=by)
        seed_at_random(cup, by=by)
    return cup


def _as_on_the_card(
    league: League, rules: LeagueRules, *, players: int
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The tournament's fields, and its stage's settings."""
    parts = [CardPart.parse(each) for each in rules.settings["card"] or ()]
    plain = CardPart(name="-", players=players)
    part = next((each for each in parts if each.players == players), plain)
    own = part_ruleset(ruleset(rules.game, rules.options), part, league.club_id)
    if own.table_rules.seats_per_side != players:
        message = _("This league's game can't be played that way. Make a new tournament instead.")
        raise InvalidInput(message, "kind")
    return {"game": own.game.key, "options": own.options.as_json()}, {"best_of": part.best_of}
