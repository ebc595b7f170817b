"""Domino as the host sees it."""

import math
from collections.abc import Iterable, Sequence

from gameplugins.contract import N_, Direction, Doubt, Game, Hand, Score, _, ngettext
from gameplugins.domino import checks
from gameplugins.domino.hands import DominoHand, hand_asked
from gameplugins.domino.options import DominoOptions
from gameplugins.domino.play import DominoPlay
from gameplugins.domino.rulebooks import LEAGUE_BOOKS, RULE_BOOKS, rules_in_words
from gameplugins.domino.scoring import hand_points, reached_the_end, totals_after
from gameplugins.double_six.tiles import MOST_SEATS

MINUTES_A_HAND = 3
# Roughly what one hand adds to the total that ends the match.
_PACE_ALONE = 8
_PACE_IN_PAIRS = 12
_HANDS_FOR_ONE_IN_A_ROW = 5


class Domino(Game[DominoOptions, DominoHand]):
    key = "domino"
    version = 1
    name = N_("Domino")
    rules = N_(
        "There are 28 tiles, from 0-0 to 6-6. Two players take 7 each; three or four take 5 each. "
        "The rest stay face down and are never drawn."
        "\n\n"
        "The starter lays any tile, and play goes clockwise. Each tile must match one of the two "
        "open ends. If you can lay you must; if you can't, you pass."
        "\n\n"
        "A hand ends when a player lays their last tile, or when nobody can lay. The side with "
        "the fewest pips left wins the hand and starts the next."
        "\n\n"
        "With penalty points, every side adds its own pips. When a side reaches the target, the "
        "lowest total wins. When collecting, the winner of a hand adds all the pips that are left, "
        "and the first side to reach the target wins. When counting hands, the winner of a "
        "hand adds one point."
        "\n\n"
        "Those are the usual rules, and the options of a match may change them. In Spain, Latin "
        "America and the Caribbean, for instance, play goes anticlockwise and the side that goes "
        "out wins the hand."
    )
    credits = N_("A traditional game. Its usual rules here follow a Dutch rule leaflet.")
    players = range(2, MOST_SEATS + 1)
    options_type = DominoOptions
    hand_type = DominoHand
    play = DominoPlay()
    rule_books = RULE_BOOKS
    league_books = LEAGUE_BOOKS

    def score_hand(self, options: DominoOptions, hand: DominoHand) -> Sequence[Score]:
        line = checks.checked_line(options, hand)
        # Without pips, a hand doesn't tell how many sides there are. `totals_after` knows.
        return hand_points(options, line, len(line.pips) or options.sides[-1])

    def totals_after(
        self, options: DominoOptions, totals: Sequence[Score], hand: DominoHand
    ) -> Sequence[Score]:
        return totals_after(options, totals, checks.checked_line(options, hand))

    def hand_asked(self, options: DominoOptions) -> type[Hand]:
        return hand_asked(options)

    def direction(self, options: DominoOptions) -> Direction:
        return Direction.LOWEST if options.scoring == "penalty" else Direction.HIGHEST

    def sides(self, options: DominoOptions) -> range:
        return options.sides

    def seats_per_side(self, options: DominoOptions) -> int:
        return options.seats_per_side

    def target(self, options: DominoOptions) -> int:
        return options.goal

    def is_over(self, options: DominoOptions, totals: Sequence[Score], hands_played: int) -> bool:
        return reached_the_end(options, totals, hands_played)

    def doubts(self, options: DominoOptions, hand: DominoHand) -> Iterable[Doubt]:
        return checks.doubts(options, hand)

    def check_totals(
        self, options: DominoOptions, totals: Sequence[Score], *, stopped: bool
    ) -> None:
        checks.check_totals(options, totals)
        if options.max_hands is None:
            super().check_totals(options, totals, stopped=stopped)

    def minutes(self, options: DominoOptions, sides: int) -> int:
        if options.in_a_row:
            hands = 1 + _HANDS_FOR_ONE_IN_A_ROW * (options.goal - 1)
        elif options.scoring == "hands":
            hands = 1 + math.ceil(0.75 * sides * (options.goal - 1))
        else:
            hands = math.ceil(options.goal / (_PACE_IN_PAIRS if options.partners else _PACE_ALONE))
        return MINUTES_A_HAND * min(hands, options.max_hands or hands)

    def rules_in_words(self, options: DominoOptions, *, online: bool) -> dict[str, str]:
        return rules_in_words(options)

    def summary(self, options: DominoOptions) -> str:
        if options.scoring == "penalty":
            parts = [_("penalty points to %(target)s") % {"target": options.goal}]
        elif options.in_a_row:
            words = ngettext("%(n)s hand in a row", "%(n)s hands in a row", options.goal)
            parts = [words % {"n": options.goal}]
        elif options.scoring == "hands":
            words = ngettext("first to %(n)s hand", "first to %(n)s hands", options.goal)
            parts = [words % {"n": options.goal}]
        elif options.collect_from == "opponents":
            parts = [_("collect the opponents' pips to %(target)s") % {"target": options.goal}]
        else:
            parts = [_("collect to %(target)s") % {"target": options.goal}]
        if options.partners:
            parts.append(_("in pairs"))
        if size := options.hand_size:
            parts.append(ngettext("%(n)s tile each", "%(n)s tiles each", size) % {"n": size})
        if most := options.max_hands:
            parts.append(ngettext("at most %(n)s hand", "at most %(n)s hands", most) % {"n": most})
        if options.hand_ends == "blocked":
            parts.append(_("played until blocked"))
        if options.hand_winner == "out":
            parts.append(_("going out wins"))
        if options.has_bonuses:
            parts.append(_("with bonuses"))
        if options.anticlockwise:
            parts.append(_("anticlockwise"))
        return ", ".join(parts)
