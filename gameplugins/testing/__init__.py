"""The conformance kit: `check_game(game)` in a test holds a plugin to the contract.

Its messages are for the plugin's author, so they are not translated.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from gameplugins.contract import Game, Json, Options
from gameplugins.testing.declaration import check_declaration, check_options, rule_book_options
from gameplugins.testing.faults import Case, ConformanceError, located
from gameplugins.testing.matches import Sampler, check_match
from gameplugins.testing.scoring import check_scoring
from gameplugins.testing.variants import option_variants

__all__ = ["ConformanceError", "check_game"]


def check_game(
    game: Game[Any, Any],
    *,
    options: Iterable[Options | Json] = (),
    hands: Sequence[Json] = (),
    playouts: int = 1,
    seed: int = 0,
    move_limit: int = 20_000,
) -> None:
    """Raises `ConformanceError` at the first breach of the contract.

    `playouts` matches are played for each variant of the options at each number of sides,
    with seeds counted up from `seed`. `options` adds variants to those that the kit derives.
    `hands` are valid hands, for a score-only game whose hands the kit can't guess.
    """
    if playouts < 1:
        raise ValueError(f"playouts must be 1 or more, not {playouts}.")
    name = getattr(game, "key", type(game).__name__)
    with located(lambda: name):
        check_declaration(game)
        variants = option_variants(game.options_type, [*rule_book_options(game), *options])
    for variant in variants:
        with located(lambda: f"{name}, options {variant.as_json()}"):  # noqa: B023
            check_options(game, variant)
    for each_seed in range(seed, seed + playouts):
        sampler = Sampler()
        tables = [(variant, sides) for variant in variants for sides in game.sides(variant)]
        for number, (variant, sides) in enumerate(tables):
            case = Case(game, variant, sides, each_seed, needs_winner=(number + each_seed) % 2 == 1)
            with located(case.__str__):
                check_scoring(case, hands)
            if game.play is not None:
                check_match(case, game.play, sampler, move_limit)
