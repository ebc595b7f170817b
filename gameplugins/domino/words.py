"""Moves and events in words."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from gameplugins.contract import Event, Move, _, ngettext
from gameplugins.domino.tiles import label

Names = Sequence[str]


def move_in_words(move: Move) -> str:
    wording = {
        None: _("Open with %(tile)s"),
        "left": _("Lay %(tile)s on the left"),
        "right": _("Lay %(tile)s on the right"),
    }
    return wording[move["end"]] % {"tile": label(move["tile"])}


def event_in_words(event: Event, names: Names) -> str:
    return " ".join(_SENTENCES[event["type"]](event, names))


def _throw(event: Event, names: Names) -> Iterable[str]:
    dice = event["dice"]
    for seat, die in zip(event["seats"], dice, strict=True):
        yield _("%(name)s throws a %(die)s.") % {"name": names[seat], "die": die}
    if dice.count(max(dice)) > 1:
        yield _("Those who tied for the highest throw again.")


def _draw(event: Event, names: Names) -> Iterable[str]:
    for name, tile in zip(names, event["tiles"], strict=True):
        yield _("%(name)s draws %(tile)s.") % {"name": name, "tile": label(tile)}
    yield _("Everyone keeps their tile.") if event["kept"] else _("The tiles go back.")


def _deal(event: Event, names: Names) -> Iterable[str]:
    yield _("%(name)s starts hand %(n)s.") % {"name": names[event["starter"]], "n": event["hand"]}


def _lay(event: Event, names: Names) -> Iterable[str]:
    wording = {
        None: _("%(name)s opens with %(tile)s."),
        "left": _("%(name)s lays %(tile)s on the left."),
        "right": _("%(name)s lays %(tile)s on the right."),
    }
    yield wording[event["end"]] % {"name": names[event["seat"]], "tile": label(event["tile"])}


def _pass(event: Event, names: Names) -> Iterable[str]:
    low, high = sorted(event["ends"])
    wording = (
        _("%(name)s has no %(low)s, and passes.")
        if low == high
        else _("%(name)s has no %(low)s or %(high)s, and passes.")
    )
    yield wording % {"name": names[event["seat"]], "low": low, "high": high}


def _hand_end(event: Event, names: Names) -> Iterable[str]:
    sides = side_names(names, len(event["pips"]))
    if event["went_out"] is None:
        yield _("Nobody can lay.")
    else:
        yield _("%(name)s went out.") % {"name": names[event["went_out"]]}
    yield _("Pips left: %(figures)s.") % {"figures": _figures(sides, event["pips"])}
    winner, *tied = event["winners"]
    if tied:
        yield _("Hand %(n)s is a tie.") % {"n": event["hand"]}
        return
    words = {"name": sides[winner], "n": event["hand"], "points": event["points"][winner]}
    if event["points"] == event["pips"]:
        yield _("Hand %(n)s goes to %(name)s.") % words
    else:
        wording = ngettext(
            "Hand %(n)s goes to %(name)s, for %(points)s point.",
            "Hand %(n)s goes to %(name)s, for %(points)s points.",
            words["points"],
        )
        yield wording % words


def _match_end(event: Event, names: Names) -> Iterable[str]:
    sides = side_names(names, len(event["totals"]))
    winners = [sides[side] for side in event["winners"]]
    wording = (
        _("The match goes to %(names)s.")
        if len(winners) == 1
        else _("First place is shared: %(names)s.")
    )
    yield wording % {"names": ", ".join(winners)}
    yield _("Totals: %(figures)s.") % {"figures": _figures(sides, event["totals"])}


def side_names(names: Names, sides: int) -> list[str]:
    return [" & ".join(names[side::sides]) for side in range(sides)]


def _figures(sides: Names, figures: Sequence[int]) -> str:
    return ", ".join(f"{name} {figure}" for name, figure in zip(sides, figures, strict=True))


_SENTENCES: Mapping[str, Callable[[Event, Names], Iterable[str]]] = {
    "throw": _throw,
    "draw": _draw,
    "deal": _deal,
    "lay": _lay,
    "pass": _pass,
    "hand_end": _hand_end,
    "match_end": _match_end,
}
