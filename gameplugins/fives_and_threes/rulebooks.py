"""The ways that leagues play, and any options in the words of a notice board."""

from gameplugins.contract import N_, RuleBook, _
from gameplugins.double_six.words import table_rules
from gameplugins.fives_and_threes.options import FivesOptions

_SINGLES = {"name": N_("Singles"), "players": 1, "count": 6, "most_per_player": 1}
_PAIRS = {"name": N_("Pairs"), "players": 2, "count": 3, "most_per_player": 1}
_SOLIHULL = {
    "cycles": 2,
    "card": [_SINGLES, _PAIRS],
    "result_points": {"win": 3, "draw": 1, "loss": 0, "near_loss": 1, "near_margin": 1},
    "forfeit_score": [9, 0],
}
_LEEK = {
    "cycles": 2,
    "card": [
        _SINGLES | {"options": {"hand_size": 9}},
        _PAIRS | {"options": {"target": 121, "hand_size": 6}},
    ],
    "result_points": {"win": 2, "draw": 1, "loss": 0, "per_score": 1},
    "forfeit_score": [5, 4],
}

LEAGUE_BOOKS = (
    RuleBook(
        "solihull",
        N_("Fives and threes: 3 for a win and 1 for losing 4–5, as in Solihull"),
        {"target": 121},
        [{"format": "round_robin", "settings": _SOLIHULL}],
    ),
    RuleBook(
        "leek",
        N_("Fives and threes: 2 for a win and 1 for each game, as in Leek"),
        {"last_tile_point": False},
        [{"format": "round_robin", "settings": _LEEK}],
    ),
)


def rules_in_words(options: FivesOptions) -> dict[str, str]:
    return {
        **table_rules(options),
        "starter": _("The first starter is drawn by lot, and the start then passes clockwise."),
        "ends": _("After each tile, add the two open ends. A double counts both its halves."),
        "scoring": _(
            "You score a point for each time that 3 goes exactly into that total, and a point "
            "for each time that 5 does."
        ),
        "hand ends": _("A hand ends when both of a pair are out, or when nobody can lay.")
        if options.partners
        else _("A hand ends when a player lays their last tile, or when nobody can lay."),
        "going out": _("Going out adds 1 point to the last tile's score.")
        if options.last_tile_point
        else _("There is no point for going out."),
        "target": _(
            "The first side to reach exactly %(target)s wins at once. A score that would pass it "
            "is ignored."
        )
        % {"target": options.target},
    }
