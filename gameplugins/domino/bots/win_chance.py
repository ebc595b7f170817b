"""How good the end of a hand is for the match: a bot that is far behind must take risks."""

import numpy as np

from gameplugins.contract import View
from gameplugins.domino.bots.feats import NOBODY, Feats
from gameplugins.domino.options import DominoOptions
from gameplugins.double_six.bots.tile_masks import PIPS_SHIFT, Floats, Ints

# Rough figures for one hand, in points: how far it moves the highest total, the spread of the
# difference between two sides, what the bot expects to gain, and what starting is worth.
_PACE = {"penalty": 10.0, "collect": 10.0, "hands": 0.6}
_SPREAD = {"penalty": 9.5, "collect": 20.0, "hands": 1.0}
_EDGE = 0.25  # of the spread
_START = 0.25  # of the spread
_LOGISTIC_AS_NORMAL = 1.7
_A_POINT = 1e-4  # keeps it playing well in a match that is as good as decided


def outlook(view: View, held: Ints, feats: Feats | None = None) -> Floats:
    """For each finished deal, about the chance of winning the match, plus 1 to stay above 0."""
    options, sides = DominoOptions.parse(view["options"]), view["sides"]
    mine = view["seat"] % sides
    totals, wins = _after_the_hand(options, view, held, feats)
    sign = -1 if options.scoring == "penalty" else 1
    start = _START if options.next_starter == "winner" else 0
    to_come = _hands_to_come(options, view["hand"], totals.max(axis=0))
    spread = _SPREAD[options.scoring]
    doubt = spread * np.sqrt(to_come) + 0.1
    chance, margin = np.ones(len(to_come)), np.zeros(len(to_come))
    for rival in set(range(sides)) - {mine}:
        lead = sign * (totals[mine] - totals[rival])
        expected = _EDGE * to_come + start * (wins[mine] - wins[rival]) * (to_come > 0)
        chance *= 0.5 + 0.5 * np.tanh(_LOGISTIC_AS_NORMAL / 2 * (lead + spread * expected) / doubt)
        margin += lead
    return 1 + chance + _A_POINT * margin


def lead_gained(view: View, held: Ints, feats: Feats | None = None) -> Floats:
    """For each finished deal, the points that the viewer's side gains on its average rival."""
    options, sides = DominoOptions.parse(view["options"]), view["sides"]
    scored = _after_the_hand(options, view, held, feats)[0] - np.array(view["totals"])[:, None]
    mine = scored[view["seat"] % sides]
    lead: Floats = mine - (scored.sum(axis=0) - mine) / (sides - 1)
    return -lead if options.scoring == "penalty" else lead


def _after_the_hand(
    options: DominoOptions, view: View, held: Ints, feats: Feats | None
) -> tuple[Ints, Ints]:
    """Each side's total, and 1 for the side that won the hand."""
    pips = (held >> PIPS_SHIFT).reshape(-1, view["sides"], held.shape[1]).sum(axis=0)
    wins = _hand_winners(options, pips, held, feats)
    totals = _totals(options, np.array(view["totals"])[:, None], pips, wins)
    return totals + feats.bonus if feats else totals, wins


def _hand_winners(options: DominoOptions, pips: Ints, held: Ints, feats: Feats | None) -> Ints:
    """1 for the side that wins each deal outright. An empty hand beats one that holds 0-0."""
    by_side = held.reshape(-1, *pips.shape)
    has_tiles = (by_side != 0).all(axis=0)
    rank = 2 * pips + (has_tiles & (pips == 0))
    if options.lightest_player_wins:
        rank = np.where(has_tiles.all(axis=0), (by_side >> PIPS_SHIFT).min(axis=0), rank)
    if feats and options.hand_winner == "out":
        stayed_in = np.arange(len(pips))[:, None] != feats.first_out % len(pips)
        rank = np.where(feats.first_out == NOBODY, rank, stayed_in)
    best = rank == rank.min(axis=0)
    winners: Ints = (best & (best.sum(axis=0) == 1)).astype(np.int64)
    return winners


def _totals(options: DominoOptions, before: Ints, pips: Ints, wins: Ints) -> Ints:
    if options.scoring == "penalty":
        return before + pips
    if options.scoring == "collect":
        own = pips if options.collect_from == "opponents" else 0
        collected: Ints = wins * (pips.sum(axis=0) - own)
        return before + collected
    breaks_the_run = options.in_a_row & (wins * (before < before.max())).any(axis=0)
    return np.where(breaks_the_run, 0, before + wins)


def _hands_to_come(options: DominoOptions, played: int, highest: Ints) -> Floats:
    short = options.goal - highest
    hands = np.where(short > 0, np.maximum(short / _PACE[options.scoring] + 0.5, 1), 0)
    if options.max_hands:
        hands = np.minimum(hands, max(options.max_hands - played, 0))
    return hands
