"""Online play without a server: a clock that tests move on, and a worker that they drive."""

from datetime import timedelta

from django.core.cache import cache
from django.db import connection
from django.utils import timezone

from league.config.celery import app
from league.models import PlayState, Pulse, Role
from league.queries.matches import fresh_match
from league.queries.online import occupants_of, play_view
from league.services.online.moves import make_move
from league.services.online.starting import check_in
from league.tasks import sweep
from tests.support.factories import draw, member_of, new_tournament, ready_matches

SHORT = {"domino": {"target": 20}, "kerno": {"cards_to_end": 2}}


class Site:
    """Stands in for the broker and the time of day. The sweeper and the tasks are the real ones."""

    def __init__(self, monkeypatch):
        self.now = timezone.now()
        self.messages = []
        monkeypatch.setattr(timezone, "now", lambda: self.now)
        monkeypatch.setattr(app, "send_task", self._send)

    def _send(self, name, arguments=(), eta=None, **how):
        self.messages.append((name, tuple(arguments), eta))

    def commit(self):
        while connection.run_on_commit:
            connection.run_on_commit.pop(0)[1]()

    def lose_messages(self):
        self.commit()
        self.messages.clear()

    def work(self):
        """Runs every task that is due, and those that they queue."""
        self.commit()
        while due := [each for each in self.messages if not each[2] or each[2] <= self.now]:
            self.messages.remove(due[0])
            app.tasks[due[0][0]](*due[0][1])
            self.commit()

    def wait(self, seconds, *, down=False):
        """Time passes, and then the sweeper comes by twice, as it does for what it missed."""
        self.now += timedelta(seconds=seconds)
        if not down:
            Pulse.objects.update(at=None)
        for _sweep in range(2):
            cache.clear()
            sweep()
            self.work()
            self.now += timedelta(milliseconds=5)


def online_cup(club, entries=2, format="single_elimination", *, game="domino", **how):
    """Everyone has an account. `options`, `online` and `stage` are dictionaries of settings."""
    fields = {
        "mode": "online",
        "options": how.get("options", SHORT.get(game, {})),
        "online": {"bot_delay_seconds": 0, **how.get("online", {})},
    }
    stage, then = how.get("stage", {}), how.get("then", ())
    cup = new_tournament(club, format, entries, game=game, fields=fields, then=then, **stage)
    for player in club.players.filter(user=None):
        player.user = member_of(club, Role.MEMBER)
        player.save()
    return cup


def users_at(match):
    """By seat."""
    return [sitter.player and sitter.player.user for sitter in occupants_of(fresh_match(match.pk))]


def sit_down(match):
    for user in filter(None, users_at(match)):
        check_in(match, by=user)
    return fresh_match(match.pk)


def running_match(club, *arguments, **how):
    """The first table of a new tournament, with everyone checked in."""
    cup = online_cup(club, *arguments, **how)
    draw(cup)
    return sit_down(ready_matches(cup)[0])


def play_of(match):
    return PlayState.objects.get(match=match)


def turn_at(match):
    """The user who is to move, and their view."""
    user = users_at(match)[play_of(match).to_move[0]]
    return user, play_view(match, user)


def move_on(match, times=1):
    for _time in range(times):
        user, shown = turn_at(match)
        stops = [move for move in shown.legal_moves if move["type"] == "stop"]
        make_move(match, seq=shown.seq, move=(stops or shown.legal_moves)[0], by=user)


def move_if_able(match, user):
    """Makes the last of their legal moves, and says whether they had one."""
    view = play_view(match, user)
    if view.legal_moves:
        make_move(match, seq=view.seq, move=view.legal_moves[-1], by=user)
    return bool(view.legal_moves)


def play_until(match, condition=lambda play: not play.is_under_way):
    while not condition(play_of(match)):
        move_on(match)
    return fresh_match(match.pk)
