"""Fives and threes as the host sees it: its description, and the checks on what is typed."""

import math
from collections.abc import Iterable, Sequence

from gameplugins.contract import N_, Doubt, Game, InvalidInput, Score, _, ngettext
from gameplugins.double_six.tiles import MOST_SEATS
from gameplugins.fives_and_threes.options import FivesHand, FivesOptions
from gameplugins.fives_and_threes.play import FivesPlay
from gameplugins.fives_and_threes.rulebooks import LEAGUE_BOOKS, rules_in_words
from gameplugins.fives_and_threes.scoring import MOST_FOR_A_TILE

MINUTES_A_HAND = 3
_POINTS_A_TILE = 1.4  # roughly, for each tile dealt to the winner


class FivesAndThrees(Game[FivesOptions, FivesHand]):
    key = "fives-and-threes"
    version = 1
    name = N_("Fives and threes")
    rules = N_(
        "There are 28 dominoes, from 0-0 to 6-6. Usually two players take 7 each, and three or "
        "four take 5 each. Nobody draws from the rest. The first starter is drawn by lot, and the "
        "start then passes clockwise. Any tile may open. If you can lay you must; if you can't, "
        "you knock."
        "\n\n"
        "After each tile, add the two open ends. A double at an end counts both its halves, and "
        "the opening tile counts its own pips. You score a point for each time that 3 goes exactly "
        "into that total, and a point for each time that 5 does. So 9 scores 3, 10 scores 2, and "
        "15 scores 8."
        "\n\n"
        "A hand ends when a player, or both of a pair, have no tiles left, or when nobody can lay. "
        "Going out usually scores one more point."
        "\n\n"
        "The first side to reach the target exactly wins at once. A score that would pass it is "
        "ignored, and the point for going out counts as part of the last tile's score."
    )
    credits = N_("A traditional game, played here as British pub leagues do.")
    players = range(2, MOST_SEATS + 1)
    league_books = LEAGUE_BOOKS
    options_type = FivesOptions
    hand_type = FivesHand
    reports_places = True
    play = FivesPlay()

    def score_hand(self, options: FivesOptions, hand: FivesHand) -> Sequence[Score]:
        return hand.points

    def totals_after(
        self, options: FivesOptions, totals: Sequence[Score], hand: FivesHand
    ) -> Sequence[Score]:
        after = super().totals_after(options, totals, hand)
        try:
            _check_finish(options, after)
        except InvalidInput as invalid:
            raise invalid.inside("points") from None
        return after

    def sides(self, options: FivesOptions) -> range:
        return options.sides

    def seats_per_side(self, options: FivesOptions) -> int:
        return options.seats_per_side

    def target(self, options: FivesOptions) -> int:
        return options.target

    def doubts(self, options: FivesOptions, hand: FivesHand) -> Iterable[Doubt]:
        most = MOST_FOR_A_TILE * options.tiles_a_side(len(hand.points)) + 1
        message = _("One hand can't score more than %(most)s. Is %(points)s right?")
        for side, points in enumerate(hand.points):
            if points > most:
                yield Doubt(side, message % {"most": most, "points": points})

    def check_totals(
        self, options: FivesOptions, totals: Sequence[Score], *, stopped: bool
    ) -> None:
        for side, total in enumerate(totals):
            if total < 0 or total.denominator != 1:
                raise InvalidInput(_("Enter a whole number, 0 or more."), side)
        _check_finish(options, totals)
        super().check_totals(options, totals, stopped=stopped)

    def minutes(self, options: FivesOptions, sides: int) -> int:
        pace = _POINTS_A_TILE * options.tiles_a_side(sides)
        return MINUTES_A_HAND * (math.ceil(options.target / pace) + 1)

    def rules_in_words(self, options: FivesOptions, *, online: bool) -> dict[str, str]:
        return rules_in_words(options)

    def summary(self, options: FivesOptions) -> str:
        parts = [_("to exactly %(target)s") % {"target": options.target}]
        if options.partners:
            parts.append(_("in pairs"))
        if size := options.hand_size:
            parts.append(ngettext("%(n)s tile each", "%(n)s tiles each", size) % {"n": size})
        if not options.last_tile_point:
            parts.append(_("no point for going out"))
        return ", ".join(parts)


def _check_finish(options: FivesOptions, totals: Sequence[Score]) -> None:
    target = {"target": options.target}
    for side, total in enumerate(totals):
        if total > options.target:
            message = _("Nobody can go past %(target)s. A score that would is not pegged.")
            raise InvalidInput(message % target, side)
    if list(totals).count(options.target) > 1:
        raise InvalidInput(
            _("Only one side can reach %(target)s, as that ends the match.") % target
        )
