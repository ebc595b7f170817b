"""The clocks and habits of a tournament that is played online."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from league.engine.online_settings import DAY, TIMEOUTS_ALLOWED, OnlineSettings
from league.queries.figures import typeset_figure
from league.queries.online.host_words import duration_in_words


def online_rules(settings: OnlineSettings) -> Iterator[str]:
    if settings.self_entry:
        yield _("Members can enter themselves.")
    else:
        yield _("The organiser enters the players.")
    if settings.is_live:
        time = duration_in_words(settings.seconds_to_check_in)
        yield _("You have %(time)s to check in for a match, or you forfeit it.") % {"time": time}
    else:
        time = duration_in_words(settings.play_by_days * DAY)
        yield _("Each round has %(time)s, in which the players agree a time.") % {"time": time}
    time = duration_in_words(settings.turn_seconds)
    yield _("You have %(time)s for a turn. After that, a move is made for you.") % {"time": time}
    yield {
        "forfeit": _("Whoever misses %(n)s turns in a row forfeits."),
        "bot": _("If you miss %(n)s turns in a row, a bot takes over."),
    }[settings.after_timeouts] % {"n": TIMEOUTS_ALLOWED}
    if settings.duplicate_deals:
        yield _("Every table of a round gets the same deals.")
    if settings.auto_draw:
        yield _("Later rounds are drawn and start by themselves.")
    else:
        yield _("The organiser starts each round.")
    yield {
        "lot": _("If it stays level for who goes on, lots are drawn."),
        "organiser": _("If it stays level for who goes on, the organiser decides."),
    }[settings.when_level]
    if (seconds := settings.bot_delay_seconds) != OnlineSettings().bot_delay_seconds:
        yield _("A bot waits %(n)s seconds before it moves.") % {"n": typeset_figure(seconds)}
