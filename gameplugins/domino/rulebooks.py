"""The usual ways to play, and any options in the words of a notice board."""

from gameplugins.contract import N_, RuleBook, _, ngettext
from gameplugins.domino.options import DominoOptions
from gameplugins.double_six.words import table_rules

_ALL_DEALT = {
    "partners": True,
    "hand_size": 7,
    "hand_winner": "out",
    "opening": "double_six",
    "anticlockwise": True,
}
_TO_200 = _ALL_DEALT | {"scoring": "collect", "target": 200}

RULE_BOOKS = (
    RuleBook("penalty-100", N_("Domino: penalty to 100")),
    RuleBook("penalty-200", N_("Domino: penalty to 200"), {"target": 200}),
    RuleBook("collect-121", N_("Domino: collect to 121"), {"scoring": "collect"}),
    RuleBook("spanish", N_("Domino: Spanish and Latin"), _TO_200 | {"next_starter": "rotate"}),
    RuleBook(
        "dominican", N_("Domino: Dominican"), _TO_200 | {"capicua_bonus": 25, "pass_bonus": 25}
    ),
    RuleBook(
        "six-love",
        N_("Domino: Jamaican six-love"),
        _ALL_DEALT
        | {"scoring": "hands", "target": 6, "in_a_row": True, "blocked_winner": "player"},
    ),
)

_HOME_AND_AWAY = {"cycles": 2, "result_points": {"win": 2, "draw": 1, "loss": 0}}
_THREE_TABLES = _HOME_AND_AWAY | {
    "card": [{"name": N_("Table"), "players": 2, "count": 3, "best_of": 3, "most_per_player": 1}],
    "forfeit_score": [3, 0],
}
_MIXED_CARD = _HOME_AND_AWAY | {
    "card": [
        {"name": N_("Block"), "count": 4},
        {"name": N_("Fives and threes"), "count": 4, "game": "fives-and-threes"},
    ],
    "squad_limit": 12,
    "forfeit_score": [6, 0],
}

LEAGUE_BOOKS = (
    RuleBook(
        "three-tables",
        N_("Domino: three tables of pairs, each best of three"),
        {"partners": True, "scoring": "hands", "target": 5},
        [{"format": "round_robin", "settings": _THREE_TABLES}],
    ),
    RuleBook(
        "northallerton",
        N_("Domino: block with fives and threes, as in Northallerton"),
        stages=[{"format": "round_robin", "settings": _MIXED_CARD}],
    ),
)


def rules_in_words(options: DominoOptions) -> dict[str, str]:
    rules = {
        **table_rules(options),
        "direction": _direction(options),
        "opening": _opening(options),
        "next starter": _next_starter(options),
        "hand ends": _hand_ends(options),
        "going out": _going_out(options),
        "blocked": _blocked(options),
        "scoring": _scoring(options),
        **_bonuses(options),
        "run": _run(options),
        "target": _target(options),
        "most hands": _most_hands(options),
    }
    return {subject: sentence for subject, sentence in rules.items() if sentence}


def _direction(options: DominoOptions) -> str:
    return _("Play goes anticlockwise.") if options.anticlockwise else _("Play goes clockwise.")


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
        "double_six": _("Whoever holds 6-6 opens the first hand with it."),
    }[str(options.opening)]


def _next_starter(options: DominoOptions) -> str:
    if options.next_starter == "rotate":
        return _("After that, the start passes to the next player with each hand.")
    return _("After that, the winner of a hand starts the next.")


def _hand_ends(options: DominoOptions) -> str:
    if options.hand_ends == "blocked":
        return _("A hand ends only when nobody can lay, so the others play on after one goes out.")
    return _("A hand ends when a player lays their last tile, or when nobody can lay.")


def _going_out(options: DominoOptions) -> str:
    if not options.partners:
        return _("The first player to go out wins the hand.")
    if options.hand_winner == "out":
        return _("The pair that goes out first wins the hand, whatever the partner still holds.")
    return _("When a player goes out, the pair with the fewest pips left wins the hand.")


def _blocked(options: DominoOptions) -> str:
    if options.lightest_player_wins:
        text = _(
            "If nobody goes out, the player with the fewest pips wins the hand for their pair."
        )
    else:
        text = _("If nobody goes out, the side with the fewest pips wins the hand.")
    tie = _("A tie scores nothing.")
    return text if options.scoring == "penalty" else f"{text} {tie}"


def _scoring(options: DominoOptions) -> str:
    if options.scoring == "penalty":
        return _("After each hand, every side adds its own pips as penalty points.")
    if options.scoring == "hands":
        return _("The winner of a hand scores 1 point.")
    if options.collect_from == "opponents":
        return _("The winner of a hand scores the opponents' pips.")
    return _("The winner of a hand scores all the pips that are left, its own too.")


def _bonuses(options: DominoOptions) -> dict[str, str]:
    capicua = _("Going out with a tile that fits both ends, and is no double, earns %(n)s extra.")
    passes = _("A tile after which all the others pass, and you lay again, earns %(n)s extra.")
    offered = {"capicúa": (capicua, options.capicua_bonus), "passes": (passes, options.pass_bonus)}
    return {subject: text % {"n": points} for subject, (text, points) in offered.items() if points}


def _run(options: DominoOptions) -> str:
    if not options.in_a_row:
        return ""
    return _("When the side on 0 wins a hand while the other has points, both go back to 0.")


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
