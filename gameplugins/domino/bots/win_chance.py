"""How good the end of a hand is for the match: a bot that is far behind must take risks."""

from typing import NamedTuple

import numpy as np

from gameplugins.contract import View
from gameplugins.domino.bots.regional_notes import NOBODY, RegionalNotes
from gameplugins.domino.bots.styles import greed
from gameplugins.domino.options import DominoOptions
from gameplugins.double_six.bots.lines import chance_to_stay_ahead, over_average_rival
from gameplugins.double_six.bots.tile_masks import PIPS_SHIFT, Floats, Ints


class UsualHand(NamedTuple):
    """Rough figures for one hand, in points, from the bots' play against each other."""

    pace: float  # how far it moves the highest total
    spread: float  # of the difference between two sides
    start: float  # what starting it is worth, with the later starts that this tends to win


_ALONE = {
    "penalty": UsualHand(10, 10, 6),
    "collect": UsualHand(11, 24, 12),
    "hands": UsualHand(0.6, 0.95, 0.4),
}
_IN_PAIRS = {
    "penalty": UsualHand(14, 12, 4.5),
    "collect": UsualHand(19, 36, 11),
    "hands": UsualHand(0.6, 1, 0.3),
}
_SPREAD_FROM_START = 0.8  # where the winner starts, each point of that widens the spread
_EDGE = 0.08  # what the bot expects to gain in a hand, as a share of the spread
_EDGE_OVER_GREED = 0.2  # and on top of that
_A_POINT = 1e-4  # keeps it playing well in a match that is as good as decided


def chance_of_match(view: View, held: Ints, notes: RegionalNotes | None = None) -> Floats:
    """For each finished deal, about the chance of winning the match."""
    options, sides = DominoOptions.parse(view["options"]), view["sides"]
    mine = view["seat"] % sides
    standing, wins, to_come = _after_the_hand(options, view, held, notes)
    _pace, spread, start = usual_hand(options)
    doubt = spread * np.sqrt(to_come) + 0.1
    chance, margin = np.ones(len(to_come)), np.zeros(len(to_come))
    for rival in set(range(sides)) - {mine}:
        lead = standing[mine] - standing[rival]
        edge = spread * (_EDGE + _EDGE_OVER_GREED * greed(view["habits"][rival]))
        next_start = start * (wins[mine] - wins[rival]) * (to_come > 0)
        expected = lead + edge * to_come + next_start
        chance *= chance_to_stay_ahead(expected, doubt)
        margin += lead
    return chance + _A_POINT * margin


def lead_gained(view: View, held: Ints, notes: RegionalNotes | None = None) -> Floats:
    """For each finished deal, the points that the viewer's side gains on its average rival."""
    gained: Floats = leads_gained(view, held, notes)[view["seat"] % view["sides"]]
    return gained


def leads_gained(view: View, held: Ints, notes: RegionalNotes | None) -> Floats:
    """A row for each side. The next start counts as points, and so does winning the match."""
    options = DominoOptions.parse(view["options"])
    standing, wins, to_come = _after_the_hand(options, view, held, notes)
    before = _sign(options) * np.array([view["totals"], view.get("bonus", [0] * len(wins))]).sum(0)
    _pace, spread, start = usual_hand(options)
    match_won = spread * (standing == standing.max(axis=0))
    gained = standing - before[:, None] + np.where(to_come, start * wins, match_won)
    return over_average_rival(gained)


def usual_hand(options: DominoOptions) -> UsualHand:
    pace, spread, start = (_IN_PAIRS if options.partners else _ALONE)[options.scoring]
    if options.next_starter == "rotate":
        return UsualHand(pace, spread, 0)
    return UsualHand(pace, spread + _SPREAD_FROM_START * start, start)


def _sign(options: DominoOptions) -> int:
    return -1 if options.scoring == "penalty" else 1


def _after_the_hand(
    options: DominoOptions, view: View, held: Ints, notes: RegionalNotes | None
) -> tuple[Ints, Ints, Floats]:
    """Each side's total so that more is better, 1 for the hand's winner, and the hands to come."""
    pips = (held >> PIPS_SHIFT).reshape(-1, view["sides"], held.shape[1]).sum(axis=0)
    wins = _hand_winners(options, pips, held, notes)
    totals = _totals(options, np.array(view["totals"])[:, None], pips, wins)
    if notes:
        totals += notes.bonus
    return _sign(options) * totals, wins, _hands_to_come(options, view["hand"], totals.max(axis=0))


def _hand_winners(
    options: DominoOptions, pips: Ints, held: Ints, notes: RegionalNotes | None
) -> Ints:
    """1 for the side that wins each deal outright. An empty hand beats one that holds 0-0."""
    by_side = held.reshape(-1, *pips.shape)
    has_tiles = (by_side != 0).all(axis=0)
    rank = 2 * pips + (has_tiles & (pips == 0))
    if options.lightest_player_wins:
        rank = np.where(has_tiles.all(axis=0), (by_side >> PIPS_SHIFT).min(axis=0), rank)
    if notes and options.hand_winner == "out":
        stayed_in = np.arange(len(pips))[:, None] != notes.first_out % len(pips)
        rank = np.where(notes.first_out == NOBODY, rank, stayed_in)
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
    short, pace = options.goal - highest, usual_hand(options).pace
    hands = np.where(short > 0, np.maximum(short / pace + 0.5, 1), 0)
    if options.max_hands:
        hands = np.minimum(hands, max(options.max_hands - played, 0))
    return hands
