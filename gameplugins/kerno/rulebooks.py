"""The options in the words of a notice board."""

from gameplugins.contract import _, ngettext
from gameplugins.kerno.options import BONUS, HAND_SIZE, STARTING_CHIPS, KernoOptions


def rules_in_words(options: KernoOptions, *, online: bool) -> dict[str, str]:
    cards = options.cards_to_end
    rules = {
        "start": _("Everyone starts with %(chips)s chips and %(cards)s cards.")
        % {"chips": STARTING_CHIPS, "cards": HAND_SIZE},
        "chips": _("Everyone's chips are secret.")
        if options.secret_chips
        else _("Everyone may see how many chips the others have."),
        "stealing": _("Instead of claiming, the buyer may take a card that another player laid.")
        if options.steal
        else _("A card that has been laid can't be stolen."),
        "overbid": _("Whoever bids more than they have pays the rest with laid cards.")
        if options.overbid == "cards" or not online
        else _("Nobody can bid more than they have."),
        "end": ngettext(
            "The first to lay %(n)s card ends the game, and gets %(bonus)s extra points.",
            "The first to lay %(n)s cards ends the game, and gets %(bonus)s extra points.",
            cards,
        )
        % {"n": cards, "bonus": BONUS},
        "winner": _(
            "The highest sum of card points and chips wins. The best single card settles a tie."
        ),
    }
    if online and options.deck:
        rules["deck"] = _("The club plays with its own deck of %(n)s cards.") % {
            "n": len(options.points)
        }
    return rules
