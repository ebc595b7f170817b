"""Who meets whom in a stage, for how long, and who goes on."""

from collections.abc import Iterator
from functools import singledispatch

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.engine.formats.double_elimination import DoubleEliminationSettings
from league.engine.formats.ladder import LadderSettings
from league.engine.formats.manual import ManualSettings
from league.engine.formats.rotating_partners import RotatingPartnersSettings
from league.engine.formats.round_robin import RoundRobinSettings
from league.engine.formats.single_elimination import SingleEliminationSettings
from league.engine.formats.social import SocialSettings
from league.engine.formats.swiss import SwissSettings
from league.engine.settings import StageSettings


@singledispatch
def format_rules(settings: StageSettings, sides: int) -> Iterator[str]:
    """`sides` sit at a full table."""
    raise NotImplementedError(f"{type(settings).__name__} has no sentences.")


def season_rules(settings: StageSettings) -> Iterator[str]:
    """Where earlier sessions overrule what `format_rules` says."""
    if isinstance(settings, SwissSettings) and not settings.draws_partners:
        yield _("Whoever has had the fewest byes this season sits out first, though.")


def meeting_rules(settings: StageSettings) -> Iterator[str]:
    if not settings.is_best_of:
        return
    if (settings.best_of or 1) > 1:
        yield _("Each meeting is the best of %(n)s games.") % {"n": settings.best_of}
    if settings.longer_best_of and settings.longer_rounds == 1:
        last = _("In the last round, a meeting is the best of %(n)s games.")
        yield last % {"n": settings.longer_best_of}
    elif settings.longer_best_of:
        yield ngettext(
            "In the last %(rounds)s round, a meeting is the best of %(n)s games.",
            "In the last %(rounds)s rounds, a meeting is the best of %(n)s games.",
            settings.longer_rounds,
        ) % {"rounds": settings.longer_rounds, "n": settings.longer_best_of}
    yield _("A level game is played again, and a forfeit loses one game.")
    yield _("A meeting counts as one match, and its score is the number of games won.")


def clock_and_tables(settings: StageSettings, *, is_online: bool) -> Iterator[str]:
    minutes = settings.round_minutes
    if minutes and is_online:
        yield ngettext(
            "The round's clock is set to %(n)s minute, but it doesn't stop a match.",
            "The round's clock is set to %(n)s minutes, but it doesn't stop a match.",
            minutes,
        ) % {"n": minutes}
    elif minutes:
        yield ngettext(
            "A match lasts at most %(n)s minute. When time is up, the totals so far decide.",
            "A match lasts at most %(n)s minutes. When time is up, the totals so far decide.",
            minutes,
        ) % {"n": minutes}
    if days := settings.play_by_days:
        yield ngettext(
            "Each round has %(n)s day, in which the sides agree a time.",
            "Each round has %(n)s days, in which the sides agree a time.",
            days,
        ) % {"n": days}
    if settings.first_table > 1:
        yield _("The tables are numbered from %(n)s.") % {"n": settings.first_table}


def who_goes_on(settings: StageSettings, *, is_online: bool) -> Iterator[str]:
    if (count := settings.advance) is None:
        yield _("Everyone goes on to the next stage.")
        return
    yield ngettext(
        "The best %(n)s goes on to the next stage.",
        "The best %(n)s go on to the next stage.",
        count,
    ) % {"n": count}
    if isinstance(settings, RoundRobinSettings) and settings.groups > 1:
        yield _(
            "The winners of the groups go first, then the seconds, and so on. Between equal "
            "places in different groups, the average per match decides."
        )
    if not is_online:
        yield _("If it stays level for the last place that goes on, the organiser decides.")


@format_rules.register
def _swiss(settings: SwissSettings, sides: int) -> Iterator[str]:
    if settings.rounds:
        yield _rounds(settings.rounds)
    else:
        yield _(
            "There are enough rounds to find a winner: 3 for 5 to 8 entries, 4 for up to 16, "
            "and so on."
        )
    if settings.draws_partners:
        yield _("Partners are drawn by lot each round, and never twice if that can be avoided.")
        if settings.rank_by == "points":
            yield _("The pairs then meet in the order of their combined points.")
        else:
            yield _("The pairs then meet in the order of their combined game scores.")
        yield _("Both partners get their pair's result, and everyone is ranked singly.")
        yield _("If some have to sit out, they are the lowest in the standings who have not yet.")
        return
    yield _pairing(settings, sides)
    yield _("Nobody meets the same opponent twice if that can be avoided.")
    yield _("If someone has to sit out, it is the lowest in the standings who has not yet.")


