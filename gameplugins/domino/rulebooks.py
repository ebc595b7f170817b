"""The usual ways to play, and any options in the words of a notice board."""

from gameplugins.contract import N_, RuleBook, _, ngettext
from gameplugins.domino.options import DominoOptions

RULE_BOOKS = (
    RuleBook("penalty-100", N_("Domino: penalty points to 100")),
    RuleBook("penalty-200", N_("Domino: penalty points to 200"), {"target": 200}),
    RuleBook("collect-121", N_("Domino: collect to 121"), {"scoring": "collect"}),
)


def rules_in_words(options: DominoOptions) -> dict[str, str]:
    rules = {
        "sides": _sides(options),
        "tiles": _tiles(options),
        "opening": _opening(options),
        "next starter": _("After that, the winner of a hand starts the next."),
        "hand ends": _hand_ends(options),
        "hand winner": _("The side with the fewest pips left wins the hand."),
        "scoring": _scoring(options),
        "target": _target(options),
        "most hands": _most_hands(options),
    }
    return {subject: sentence for subject, sentence in rules.items() if sentence}


def _sides(options: DominoOptions) -> str:
    if options.partners:
        return _("Two pairs play each other. Partners sit opposite, and add their pips.")
    return _("Everyone plays for themselves.")


def _tiles(options: DominoOptions) -> str:
    if options.hand_size is None and not options.partners:
        return _("Two players take 7 tiles each, and three or four take 5. Nobody draws more.")
    tiles = options.tiles_each(4)
    return ngettext(
        "Each player takes %(n)s tile. Nobody draws more.",
        "Each player takes %(n)s tiles. Nobody draws more.",
        tiles,
    ) % {"n": tiles}


def _opening(options: DominoOptions) -> str:
    return {
        "die": _("The highest throw of a die starts the first hand, with any tile."),
        "draw": _(
            "Everyone draws a tile and puts it back. The highest double, or else the most pips, "
            "starts the first hand."
        ),
        "draw_and_lay": _(
            "Everyone draws a tile and keeps it. The highest double, or else the most pips, "
            "opens the first hand."
        ),
    }[str(options.opening)]


def _hand_ends(options: DominoOptions) -> str:
    if options.hand_ends == "blocked":
        return _("A hand ends only when nobody can lay, so the others play on after one goes out.")
    return _("A hand ends when a player lays their last tile, or when nobody can lay.")


def _scoring(options: DominoOptions) -> str:
    if options.scoring == "penalty":
        return _("After each hand, every side adds its own pips as penalty points.")
    if options.collect_from == "opponents":
        return _("The winner of a hand scores the opponents' pips. A tied hand scores nothing.")
    return _(
        "The winner of a hand scores all the pips that are left, its own too. "
        "A tied hand scores nothing."
    )


def _target(options: DominoOptions) -> str:
    if options.scoring == "penalty":
        text = _("The match ends when a side reaches %(target)s, and the lowest total wins.")
    else:
        text = _("The first side to reach %(target)s wins the match.")
    return text % {"target": options.goal}


def _most_hands(options: DominoOptions) -> str:
    if (most := options.max_hands) is None:
        return ""
    return ngettext(
        "A match has at most %(n)s hand, after which the totals decide.",
        "A match has at most %(n)s hands, after which the totals decide.",
        most,
    ) % {"n": most}
