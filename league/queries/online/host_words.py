"""The host's doings in the reader's language."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from gameplugins.contract import N_
from league.engine.online_settings import DAY, HOUR, MINUTE, TIMEOUTS_ALLOWED
from league.models import HostEvent, Match

Kind, Cause = HostEvent.Kind, HostEvent.Cause

# By kind and cause. A cause that is not listed takes the words of its kind alone.
SENTENCES: dict[tuple[str, str], str] = {
    (Kind.TIMED_OUT, ""): N_("Time runs out for %(name)s, so the site makes the move."),
    (Kind.TIMED_OUT, Cause.SAND_TIMER): N_("The sand timer runs out for %(name)s."),
    (Kind.FORFEITED, ""): N_("Forfeit for %(name)s."),
    (Kind.FORFEITED, Cause.MISSED_TURNS): N_(
        "Forfeit for %(name)s, who missed %(turns)s turns in a row."
    ),
    (Kind.FORFEITED, Cause.NO_SHOW): N_("Forfeit for %(name)s, who did not check in on time."),
    (Kind.FORFEITED, Cause.WITHDRAWN): N_("Forfeit for %(name)s: withdrawn from the tournament."),
    (Kind.FORFEITED, Cause.DISQUALIFIED): N_("Forfeit for %(name)s: disqualified."),
    (Kind.FORFEITED, Cause.ORGANISER): N_("Forfeit for %(name)s, by the organiser's decision."),
    (Kind.FORFEITED, Cause.RESIGNED): N_("%(name)s resigns."),
    (Kind.RETURNED, ""): N_("Back in this match: %(name)s."),
    (Kind.SUBSTITUTED, ""): N_("%(name)s leaves the table, and a substitute takes the seat."),
    (Kind.BOT_TOOK_OVER, ""): N_("A bot takes over the seat of %(name)s."),
    (Kind.BOT_TOOK_OVER, Cause.MISSED_TURNS): N_(
        "A bot takes over from %(name)s, who missed %(turns)s turns in a row."
    ),
    (Kind.BOT_TOOK_OVER, Cause.ORGANISER): N_("The organiser lets a bot play for %(name)s."),
    (Kind.BOT_TOOK_OVER, Cause.FORFEIT): N_(
        "A bot fills the seat of %(name)s, so that the others can play on."
    ),
    (Kind.SEAT_GIVEN_BACK, ""): N_("%(name)s takes the seat back from the bot."),
    (Kind.PAUSED, ""): N_("The organiser pauses the match."),
    (Kind.PAUSED, Cause.TOURNAMENT): N_("The organiser pauses the tournament."),
    (Kind.HALTED, ""): N_("A fault in the game halts the match."),
    (Kind.RESUMED, ""): N_("The organiser resumes the match."),
    (Kind.RESUMED, Cause.TOURNAMENT): N_("The organiser resumes the tournament."),
    (Kind.TIME_GIVEN, ""): N_("The organiser adds %(time)s to this turn."),
    (Kind.TIME_GIVEN, Cause.CHECK_IN): N_("The organiser adds %(time)s to the time to check in."),
    (Kind.TIME_RESTORED, ""): N_("The site was down, so the clock gets %(time)s back."),
    (Kind.TURN_TIME_CHANGED, ""): N_("From the next turn on, the time for a turn is %(time)s."),
    (Kind.RESTARTED, ""): N_(
        "The play so far is set aside. The match starts again, with new deals."
    ),
    (Kind.RESTARTED, Cause.ORGANISER): N_("The organiser starts the match again, with new deals."),
    (Kind.SETTLED, ""): N_("The organiser ends the match."),
    (Kind.CALLED_OFF, ""): N_("The organiser calls the match off."),
    (Kind.CALLED_OFF, Cause.PLAYER): N_("%(name)s calls the match off."),
    (Kind.CALLED_OFF, Cause.NO_SHOW): N_("The offer of a rematch has lapsed."),
    (Kind.CALLED_OFF, Cause.WITHDRAWN): N_(
        "Withdrawn from the tournament: %(name)s. This match doesn't count."
    ),
    (Kind.CALLED_OFF, Cause.DISQUALIFIED): N_("Disqualified: %(name)s. This match doesn't count."),
    (Kind.REOPENED, ""): N_("The match is reopened, to be played from the start."),
    (Kind.RESULT_ENTERED, ""): N_("A scorer enters the result, which ends the match."),
    (Kind.RESULT_CORRECTED, ""): N_("A scorer corrects the result."),
    (Kind.FORFEITS_RANKED_LAST, ""): N_(
        "The game is over, and whoever forfeited is ranked last. %(outcome)s."
    ),
    (Kind.FORFEITS_RANKED_LAST, Cause.RESIGNED): N_(
        "The game is over, and whoever resigned is ranked last. %(outcome)s."
    ),
    (Kind.TIE_DECIDED, ""): N_("It is level, and the organiser decides who goes on."),
    (Kind.TIE_DECIDED, Cause.LOT): N_("It is level, so lots are drawn for who goes on."),
}


def sentence(event: HostEvent, name: str, match: Match) -> str:
    wording = SENTENCES.get((event.kind, event.cause)) or SENTENCES[event.kind, ""]
    is_verdict = event.kind == Kind.FORFEITS_RANKED_LAST
    return _(wording) % {
        "name": name,
        "turns": TIMEOUTS_ALLOWED,
        "time": duration_in_words(event.seconds or 0),
        "outcome": outcome_in_words(match) if is_verdict else "",
    }


def timeouts_in_words(name: str, count: int) -> str:
    return ngettext(
        "Time ran out once for %(name)s.", "Time ran out %(count)s times for %(name)s.", count
    ) % {"name": name, "count": count}


def outcome_in_words(match: Match, my_side: int | None = None) -> str:
    winners = [side for side in match.playing_sides if side.place == 1 and not side.forfeited]
    if not winners:
        return _("Nobody wins")
    if len(winners) > 1:
        return _("Level: %(names)s") % {"names": ", ".join(map(str, winners))}
    if winners[0].index == my_side:
        return _("You win!")
    return _("Won by %(name)s") % {"name": winners[0]}


def duration_in_words(seconds: int) -> str:
    if seconds % DAY == 0:
        return ngettext("%(n)s day", "%(n)s days", seconds // DAY) % {"n": seconds // DAY}
    if seconds % HOUR == 0:
        return ngettext("%(n)s hour", "%(n)s hours", seconds // HOUR) % {"n": seconds // HOUR}
    if seconds % MINUTE == 0:
        minutes = seconds // MINUTE
        return ngettext("%(n)s minute", "%(n)s minutes", minutes) % {"n": minutes}
    return ngettext("%(n)s second", "%(n)s seconds", seconds) % {"n": seconds}
