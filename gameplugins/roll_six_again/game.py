"""The two games, and how a game at a real table is scored."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from gameplugins.contract import N_, Doubt, Game, InvalidInput, Score, _
from gameplugins.roll_six_again.match_your_five import MatchYourFive
from gameplugins.roll_six_again.odds import DICE
from gameplugins.roll_six_again.options import BoxOptions, MatchOptions, Points, PushOptions
from gameplugins.roll_six_again.push_your_luck import PushYourLuck
from gameplugins.roll_six_again.rulebooks import match_in_words, push_in_words

OptionsT = TypeVar("OptionsT", bound=BoxOptions)


class BoxGame(Game[OptionsT, Points]):
    version = 1
    players = range(2, 7)
    hand_type = Points

    def score_hand(self, options: OptionsT, hand: Points) -> Sequence[Score]:
        try:
            self.check_totals(options, hand.points, stopped=False)
        except InvalidInput as invalid:
            raise invalid.inside("points") from None
        return hand.points

    def check_totals(self, options: OptionsT, totals: Sequence[Score], *, stopped: bool) -> None:
        for side, total in enumerate(totals):
            if total < 0 or total.denominator != 1:
                raise InvalidInput(_("Enter a whole number, 0 or more."), side)
        if sum(totals) > sum(options.cards):
            raise InvalidInput(
                _("These add up to %(sum)s, but the whole deck is worth %(deck)s.")
                % {"sum": sum(totals), "deck": sum(options.cards)}
            )

    def summary(self, options: OptionsT) -> str:
        box = _("%(cards)s cards, %(seconds)s-second timer")
        return box % {"cards": sum(options.counts), "seconds": options.timer}


def _minutes(turns: float, options: BoxOptions) -> int:
    """Allows a quarter of a minute a turn for the cards, and two minutes to deal and count."""
    return 2 + round(turns * (options.timer + 15) / 60)


class RollSixAgain1(BoxGame[PushOptions]):
    key = "roll-six-again-1"
    name = N_("Roll Six Again 1")
    rules = N_(
        "Throw all five dice as often as you like while the sand timer runs. Your last throw "
        "counts. If it has no six, your turn is over.\n\n"
        "Turn up one card for each six. With five sixes, bank them. Otherwise you must turn up "
        "one more. If none of your dice shows its value, all of this turn's cards go under the "
        "pile. Sixes are not wild.\n\n"
        "After a match, bank this turn's cards, or risk them on another card, as often as you "
        "dare.\n\n"
        "The game ends when fewer than five cards are left before a turn. The highest sum of "
        "banked cards wins."
    )
    options_type = PushOptions
    play = PushYourLuck()

    def minutes(self, options: PushOptions, sides: int) -> int:
        return _minutes(sum(options.counts) / 2, options)

    def summary(self, options: PushOptions) -> str:
        box = super().summary(options)
        return _("%(box)s, lost cards reshuffled") % {"box": box} if options.reshuffle else box

    def rules_in_words(self, options: PushOptions, *, online: bool) -> dict[str, str]:
        return push_in_words(options, online=online)


class RollSixAgain2(BoxGame[MatchOptions]):
    key = "roll-six-again-2"
    name = N_("Roll Six Again 2")
    rules = N_(
        "Everyone has five cards, face up. On your turn, either throw or swap.\n\n"
        "Throw all five dice as often as you like while the sand timer runs, until they match "
        "your cards, one die to a card. A six stands for any value. If they match, bank the five "
        "and turn up five new ones.\n\n"
        "To swap, take two cards from the pile and put any two of your seven under it.\n\n"
        "The game ends when the pile can't supply five more cards. The highest sum of banked "
        "cards wins; cards still face up don't count."
    )
    options_type = MatchOptions
    play = MatchYourFive()

    def sides(self, options: MatchOptions) -> range:
        """Everyone needs five cards, and the pile five more."""
        return range(self.players.start, min(self.players.stop, sum(options.counts) // DICE))

    def doubts(self, options: MatchOptions, hand: Points) -> Iterable[Doubt]:
        least = sum(options.cards[:DICE])
        message = _("Cards are banked five at a time, which makes at least %(n)s points.")
        for side, points in enumerate(hand.points):
            if 0 < points < least:
                yield Doubt(side, message % {"n": least})

    def minutes(self, options: MatchOptions, sides: int) -> int:
        fives_to_bank = max(1, sum(options.counts) // DICE - sides)
        return _minutes(1.5 * fives_to_bank, options)

    def summary(self, options: MatchOptions) -> str:
        box = super().summary(options)
        return _("%(box)s, equal turns") % {"box": box} if options.finish_round else box

    def rules_in_words(self, options: MatchOptions, *, online: bool) -> dict[str, str]:
        return match_in_words(options, online=online)
