"""Scoring, tried with hands made up from the hand's own schema."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from gameplugins.contract import Game, Hand, InvalidInput, Json, Length, Rng, Score, Tally
from gameplugins.testing.faults import Case, Fault, quote, require, require_same, through_json
from gameplugins.testing.variants import alternatives, bounds

# A made-up hand draws its figures from one of these: small ones meet edge cases such as ties.
SPANS = (range(2), range(6), range(31), range(201), range(-3, 4), (0, 0, 0, 0, 3, 10))
GUESSES = 20
GUESSES_WITHOUT_PLAY = 200
HAND_LIMIT = 5_000


def check_scoring(case: Case, examples: Sequence[Json]) -> None:
    """Any hand is scored or refused. A game without play must also come to an end this way."""
    rng = Rng(case.secret, "kit:hands")
    schema = case.game.hand_type.model_json_schema()
    count = GUESSES if case.game.play else GUESSES_WITHOUT_PLAY
    guesses = [_guess(schema, schema, case.sides, rng.choice(SPANS), rng) for _ in range(count)]
    accepted = [hand for data in [*examples, *guesses] if (hand := _try(case, data)) is not None]
    if case.game.play is None:
        require(accepted, "Every hand that the kit made up was refused. Pass some as `hands`.")
        # A few made-up hands may leave two sides level for ever, through no fault of the game.
        case = replace(case, needs_winner=False)
        check_result(case, _until_over(case, accepted, rng))


def typed_in(case: Case, hands: Sequence[Hand]) -> Tally:
    """The score of these hands, had a scorer entered them."""
    game = case.game
    try:
        typed = [game.hand_type.parse(through_json(hand.as_json(), "A hand")) for hand in hands]
        tally = game.score(case.options, case.sides, typed, needs_winner=case.needs_winner)
    except InvalidInput as refusal:
        raise Fault(f"The hands are refused when they are typed in: {refusal}") from refusal
    require_same(list(map(dict, hands)), list(map(dict, typed)), "A hand doesn't survive JSON.")
    return tally


def check_result(case: Case, hands: Sequence[Hand]) -> None:
    tally = typed_in(case, hands)
    require(tally.over, f"The match has ended, but its {len(hands)} hands say that it goes on.")
    try:
        case.game.check_totals(case.options, tally.totals, stopped=False)
    except InvalidInput as refusal:
        totals = ", ".join(map(str, tally.totals))
        raise Fault(f"`check_totals` refuses a real result ({totals}): {refusal}") from refusal


def _try(case: Case, data: Json) -> Hand | None:
    game, options = case.game, case.options
    try:
        hand: Hand = game.hand_type.parse(data)
        game.score(options, case.sides, [hand])
        scores, again = (_first_scores(case, hand) for _ in range(2))
        doubts = list(game.doubts(options, hand))
    except InvalidInput:
        return None
    except Exception as error:
        raise Fault(f"The hand {quote(data)} raised {error!r}, not InvalidInput.") from error
    about = f"The hand {quote(data)}"
    require(len(scores) == case.sides, f"{about} must get one score for each side.")
    exact = all(isinstance(score, int | Fraction) for score in scores)
    require(exact, f"{about} must get whole numbers or Fractions as scores, never floats.")
    require_same(scores, again, f"{about} scores differently the second time.")
    seated = all(doubt.side in range(case.sides) for doubt in doubts)
    require(seated, f"{about} raises a doubt about a side that isn't there.")
    return hand


def _first_scores(case: Case, hand: Hand) -> list[Score]:
    if type(case.game).totals_after is Game.totals_after:
        return list(case.game.score_hand(case.options, hand))
    return list(case.game.totals_after(case.options, [0] * case.sides, hand))


def _until_over(case: Case, accepted: Sequence[Hand], rng: Rng) -> list[Hand]:
    """A whole match drawn from these hands."""
    game, options = case.game, case.options
    hands: list[Hand] = []
    totals: list[Score] = [0] * case.sides
    limit = 1 if game.length(options) is Length.SINGLE else HAND_LIMIT
    while len(hands) < limit:
        hands.append(rng.choice(accepted))
        totals = list(game.totals_after(options, totals, hands[-1]))
        if game.is_over(options, totals, len(hands)):
            return hands
    raise Fault(f"The match is not over after {limit} hands.")


def _guess(field: Json, schema: Json, sides: int, span: Sequence[int], rng: Rng) -> Any:
    plain = rng.choice(list(alternatives(field, schema)))
    if "enum" in plain or "const" in plain:
        return rng.choice(plain.get("enum") or [plain["const"]])
    match plain.get("type"):
        case "object":
            return {
                name: _guess(part, schema, sides, span, rng)
                for name, part in plain.get("properties", {}).items()
                if name in plain.get("required", ()) or rng.below(2)
            }
        case "array":
            return [_guess(plain.get("items", {}), schema, sides, span, rng) for _ in range(sides)]
        case "integer" | "number" if field.get("x-side"):
            return rng.below(sides)
        case "integer" | "number":
            low, high = bounds(plain)
            return min(max(rng.choice(span), low), high)
        case "boolean":
            return bool(rng.below(2))
        case "string":
            return rng.choice(["", "x"])
    return None
