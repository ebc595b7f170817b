"""The options in the words of a notice board."""

from gameplugins.contract import _, ngettext
from gameplugins.double_six.tiles import MOST_SEATS
from gameplugins.fives_and_threes.options import FivesOptions


def rules_in_words(options: FivesOptions) -> dict[str, str]:
    return {
        "sides": _("Two pairs play each other. Partners sit opposite.")
        if options.partners
        else _("Everyone plays for themselves."),
        "tiles": _tiles(options),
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


def _tiles(options: FivesOptions) -> str:
    if options.hand_size is None and not options.partners:
        return _("Two players take 7 tiles each, and three or four take 5. Nobody draws more.")
    tiles = options.tiles_each(MOST_SEATS)
    return ngettext(
        "Each player takes %(n)s tile. Nobody draws more.",
        "Each player takes %(n)s tiles. Nobody draws more.",
        tiles,
    ) % {"n": tiles}
