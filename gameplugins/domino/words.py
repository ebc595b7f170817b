"""Events in words."""

from collections.abc import Iterable, Sequence

from gameplugins.contract import Event, _, ngettext
from gameplugins.double_six.tiles import label
from gameplugins.double_six.words import SENTENCES, Names, Sentences, figures, side_names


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
    yield _("Pips left: %(figures)s.") % {"figures": figures(sides, event["pips"])}
    bonus = event.get("bonus", [0] * len(sides))
    yield _verdict(event, sides, bonus)
    if earners := [side for side, points in enumerate(bonus) if points]:
        earned = figures([sides[side] for side in earners], [bonus[side] for side in earners])
        yield _("Bonus: %(figures)s.") % {"figures": earned}


def _verdict(event: Event, sides: Names, bonus: Sequence[int]) -> str:
    winner, *tied = event["winners"]
    if tied:
        return _("Hand %(n)s is a tie.") % {"n": event["hand"]}
    points = event["points"][winner] - bonus[winner]
    words = {"name": sides[winner], "n": event["hand"], "points": points}
    if min(event["points"]) < 0:
        return _("Hand %(n)s goes to %(name)s, so both sides go back to 0.") % words
    if event["points"] == event["pips"]:
        return _("Hand %(n)s goes to %(name)s.") % words
    wording = ngettext(
        "Hand %(n)s goes to %(name)s, for %(points)s point.",
        "Hand %(n)s goes to %(name)s, for %(points)s points.",
        points,
    )
    return wording % words


def _bonus(event: Event, names: Names) -> Iterable[str]:
    wording = {
        "capicua": _("Capicúa! The last tile fits both ends: a bonus of %(points)s for %(name)s."),
        "pass": _("All the others pass: a bonus of %(points)s for %(name)s."),
    }
    yield wording[event["reason"]] % {"name": names[event["seat"]], "points": event["points"]}


_SENTENCES: Sentences = {
    **SENTENCES,
    "throw": _throw,
    "draw": _draw,
    "pass": _pass,
    "bonus": _bonus,
    "hand_end": _hand_end,
}
