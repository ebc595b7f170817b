"""What a season's table counts."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.engine.seasons.settings import SeasonSettings
from league.models import Season, SeasonClass
from league.queries.figures import typeset_figure
from league.queries.seasons.counters import headings_in, tiebreak_name
from league.queries.seasons.roster import named_couples


def season_rules(settings: SeasonSettings, season: Season | None = None) -> list[str]:
    """With the `season`, they also tell of its classes and its couples."""
    counters = headings_in(settings, season)
    return [
        *_couples(settings, season),
        *_earning(settings),
        *_own_average(settings),
        *_absences(settings),
        *_ranking(settings, counters),
        *_classes(settings, list(season.classes.all()) if season else []),
    ]


def _couples(settings: SeasonSettings, season: Season | None) -> Iterator[str]:
    if settings.lines != "couples":
        return
    if season and named_couples(season.roster.all()):
        yield _(
            "Each named couple earns what its two players earn. "
            "A match that they play as a pair counts once."
        )
    else:
        yield _("Each couple earns what its two players earn together, as a fixed pair.")


def _own_average(settings: SeasonSettings) -> Iterator[str]:
    if settings.points_by != "own_average":
        return
    if settings.turns > 1:
        yield _("Averages are per turn, and a score is of %(n)s turns.") % {"n": settings.turns}
    if n := settings.average_sessions:
        yield ngettext(
            "Your average is over your last %(n)s session.",
            "Your average is over your last %(n)s sessions.",
            n,
        ) % {"n": n}
    else:
        yield _("Your average is over your earlier sessions of this season.")
    if settings.fixed_average:
        yield _("If you were given a starting average, that holds for the whole season instead.")
    else:
        yield _("Your first session goes against your starting average, or else counts as 0.")


def _classes(settings: SeasonSettings, classes: Sequence[SeasonClass]) -> Iterator[str]:
    if not settings.by_class:
        yield _("Everyone is ranked together, whatever their class.")
    elif classes:
        names = ", ".join(map(str, classes))
        yield _("Players are ranked within their class: %(names)s.") % {"names": names}
        for each in classes:
            if each.least_average is not None:
                text = _("%(name)s begins at a starting average of %(average)s.")
                yield text % {"name": each, "average": typeset_figure(each.least_average)}


def _earning(settings: SeasonSettings) -> Iterator[str]:
    yield {
        "points": _("Each match earns the points that its tournament gave for it."),
        "wins": _("A win earns 1 point, and a shared first place half."),
        "score": _("Each match earns its game score."),
        "place": _("Each tournament earns points for the place in which you finish."),
        "own_average": _("Each session earns what you scored above or below your own average."),
        "counters": _("Each match earns what was counted for your side."),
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
    if settings.absence_lowest:
        text = _("An excused absence earns the lowest score of that session.")
    elif settings.absence_points is not None:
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


def _ranking(settings: SeasonSettings, counters: dict[str, str]) -> Iterator[str]:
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
    if settings.counters:
        names = ", ".join(counters[name] for name in settings.counters)
        yield _("Counted over the whole season: %(names)s.") % {"names": names}
    if not settings.count_bonuses:
        yield _("Bonuses and penalties don't count in this table.")
    if settings.tiebreaks:
        names = ", ".join(tiebreak_name(key, counters) for key in settings.tiebreaks)
        yield _("Tie-breaks: %(names)s.") % {"names": names}
    if not settings.count_guests:
        yield _("Guests are not in the table.")
