"""Events in words."""

from collections.abc import Iterable

from gameplugins.contract import Event, _, ngettext
from gameplugins.double_six.words import SENTENCES, Names, Sentences, figures, side_names


def event_in_words(event: Event, names: Names) -> str:
    return " ".join(_SENTENCES[event["type"]](event, names))


def _knock(event: Event, names: Names) -> Iterable[str]:
    low, high = sorted(event["ends"])
    wording = (
        _("%(name)s has no %(low)s, and knocks.")
        if low == high
        else _("%(name)s has no %(low)s or %(high)s, and knocks.")
    )
    yield wording % {"name": names[event["seat"]], "low": low, "high": high}


def _score(event: Event, names: Names) -> Iterable[str]:
    if points := event["points"]:
        yield ngettext(
            "The ends make %(ends)s, for %(points)s point.",
            "The ends make %(ends)s, for %(points)s points.",
            points,
        ) % {"ends": event["ends_total"], "points": points}
    if event["for_going_out"]:
        yield _("Going out is worth a point.")
    wording = (
        _("%(name)s pegs to %(total)s.")
        if event["pegged"]
        else _("That is too many, so %(name)s stays on %(total)s.")
    )
    yield wording % {"name": names[event["seat"]], "total": event["total"]}


def _hand_end(event: Event, names: Names) -> Iterable[str]:
    name = {"name": names[event["seat"]]}
    yield {
        "target": _("%(name)s reached the target.") % name,
        "out": _("%(name)s went out.") % name,
        "block": _("Nobody can lay."),
    }[event["ended_by"]]
    pegged = figures(side_names(names, len(event["points"])), event["points"])
    yield _("Pegged in hand %(n)s: %(figures)s.") % {"n": event["hand"], "figures": pegged}


_SENTENCES: Sentences = {**SENTENCES, "pass": _knock, "score": _score, "hand_end": _hand_end}
