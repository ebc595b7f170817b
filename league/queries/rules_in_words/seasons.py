"""What a season's table counts."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.engine.seasons.settings import TIEBREAK_NAMES, SeasonSettings
from league.queries.figures import typeset_figure


def season_rules(settings: SeasonSettings) -> list[str]:
    return [*_earning(settings), *_absences(settings), *_ranking(settings)]


def _earning(settings: SeasonSettings) -> Iterator[str]:
    yield {
        "points": _("Each match earns the points that its tournament gave for it."),
        "wins": _("A win earns 1 point, and a shared first place half."),
        "score": _("Each match earns its game score."),
        "place": _("Each tournament earns points for the place in which you finish."),
        "ladder": _(
            "A win is worth the opponent's present value, and your own value is added. "
            "Values follow the ladder, so earlier results change in worth."
        ),
    }[settings.points_by]
    if settings.points_by == "place":
        listed = " – ".join(map(typeset_figure, settings.place_points or ()))
        text = _("From first place down: %(points)s.") if listed else _("They run from 1 to 0.")
        yield text % {"points": listed}
    if points := settings.attendance_points:
        yield _("Turning up earns %(points)s.") % {"points": typeset_figure(points)}
    if (fixed := settings.sit_out_points) is not None:
        yield _("Sitting out a round earns %(points)s.") % {"points": typeset_figure(fixed)}
    if not settings.count_friendlies:
        yield _("Matches outside a tournament don't count.")


def _absences(settings: SeasonSettings) -> Iterator[str]:
    if settings.absence_points is not None:
        text = _("An excused absence earns %(points)s.")
    elif settings.absence_percent is None:
        return
    elif settings.points_by == "ladder":
        text = _("An excused absence earns %(percent)s%% of your own value.")
    else:
        text = _("An excused absence earns %(percent)s%% of your own average.")
    yield text % {
        "points": typeset_figure(settings.absence_points),
        "percent": settings.absence_percent,
    }
    if (n := settings.absence_limit) is not None:
        yield ngettext(
            "At most %(n)s absence earns points.", "At most %(n)s absences earn points.", n
        ) % {"n": n}


def _ranking(settings: SeasonSettings) -> Iterator[str]:
    if n := settings.best_sessions:
        overall = ngettext("Your best %(n)s session counts.", "Your best %(n)s sessions count.", n)
        per_game = ngettext(
            "Your best %(n)s session of each game counts.",
            "Your best %(n)s sessions of each game count.",
            n,
        )
        yield (per_game if settings.best_per_game else overall) % {"n": n}
    if settings.combine == "average":
        yield _("The table goes by the average per session.")
    if n := settings.least_sessions:
        text = ngettext(
            "You are ranked after %(n)s session.", "You are ranked after %(n)s sessions.", n
        )
        yield text % {"n": n}
    if settings.tiebreaks:
        names = ", ".join(_(TIEBREAK_NAMES[key]) for key in settings.tiebreaks)
        yield _("Tie-breaks: %(names)s.") % {"names": names}
    if not settings.count_guests:
        yield _("Guests are not in the table.")
