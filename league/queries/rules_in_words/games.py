"""The game's own rules, and where a stage or a final departs from them."""

from collections.abc import Iterator
from contextlib import suppress

from django.utils.formats import localize
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from gameplugins.contract import InvalidInput, Json
from league.engine.formats.brackets import MATCH_OPTIONS
from league.engine.settings import MAX_ROUND_GAMES
from league.errors import Conflict
from league.models import Match, Mode, Stage, Tournament
from league.queries.games import (
    Ruleset,
    game_name,
    match_ruleset,
    plugin_guard,
    ruleset,
    tournament_ruleset,
)
from league.queries.round_games import stage_rulesets
from league.queries.schemas import choices_of, field_schemas

Sentences = dict[str, str]  # by subject
LONGEST_TEXT = 80


def game_rules(tournament: Tournament) -> list[str]:
    try:
        rules = tournament_ruleset(tournament)
    except Conflict as gone:
        return [str(gone)]
    return list(worded(rules, online=tournament.mode == Mode.ONLINE).values())


def house_rules(match: Match) -> list[str]:
    """Where an online match departs from the game's usual rules."""
    try:
        usual = worded(ruleset(match.game, {}), online=True).values()
        own = worded(match_ruleset(match), online=True).values()
    except Conflict:
        return []
    return [sentence for sentence in own if sentence not in usual]


def exceptions(stage: Stage) -> Iterator[str]:
    settings = stage.config.as_json()
    usual = stage.tournament.options
    own = usual | settings["options"]
    final, third = (
        _departures(stage.tournament, own, own | settings.get(name, {})) for name in MATCH_OPTIONS
    )
    if not settings.get("third_place"):
        third = ""
    lines = [(_("In this stage: %(rules)s"), _departures(stage.tournament, usual, own))]
    if final == third:
        lines.append((_("In the final and the match for third place: %(rules)s"), final))
    else:
        lines.append((_("In the final: %(rules)s"), final))
        lines.append((_("In the match for third place: %(rules)s"), third))
    yield from (line % {"rules": rules} for line, rules in lines if rules)


def by_round(stage: Stage) -> Iterator[str]:
    if not any(stage.config.games):
        return
    usual = stage.tournament.game
    for number, key in enumerate(stage.config.games, start=1):
        words = {"number": number, "game": game_name(key or usual)}
        yield _("%(game)s is played in round %(number)s of this stage.") % words
    if len(stage.config.games) < (stage.config.chosen_rounds or MAX_ROUND_GAMES):
        yield _("%(game)s is played in any later round.") % {"game": game_name(usual)}
    with suppress(Conflict):
        others = (x for x in stage_rulesets(stage) if x.direction != stage.direction)
        if names := ", ".join(game_name(each.game.key) for each in others):
            yield _(
                "Won the other way round: %(games)s. In the standings such a score is taken off, "
                "and a share of the table is turned round."
            ) % {"games": names}


def worded(rules: Ruleset, *, online: bool) -> Sentences:
    """In the game's own words. If it has none, or a fault, its description and its options."""
    with suppress(Conflict, InvalidInput), plugin_guard(rules.game.key, secret=False):
        own = rules.game.rules_in_words(rules.options, online=online)
        if sentences := {subject: text.strip() for subject, text in own.items() if text}:
            return sentences
    paragraphs = _(rules.game.rules).split("\n\n")
    described = {f"paragraph {number}": text for number, text in enumerate(paragraphs)}
    values = rules.options.as_json()
    return described | {
        name: f"{_(schema.get('title', name))}: {_shown(values[name], schema)}."
        for name, schema in field_schemas(rules.game.options_type).items()
        if values.get(name) not in (None, "", []) and (online or not schema.get("x-online"))
    }


def _departures(tournament: Tournament, usual: Json, other: Json) -> str:
    if usual == other:
        return ""
    online = tournament.mode == Mode.ONLINE
    try:
        before, after = (worded(ruleset(tournament.game, x), online=online) for x in (usual, other))
    except Conflict:
        return ""
    changed = [text for subject, text in after.items() if text != before.get(subject)]
    lapsed = [text for subject, text in before.items() if subject not in after]
    return " ".join([*changed, *(_("This lapses: “%(rule)s”") % {"rule": x} for x in lapsed)])


def _shown(value: object, schema: Json) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, list):
        return ", ".join(_shown(each, schema) for each in value)
    if "enum" in schema or "enum" in schema.get("items", ()):
        return dict(choices_of(schema)).get(value, str(value)).rstrip(".")
    return Truncator(" ".join(str(localize(value)).split())).chars(LONGEST_TEXT).rstrip(".")
