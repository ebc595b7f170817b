"""What a game says about itself, before anything is played."""

import re
from collections.abc import Mapping
from typing import Any

from gameplugins.contract import (
    Direction,
    Game,
    Hand,
    InvalidInput,
    Length,
    Options,
    Play,
    RuleBook,
)
from gameplugins.testing.faults import require, require_same, through_json

SIDES = range(2, 9)


def check_declaration(game: Game[Any, Any]) -> None:
    require(isinstance(game, Game), "Pass an instance of a subclass of Game.")
    for name in ("key", "version", "name", "rules", "players", "options_type", "hand_type"):
        require(getattr(game, name, None), f"The game needs a value for `{name}`.")
    _check_key(game.key)
    require(type(game.version) is int, "The version must be a whole number.")
    require(isinstance(game.players, range), "`players` must be a range.")
    require(issubclass(game.options_type, Options), "`options_type` must subclass Options.")
    require(issubclass(game.hand_type, Hand), "`hand_type` must subclass Hand.")
    for name, field in game.options_type.model_fields.items():
        require(not field.is_required(), f"The option `{name}` needs a default.")
    if game.play is not None:
        _check_play(game.play)


def rule_book_options(game: Game[Any, Any]) -> list[Options]:
    """Those of each rule book. Only the host knows its formats, so it checks the stages itself."""
    options: dict[str, Options] = {}
    for book in (*game.rule_books, *game.league_books):
        require(isinstance(book, RuleBook), "`rule_books` must hold RuleBook objects.")
        _check_key(book.key or game.key)
        require(book.key not in options, f"Two rule books have the key `{book.key}`.")
        require(
            isinstance(book.name, str) and book.name, f"The rule book `{book.key}` needs a name."
        )
        for stage in through_json(book.stages, "A rule book's stage"):
            is_stage = isinstance(stage, dict) and set(stage) - {"settings"} == {"format"}
            require(
                is_stage, f"Each stage of `{book.key}` has a `format`, and may have `settings`."
            )
        try:
            options[book.key] = game.options_type.parse(book.options)
        except InvalidInput as invalid:
            require(False, f"The options of the rule book `{book.key}` are refused: {invalid}")
    return list(options.values())


def _check_key(key: str) -> None:
    require(
        re.fullmatch(r"[a-z0-9]+([-_][a-z0-9]+)*", key),
        "The key goes in URLs: use small letters, digits and hyphens.",
    )


def _check_play(play: Play[Any, Any]) -> None:
    require(getattr(play, "state_type", None), "The play needs a `state_type`.")
    require(getattr(play, "bots", None), "A game that is played online needs at least one bot.")
    for board in play.board.layers if play.board else ():
        for path in (board.template, board.stylesheet):
            require(path.is_file(), f"The board's file {path} is missing.")


def check_options(game: Game[Any, Any], options: Options) -> None:
    stored = game.options_type.parse(through_json(options.as_json(), "An option"))
    require_same(dict(options), dict(stored), "The options don't survive JSON.")
    require(game.sides(options), "No number of sides can play with these options.")
    for sides in game.sides(options):
        require(sides in SIDES, f"A match has {SIDES[0]} to {SIDES[-1]} sides, not {sides}.")
        seats = sides * game.seats_per_side(options)
        require(seats in game.players, f"{sides} sides seat {seats} people, outside `players`.")
        require(game.minutes(options, sides) > 0, "`minutes` must be more than 0.")
    require(isinstance(game.direction(options), Direction), "`direction` must be a Direction.")
    require(isinstance(game.length(options), Length), "`length` must be a Length.")
    require(isinstance(game.summary(options), str), "`summary` must be text.")
    for online in {False, game.play is not None}:
        rules = game.rules_in_words(options, online=online)
        are_texts = isinstance(rules, Mapping) and all(isinstance(x, str) for x in rules.values())
        require(are_texts, "`rules_in_words` must map each subject to a sentence.")
    asked = game.hand_asked(options).model_fields.keys()
    require(asked <= game.hand_type.model_fields.keys(), "`hand_asked` has a field no hand has.")
