"""Players that see only their own view."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gameplugins.contract import Move, Rng, View
from gameplugins.domino.bots.hidden_tiles import likely_deals
from gameplugins.domino.bots.instinct import first_impressions
from gameplugins.domino.bots.lookahead import move_values
from gameplugins.domino.bots.win_chance import chance_of_match, lead_gained
from gameplugins.double_six.bots import ends_after


class GreedyBot:
    """Lays its heaviest tile, as most beginners do."""

    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        most = max(sum(move["tile"]) for move in legal_moves)
        return rng.choice([move for move in legal_moves if sum(move["tile"]) == most])


@dataclass(frozen=True)
class SteadyBot:
    """Goes by instinct and doesn't think ahead. It often takes a move that is a little worse."""

    sharpness: float = 0.14

    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        moves = _distinct(view, legal_moves)
        if len(moves) == 1:
            return moves[0]
        whims = np.random.default_rng(rng.below(2**32)).gumbel(size=len(moves))
        return moves[int((self.sharpness * first_impressions(view, moves) + whims).argmax())]


@dataclass(frozen=True)
class HardBot:
    """Its effort is counted, never timed, so it is as strong on a slow machine."""

    tries: int = 3000  # deals that fit the passes
    deals: int = 500  # of those, the likely ones that are played out
    hopeless: float = 14  # a move whose appeal is this far below the best isn't played out
    trust: float = 0.001  # the chance of the match that one point of appeal counts for

    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        moves = _distinct(view, legal_moves)
        if len(moves) == 1:
            return moves[0]
        appeal = first_impressions(view, moves)
        hopeful = np.flatnonzero(appeal > appeal.max() - self.hopeless)
        moves, worth = [moves[each] for each in hopeful], self.trust * appeal[hopeful]
        if len(moves) > 1:
            random = np.random.default_rng(rng.below(2**32))
            deals = likely_deals(view, self.tries, self.deals, random)
            if deals is not None:
                worth += move_values(view, moves, deals, chance_of_match, random)
        return moves[int(worth.argmax())]


def expected_leads(view: View, moves: Sequence[Move]) -> list[float]:
    """For reviews. It plays out every move, and always with the same luck."""
    distinct, random = _distinct(view, moves), np.random.default_rng(0)
    deals = likely_deals(view, HardBot.tries, HardBot.deals, random)
    if deals is None:
        return [0.0] * len(moves)
    leads = move_values(view, distinct, deals, lead_gained, random)
    by_effect = {_effect(view, move): lead for move, lead in zip(distinct, leads, strict=True)}
    return [float(by_effect[_effect(view, move)]) for move in moves]


def _distinct(view: View, moves: Sequence[Move]) -> list[Move]:
    return list({_effect(view, move): move for move in moves}.values())


def _effect(view: View, move: Move) -> tuple[int, ...]:
    """Where both ends show the same number, it doesn't matter which one gets the tile."""
    return *move["tile"], *sorted(ends_after(view, move))
