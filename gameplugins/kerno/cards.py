"""Cards, and which throws show them.

A card is named by its dice, such as `1122` or `AABB`. A deck's second `1122` is `1122/2`.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import permutations

DICE = 6
FACES = (1, 2, 3, 4, 5, 6)

Card = str
Cards = tuple[Card, ...]
Dice = tuple[int, ...]  # sorted


def pattern(card: Card) -> str:
    return card.partition("/")[0]


@lru_cache(maxsize=1024)
def ways_to_show(card: Card) -> tuple[Dice, ...]:
    """The sets of dice that show this card. Each letter is a face that the card lacks."""
    symbols = pattern(card)
    letters = sorted(set(filter(str.isalpha, symbols)))
    free = [face for face in FACES if str(face) not in symbols]
    ways = set()
    for faces in permutations(free, len(letters)):
        meaning = dict(zip(letters, faces, strict=True))
        ways.add(tuple(sorted(meaning.get(symbol) or int(symbol) for symbol in symbols)))
    return tuple(sorted(ways))


def without(dice: Dice, used: Iterable[int]) -> Dice | None:
    """The dice that are left, or None if `used` isn't among them."""
    left = list(dice)
    for face in used:
        if face not in left:
            return None
        left.remove(face)
    return tuple(left)


def shows(dice: Dice, card: Card) -> bool:
    return bool(_leftovers({dice}, card))


def claims(dice: Dice, cards: Sequence[Card]) -> list[Cards]:
    """Every set of these cards that the throw shows at once, with no die serving two."""

    def extend(chosen: Cards, leftovers: set[Dice], rest: list[Card]) -> Iterator[Cards]:
        for index, card in enumerate(rest):
            if left := _leftovers(leftovers, card):
                yield (*chosen, card)
                yield from extend((*chosen, card), left, rest[index + 1 :])

    return list(extend((), {dice}, sorted(card for card in cards if shows(dice, card))))


def _leftovers(options: set[Dice], card: Card) -> set[Dice]:
    """A card with letters may be shown in several ways, which leave different dice."""
    left = (without(dice, way) for dice in options for way in ways_to_show(card))
    return {dice for dice in left if dice is not None}
