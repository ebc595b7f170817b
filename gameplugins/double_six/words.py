"""The rules, moves and events that every game with these tiles has, in words."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from gameplugins.contract import Event, Move, _, ngettext
from gameplugins.double_six.options import TileOptions
from gameplugins.double_six.tiles import MOST_SEATS, label

Names = Sequence[str]
Sentences = Mapping[str, Callable[[Event, Names], Iterable[str]]]


def table_rules(options: TileOptions) -> dict[str, str]:
    """The first subjects of `Game.rules_in_words`."""
    return {"sides": _sides(options), "tiles": _tiles(options)}


def _sides(options: TileOptions) -> str:
    if options.partners:
        return _("Two pairs play each other. Partners sit opposite.")
    return _("Everyone plays for themselves.")


def _tiles(options: TileOptions) -> str:
    if options.hand_size is None and not options.partners:
        return _("Two players take 7 tiles each, and three or four take 5. Nobody draws more.")
    tiles = options.tiles_each(MOST_SEATS)
    return ngettext(
        "Each player takes %(n)s tile. Nobody draws more.",
        "Each player takes %(n)s tiles. Nobody draws more.",
        tiles,
    ) % {"n": tiles}


def move_in_words(move: Move) -> str:
    wording = {
        None: _("Open with %(tile)s"),
        "left": _("Lay %(tile)s on the left"),
        "right": _("Lay %(tile)s on the right"),
    }
    return wording[move["end"]] % {"tile": label(move["tile"])}


def _deal(event: Event, names: Names) -> Iterable[str]:
    yield _("%(name)s starts hand %(n)s.") % {"name": names[event["starter"]], "n": event["hand"]}


def _lay(event: Event, names: Names) -> Iterable[str]:
    wording = {
        None: _("%(name)s opens with %(tile)s."),
        "left": _("%(name)s lays %(tile)s on the left."),
        "right": _("%(name)s lays %(tile)s on the right."),
    }
    yield wording[event["end"]] % {"name": names[event["seat"]], "tile": label(event["tile"])}


def _match_end(event: Event, names: Names) -> Iterable[str]:
    sides = side_names(names, len(event["totals"]))
    winners = [sides[side] for side in event["winners"]]
    wording = (
        _("The match goes to %(names)s.")
        if len(winners) == 1
        else _("First place is shared: %(names)s.")
    )
    yield wording % {"names": ", ".join(winners)}
    yield _("Totals: %(figures)s.") % {"figures": figures(sides, event["totals"])}


def side_names(names: Names, sides: int) -> list[str]:
    return [" & ".join(names[side::sides]) for side in range(sides)]


def figures(sides: Names, figures: Sequence[int]) -> str:
    """The figure comes first, since a bot's name may end in a number."""
    return ", ".join(
        _("%(figure)s for %(name)s") % {"figure": figure, "name": name}
        for name, figure in zip(sides, figures, strict=True)
    )


SENTENCES: Sentences = {"deal": _deal, "lay": _lay, "match_end": _match_end}
