"""The game, and how a game at a real table is scored."""

from collections.abc import Iterable, Sequence

from gameplugins.contract import N_, Doubt, Game, InvalidInput, Score, _, ngettext
from gameplugins.kerno.options import (
    BONUS,
    HAND_SIZE,
    MIDDLE_SIZE,
    STARTING_CHIPS,
    KernoHand,
    KernoOptions,
)
from gameplugins.kerno.play import KernoPlay
from gameplugins.kerno.rulebooks import rules_in_words


class Kerno(Game[KernoOptions, KernoHand]):
    key = "kerno"
    version = 1
    name = N_("Kerno")
    rules = N_(
        "Everyone has 20 chips and five secret cards, and eight more cards lie in the middle. "
        "Each card shows some dice and is worth points.\n\n"
        "The start player throws six dice, and the throw is auctioned. From their left, each "
        "player raises or passes for the rest of the turn. The start player may also call "
        "“Kerno!”, which takes over the top bid without raising it. A start player who buys pays "
        "the bank; anyone else pays the start player.\n\n"
        "The buyer may rethrow any of the dice twice, for a chip each time, and then lays any "
        "cards from their hand or the middle that the throw shows. Each die serves one card. The "
        "cards are refilled, and the next player starts.\n\n"
        "Whoever lays their fifth card ends the game and gets 5 extra points. Add the points on "
        "your laid cards to your chips: the highest sum wins, and the best single card settles "
        "a tie."
    )
    credits = N_(
        "Kerno is © 2014 Eelco Smit and Bas Rozema (Mittwoch games), published under CC BY-NC-ND "
        "4.0, which forbids commercial use and passing on modified versions. This plugin is "
        "unofficial and independent. Its wording and its deck are Clubnight's own."
    )
    players = range(2, 7)
    options_type = KernoOptions
    hand_type = KernoHand
    play = KernoPlay()

    def sides(self, options: KernoOptions) -> range:
        """As many as the deck can deal to."""
        most = (len(options.points) - MIDDLE_SIZE) // HAND_SIZE
        return range(self.players.start, min(self.players.stop, most + 1))

    def score_hand(self, options: KernoOptions, hand: KernoHand) -> Sequence[Score]:
        _check_cards(hand)
        _check_chips(hand)
        return [
            points + chips + (BONUS if side == hand.ended_by else 0)
            for side, (points, chips) in enumerate(zip(hand.card_points, hand.chips, strict=True))
        ]

    def tiebreak(self, options: KernoOptions, hands: Sequence[KernoHand], side: int) -> Score:
        return max((hand.highest_card[side] for hand in hands), default=0)

    def tiebreak_name(self, options: KernoOptions) -> str:
        return _("Highest card")

    def check_tiebreak(self, options: KernoOptions, total: Score, figure: Score) -> None:
        if figure < 0 or figure.denominator != 1:
            raise InvalidInput(_("Enter a whole number, 0 or more."))
        if figure > total:
            raise InvalidInput(_("One card can't be worth more than this player's total."))

    def total_in_words(self, options: KernoOptions) -> str:
        return _("Card points + chips, and %(n)s more for the last card") % {"n": BONUS}

    def doubts(self, options: KernoOptions, hand: KernoHand) -> Iterable[Doubt]:
        side = hand.ended_by
        if side is None:
            return
        if hand.card_points[side] < hand.highest_card[side] + options.cards_to_end - 1:
            message = _("These card points are too few for the %(n)s cards that end the game.")
            yield Doubt(side, message % {"n": options.cards_to_end})

    def check_totals(
        self, options: KernoOptions, totals: Sequence[Score], *, stopped: bool
    ) -> None:
        for side, total in enumerate(totals):
            if total < 0 or total.denominator != 1:
                raise InvalidInput(_("Enter a whole number, 0 or more."), side)

    def minutes(self, options: KernoOptions, sides: int) -> int:
        """Each extra player adds a few turns, and makes every auction longer."""
        turns = options.cards_to_end * (1.2 + sides / 4)
        return 3 + round(turns * (1 + sides / 5))

    def summary(self, options: KernoOptions) -> str:
        count = options.cards_to_end
        parts = [ngettext("to %(n)s card", "to %(n)s cards", count) % {"n": count}]
        variants = [
            (options.steal, _("stealing")),
            (options.secret_chips, _("secret chips")),
            (options.overbid == "cards", _("overbids paid in cards")),
            (bool(options.deck), _("another deck")),
        ]
        return ", ".join(parts + [words for chosen, words in variants if chosen])

    def rules_in_words(self, options: KernoOptions, *, online: bool) -> dict[str, str]:
        return rules_in_words(options, online=online)


def _check_cards(hand: KernoHand) -> None:
    for side, (points, highest) in enumerate(zip(hand.card_points, hand.highest_card, strict=True)):
        if highest > points:
            message = _("One card can't be worth more than all of this player's cards together.")
            raise InvalidInput(message, "highest_card", side)
        if points and not highest:
            message = _("This player has card points, so enter their highest card.")
            raise InvalidInput(message, "highest_card", side)
        if side == hand.ended_by and not points:
            raise InvalidInput(_("This player laid no cards, so didn't end the game."), "ended_by")


def _check_chips(hand: KernoHand) -> None:
    """The bank never pays out."""
    dealt = STARTING_CHIPS * len(hand.chips)
    if sum(hand.chips) > dealt:
        message = _("These add up to %(sum)s chips, but the game starts with %(dealt)s.")
        raise InvalidInput(message % {"sum": sum(hand.chips), "dealt": dealt}, "chips")
