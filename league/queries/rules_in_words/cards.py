"""A team fixture's card, and the limits on who plays."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.engine.fixtures import CardPart
from league.errors import Conflict, InvalidInput
from league.models import Stage
from league.queries.fixtures.cards import part_ruleset
from league.queries.games import game_name, stage_ruleset
from league.queries.rules_in_words.games import worded


def card_rules(stage: Stage) -> Iterator[str]:
    settings = stage.config
    if settings.card:
        yield _("The team that wins most games of the card wins the fixture.")
        yield from (" ".join(_part_rules(stage, part)) for part in settings.card)
        yield _("A game that a team can't fill goes to the opponents.")
        yield _("Nobody plays for two teams in one season without a transfer.")
    if limit := settings.squad_limit:
        yield ngettext(
            "A squad has at most %(n)s player.", "A squad has at most %(n)s players.", limit
        ) % {"n": limit}


def _part_rules(stage: Stage, part: CardPart) -> Iterator[str]:
    words = {"name": part.name, "n": part.count}
    words["game"] = game_name(part.game or stage.tournament.game)
    if part.players == 1:
        yield (
            ngettext(
                "%(name)s: %(n)s game of %(game)s, one against one.",
                "%(name)s: %(n)s games of %(game)s, one against one.",
                part.count,
            )
            % words
        )
    else:
        yield (
            ngettext(
                "%(name)s: %(n)s game of %(game)s, in pairs.",
                "%(name)s: %(n)s games of %(game)s, in pairs.",
                part.count,
            )
            % words
        )
    if (part.best_of or 1) > 1:
        yield _("Each is played as the best of %(n)s.") % {"n": part.best_of}
    if part.most_per_player:
        yield _("Nobody plays more than %(n)s of these.") % {"n": part.most_per_player}
    yield from _own_rules(stage, part)


def _own_rules(stage: Stage, part: CardPart) -> list[str]:
    """Those that the page has not given for the tournament's game."""
    try:
        usual = stage_ruleset(stage)
        own = part_ruleset(usual, part, stage.tournament.club_id)
    except (Conflict, InvalidInput):  # its game has gone
        return []
    given = worded(usual, online=False).values()
    return [text for text in worded(own, online=False).values() if text not in given]
