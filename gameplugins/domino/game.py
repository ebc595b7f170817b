"""Domino as the host sees it: its description, and the checks on what a scorer types."""

import math
from collections.abc import Iterable, Sequence

from gameplugins.contract import N_, Direction, Doubt, Game, InvalidInput, Score, _, ngettext
from gameplugins.domino.options import MOST_SEATS, DominoHand, DominoOptions
from gameplugins.domino.play import DominoPlay
from gameplugins.domino.rulebooks import RULE_BOOKS, rules_in_words
from gameplugins.domino.scoring import hand_points, reached_the_end
from gameplugins.double_six.tiles import ALL_PIPS, TILES, most_pips

MINUTES_A_HAND = 3
# Roughly what one hand adds to the total that ends the match.
_PACE_ALONE = 8
_PACE_IN_PAIRS = 12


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
        "and the first side to reach the target wins."
    )
    credits = N_("A traditional game, played here as a Dutch rule leaflet gives it.")
    players = range(2, MOST_SEATS + 1)
    options_type = DominoOptions
    hand_type = DominoHand
    play = DominoPlay()
    rule_books = RULE_BOOKS

    def score_hand(self, options: DominoOptions, hand: DominoHand) -> Sequence[Score]:
        if sum(hand.pips) > ALL_PIPS:
            raise InvalidInput(
                _("That makes %(sum)s pips, and the whole set has only %(all)s.")
                % {"sum": sum(hand.pips), "all": ALL_PIPS},
                "pips",
            )
        if hand.went_out is not None and hand.pips[hand.went_out] and not options.partners:
            raise InvalidInput(_("A player who went out has no pips left."), "went_out")
        return hand_points(options, hand.pips, hand.went_out)

    def direction(self, options: DominoOptions) -> Direction:
        return Direction.LOWEST if options.scoring == "penalty" else Direction.HIGHEST

    def sides(self, options: DominoOptions) -> range:
        if options.partners:
            return range(2, 3)
        most = max(n for n in self.players if n * options.tiles_each(n) <= len(TILES))
        return range(2, most + 1)

    def seats_per_side(self, options: DominoOptions) -> int:
        return 2 if options.partners else 1

    def target(self, options: DominoOptions) -> int:
        return options.goal

    def is_over(self, options: DominoOptions, totals: Sequence[Score], hands_played: int) -> bool:
        return reached_the_end(options, totals, hands_played)

    def doubts(self, options: DominoOptions, hand: DominoHand) -> Iterable[Doubt]:
        tiles = self._tiles_a_side(options, len(hand.pips))
        most = most_pips(tiles)
        for side, pips in enumerate(hand.pips):
            if pips > most:
                message = ngettext(
                    "%(tiles)s tile holds at most %(most)s pips. Is %(pips)s right?",
                    "%(tiles)s tiles hold at most %(most)s pips. Is %(pips)s right?",
                    tiles,
                )
                yield Doubt(side, message % {"tiles": tiles, "most": most, "pips": pips})
        undecided = hand.went_out is None and hand.pips.count(0) > 1 and any(hand.pips)
        if undecided and options.scoring == "collect":
            message = _("Two sides show 0. Say which went out first, or the hand scores nothing.")
            yield Doubt(hand.pips.index(0), message)

    def check_totals(
        self, options: DominoOptions, totals: Sequence[Score], *, stopped: bool
    ) -> None:
        most = options.goal - 1 + ALL_PIPS
        for side, total in enumerate(totals):
            if total < 0 or total.denominator != 1:
                raise InvalidInput(_("Enter a whole number, 0 or more."), side)
            if total > most:
                message = _("A match to %(target)s can't end above %(most)s.")
                raise InvalidInput(message % {"target": options.goal, "most": most}, side)
        if options.scoring == "collect" and sum(total >= options.goal for total in totals) > 1:
            message = _("Only one side can reach %(target)s, as that ends the match.")
            raise InvalidInput(message % {"target": options.goal})
        if options.max_hands is None:
            super().check_totals(options, totals, stopped=stopped)

    def minutes(self, options: DominoOptions, sides: int) -> int:
        hands = math.ceil(options.goal / (_PACE_IN_PAIRS if options.partners else _PACE_ALONE))
        return MINUTES_A_HAND * min(hands, options.max_hands or hands)

    def rules_in_words(self, options: DominoOptions, *, online: bool) -> dict[str, str]:
        return rules_in_words(options)

    def summary(self, options: DominoOptions) -> str:
        if options.scoring == "penalty":
            parts = [_("penalty points to %(target)s") % {"target": options.goal}]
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
        return ", ".join(parts)

    def _tiles_a_side(self, options: DominoOptions, sides: int) -> int:
        each = self.seats_per_side(options)
        return each * options.tiles_each(each * sides)
