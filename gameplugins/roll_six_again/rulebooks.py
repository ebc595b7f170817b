"""The options in the words of a notice board."""

from gameplugins.contract import _, ngettext
from gameplugins.roll_six_again.options import BoxOptions, MatchOptions, PushOptions


def push_in_words(options: PushOptions, *, online: bool) -> dict[str, str]:
    return _box_in_words(options, online=online) | {
        "lost cards": _("When cards are lost, they go back and the pile is shuffled.")
        if options.reshuffle
        else _("Cards that are lost go under the pile, which is not shuffled."),
        "end": _("The game ends when fewer than five cards are left before a turn."),
        "winner": _("The highest sum of banked cards wins."),
    }


def match_in_words(options: MatchOptions, *, online: bool) -> dict[str, str]:
    return _box_in_words(options, online=online) | {
        "end": _("When the pile runs out, play goes on until everyone has had as many turns.")
        if options.finish_round
        else _("The game ends when the pile can't supply five more cards."),
        "winner": _("The highest sum of banked cards wins."),
    }


def _box_in_words(options: BoxOptions, *, online: bool) -> dict[str, str]:
    deck = _("The deck has %(cards)s cards. From the ones to the fives, there are %(counts)s.")
    rules = {
        "deck": deck % {"cards": sum(options.counts), "counts": options.deck},
        "timer": ngettext(
            "You may go on throwing for %(n)s second.",
            "You may go on throwing for %(n)s seconds.",
            options.timer,
        )
        % {"n": options.timer},
    }
    if online:
        rules["throws"] = ngettext(
            "That is time for %(n)s throw.",
            "That is time for %(n)s throws at most.",
            options.throws,
        ) % {"n": options.throws}
    return rules