def _pairing(settings: SwissSettings, sides: int) -> str:
    if sides > 2 and settings.pairing == "neighbours":
        text = _("Tables of %(n)s are filled from the top of the standings, at first by the seeds.")
        return text % {"n": sides}
    if sides > 2:
        text = _(
            "The first round spreads the seeds over tables of %(n)s. After that, those with like "
            "scores share a table."
        )
        return text % {"n": sides}
    if settings.pairing == "neighbours":
        return _(
            "Each round, first plays second, third plays fourth, and so on down the standings."
        )
    return _(
        "Each round, those with like scores meet. Among equal scores, the top half as a rule "
        "plays the bottom half."
    )


@format_rules.register
def _round_robin(settings: RoundRobinSettings, sides: int) -> Iterator[str]:
    if (groups := settings.groups) > 1:
        yield _("The field is split into %(n)s groups, which each play apart.") % {"n": groups}
    if settings.cycles == 1:
        yield _("Everyone meets everyone once.")
    else:
        yield _("Everyone meets everyone %(n)s times.") % {"n": settings.cycles}
    yield {
        "forfeit": _("Whoever withdraws keeps their results, and forfeits the rest."),
        "void": _("If someone withdraws, none of their matches count."),
    }[settings.on_withdrawal]


@format_rules.register
def _knockout(settings: SingleEliminationSettings, sides: int) -> Iterator[str]:
    if sides > 2:
        count = settings.advance_per_table or sides // 2
        yield ngettext(
            "From each table of %(sides)s, the best %(n)s goes on and the others are out.",
            "From each table of %(sides)s, the best %(n)s go on and the others are out.",
            count,
        ) % {"sides": sides, "n": count}
    else:
        yield _("Whoever loses a match is out.")
    yield _("The top seeds get any byes, and meet as late as possible.")
    if settings.third_place:
        yield _("The losers of the semi-finals play for third place.")


@format_rules.register
def _double_knockout(settings: DoubleEliminationSettings, sides: int) -> Iterator[str]:
    yield _("A first loss leads to the losers' bracket, and a second puts you out.")
    yield _("The top seeds get any byes, and meet as late as possible.")
    if settings.grand_final_reset:
        yield _(
            "The winners of the two brackets play the final. If the unbeaten side loses it, "
            "it is played again."
        )
    else:
        yield _("The winners of the two brackets play one final, which decides.")


@format_rules.register
def _social(settings: SocialSettings, sides: int) -> Iterator[str]:
    yield _rounds(settings.rounds)
    yield _("Tables of %(n)s are drawn so that you meet as many others as possible.") % {"n": sides}


@format_rules.register
def _rotating_partners(settings: RotatingPartnersSettings, sides: int) -> Iterator[str]:
    yield _rounds(settings.rounds)
    yield _("You get a new partner each round, by a schedule that doesn't depend on results.")
    yield _("Both partners get their pair's result, and everyone is ranked singly.")
    yield _("If the tables don't come out even, players take turns to sit out.")


@format_rules.register
def _ladder(settings: LadderSettings, sides: int) -> Iterator[str]:
    yield _rounds(settings.rounds)
    yield _("You play someone near you in the season's table, as it stood before the session.")
    if sessions := settings.rematch_after:
        yield ngettext(
            "Opponents from the last %(n)s session are avoided where possible.",
            "Opponents from the last %(n)s sessions are avoided where possible.",
            sessions,
        ) % {"n": sessions}


@format_rules.register
def _by_hand(settings: ManualSettings, sides: int) -> Iterator[str]:
    yield _(
        "The organiser seats the tables, as a rule %(n)s sides at each, and says which round "
        "is the last."
    ) % {"n": sides}


def _rounds(count: int) -> str:
    return ngettext("There is %(n)s round.", "There are %(n)s rounds.", count) % {"n": count}
