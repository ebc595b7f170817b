"""What results earn, and how a stage is ranked. The figures come from the standings' own scale."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from gameplugins.contract import Direction
from league.engine.settings import StageSettings
from league.engine.standings.payouts import payouts
from league.engine.standings_settings import ByeWorth
from league.engine.tiebreak_names import tiebreak_named
from league.queries.figures import typeset_figure as figure


def table_rules(settings: StageSettings, sides: int, direction: Direction) -> list[str]:
    return [
        *_ranking(settings, direction),
        *_earning(settings, sides),
        *_byes(settings, sides, direction),
        *_forfeits(settings, sides, direction),
    ]


def tiebreak_rules(settings: StageSettings, counters: Mapping[str, str]) -> list[str]:
    """In the order in which they are tried."""
    named = (tiebreak_named(key, counters) for key in settings.tiebreaks)
    steps = [f"{_(each.name)}. {_(each.description)}" for each in named]
    if "lot" not in settings.tiebreaks:
        steps.append(_("Those who are still level share their place."))
    return steps


def bracket_rules(settings: StageSettings, sides: int, direction: Direction) -> Iterator[str]:
    """Places go by how far one came. So points are worth a word only where the club set them."""

    def beside_places(settings: StageSettings) -> list[str]:
        names = ", ".join(_(tiebreak_named(key, {}).name) for key in settings.tiebreaks) or "–"
        return [
            *_ranking(settings, direction),
            *_earning(settings, sides),
            *_forfeits(settings, sides, direction),
            _("Tie-breaks: %(names)s.") % {"names": names},
        ]

    usual = beside_places(type(settings)())
    if chosen := [each for each in beside_places(settings) if each not in usual]:
        lead = _("Places go by how far you come. For the figures in the standings: %(rules)s")
        yield lead % {"rules": " ".join(chosen)}


def _ranking(settings: StageSettings, direction: Direction) -> Iterator[str]:
    if settings.rank_by == "points":
        yield _("Whoever has the most points stands first.")
    elif direction is Direction.HIGHEST:
        yield _("The game scores of all matches are added up, and the highest sum stands first.")
    else:
        yield _("The game scores of all matches are added up, and the lowest sum stands first.")
    if (cap := settings.score_cap) is not None:
        yield _("A match's total counts as %(cap)s at most.") % {"cap": figure(cap)}


def _earning(settings: StageSettings, sides: int) -> Iterator[str]:
    yield from _at_a_full_table(settings, sides)
    by_size = settings.placing_points_by_size or {}
    for size in sorted({*map(int, by_size)} - {sides}, reverse=True):
        yield _("A table of %(n)s earns %(points)s.") % _places(settings, size)
    if sides > 2 and not settings.placing_points:
        if not by_size:
            yield _("At a smaller table the points also run evenly from 1 to 0.")
        elif any(str(size) not in by_size for size in range(2, sides)):
            yield _("At a table of any other size the points run evenly from 1 to 0.")


def _places(settings: StageSettings, sides: int) -> dict[str, object]:
    return {"n": sides, "points": " – ".join(map(figure, payouts(settings, sides).places))}


def _at_a_full_table(settings: StageSettings, sides: int) -> Iterator[str]:
    if sides > 2:
        yield _(
            "From first place down, a table of %(n)s earns %(points)s. Sides that are level "
            "share the points of their places."
        ) % _places(settings, sides)
        return
    pays = payouts(settings, sides)
    win, loss = pays.places
    yield _("A win earns %(win)s, a draw %(draw)s and a loss %(loss)s.") % {
        "win": _points(win),
        "draw": figure(pays.draw),
        "loss": figure(loss),
    }
    by_result = settings.result_points
    if by_result and by_result.near_loss is not None:
        yield _("A loss by %(margin)s or less earns %(points)s instead.") % {
            "margin": figure(by_result.near_margin),
            "points": _points(by_result.near_loss),
        }
    if by_result and by_result.per_score:
        extra = {"points": _points(by_result.per_score)}
        yield _("Each point that you score in a match adds %(points)s.") % extra


def _byes(settings: StageSettings, sides: int, direction: Direction) -> Iterator[str]:
    points = payouts(settings, sides).bye
    earned = _("your own average points") if points is None else _points(points)
    words = {"points": earned, "score": figure(settings.bye_score)}
    if settings.bye_score is not None:
        yield _("A bye earns %(points)s, and a game score of %(score)s.") % words
    elif settings.bye_worth is not ByeWorth.NOTHING:
        yield _("A bye earns %(points)s, and your own average game score.") % words
    elif settings.rank_by == "score" and direction is Direction.LOWEST:
        text = _(
            "A bye earns %(points)s. Until you have had as many matches as the others, it counts "
            "as your own average game score."
        )
        yield text % words
    else:
        yield _("A bye earns %(points)s, and no game score.") % words


def _forfeits(settings: StageSettings, sides: int, direction: Direction) -> Iterator[str]:
    pays = payouts(settings, sides)
    if settings.forfeit_score:
        present, absent = map(figure, settings.forfeit_score)
        text = _("If a side doesn't turn up, its opponents win %(present)s–%(absent)s.")
        scores = text % {"present": present, "absent": absent}
    elif direction is Direction.HIGHEST:
        scores = _(
            "If a side doesn't turn up, it gets a game score of 0, or the stage's worst if that "
            "is lower. Its opponents win with their own average."
        )
    else:
        scores = _(
            "If a side doesn't turn up, it gets the worst game score of the stage, and its "
            "opponents win with their own average."
        )
    points = _("They earn %(walkover)s, and the absent side %(forfeit)s.")
    points %= {"walkover": _points(pays.walkover), "forfeit": figure(pays.forfeit)}
    yield f"{scores} {points}"
    if settings.rank_by == "score" and direction is Direction.HIGHEST:
        yield _(
            "A round that you miss counts as a game score of 0, or the stage's worst if that is "
            "lower, and never better than a forfeit."
        )
    elif settings.rank_by == "score":
        yield _(
            "A round that you miss counts as the worst game score, and never better than a forfeit."
        )
    if settings.keeps_old_rules:
        yield _("Byes, forfeits and missed rounds count as they did in version 0.1.0 of Clubnight.")


def _points(points: Fraction) -> str:
    count = 1 if abs(points) == 1 else 2
    return ngettext("%(points)s point", "%(points)s points", count) % {"points": figure(points)}
