"""The options in the words of a notice board."""

from gameplugins.contract import _
from gameplugins.double_six.words import table_rules
from gameplugins.fives_and_threes.options import FivesOptions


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
