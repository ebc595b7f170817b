"""Plays every online match again from its secret and its moves. No finding quotes a hand."""

import json
from collections.abc import Iterator

from django.utils.translation import gettext as _

from gameplugins import playout
from gameplugins.contract import IllegalMove
from league.errors import Conflict
from league.models import PlayState
from league.queries.games import match_ruleset, plugin_guard
from league.queries.online.game_rules import rules_of, version_of
from league.services.verification.findings import Finding, Verdict


def check_replays() -> Iterator[Finding]:
    for pk in list(PlayState.objects.order_by("match_id").values_list("pk", flat=True)):
        if play := PlayState.objects.select_related("match").filter(pk=pk).first():
            yield Finding(str(play), *_verdict(play))


def _verdict(play: PlayState) -> tuple[Verdict, str]:
    not_replayable = _("Not replayable: %(reason)s")
    began_in, installed = play.match.game_version, version_of(play.game)
    if installed is not None and began_in != installed:
        reason = _("It was played in version %(then)s of its game, and this is %(now)s.")
        reason %= {"then": began_in, "now": installed}
        return Verdict.UNCHECKED, not_replayable % {"reason": reason}
    if not play.state and play.seq == 0:
        return Verdict.UNCHECKED, not_replayable % {"reason": _("It was never dealt.")}
    try:
        difference = _difference(play)
    except Conflict as fault:
        return Verdict.UNCHECKED, not_replayable % {"reason": fault}
    return (Verdict.DIFFERS, difference) if difference else (Verdict.SOUND, "")


def _difference(play: PlayState) -> str:
    rules, options = rules_of(play.game), match_ruleset(play.match).options
    moves = list(play.moves.filter(seq__lt=play.seq))  # play may go on meanwhile
    if len(moves) != play.seq:
        return _("Moves are missing from its log.")
    made = [(each.seat, each.move) for each in moves]
    steps = playout.replay(rules, options, play.seating, bytes.fromhex(play.secret), made)
    with plugin_guard(play.game, secret=True):
        for seq, logged in enumerate([play.opening_events, *(each.events for each in moves)]):
            try:
                step = next(steps)
            except IllegalMove:
                return _("Move %(number)s is not legal.") % {"number": seq}
            if _as_stored(step.events) != logged:
                return _("Something else happens at step %(number)s.") % {"number": seq}
        state, hands = rules.dump(step.state), [each.as_json() for each in rules.hands(step.state)]
    if _as_stored(state) != play.state:
        return _("Its moves lead to another position than the stored one.")
    # Corrections come later, and are an organiser's right.
    written = play.match.scoresheets.filter(author=None).values_list("written", flat=True)
    if play.status == PlayState.Status.FINISHED and all(w.get("hands") != hands for w in written):
        return _("No scoresheet has the hands that were played.")
    return ""


def _as_stored(value: object) -> object:
    return json.loads(json.dumps(value))
