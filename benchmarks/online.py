"""Moves and clocks under a real `clubnight serve`, on the embedded default.

    python -m benchmarks.online [moves] [length] [clocks]

The matches are tables of a domino tournament. Things that are compared take turns, so that a
busy machine slows them alike. Any refusal ends the benchmark.
"""

import asyncio
import json
import os
import statistics
import sys
import time
from collections import defaultdict
from contextlib import closing
from datetime import datetime, timedelta
from itertools import chain, count, islice

import django

from benchmarks.client import Connection, Request, send
from benchmarks.served_site import BARE_VIEW, new_server, server_cpu_seconds
from tests.support.server import wait_until

REQUESTS = 320  # of each kind in each turn
TURNS = 3
CLOCKS = 200
TURN_SECONDS = 10
_numbers = count(1)


def post(path, token, body):
    return Request("POST", path, {"Authorization": f"Bearer {token}"}, body)


def new_tables(tables, turn_seconds):
    """Each match's id, with a token for each of its seats."""
    from league.models import Membership, User
    from league.queries.access import SYSTEM
    from league.queries.online import occupants_of
    from league.services.accounts import create_token
    from league.services.clubs import create_club
    from tests.support.factories import draw, new_tournament, ready_matches

    club = create_club(f"Club {next(_numbers)}", by=SYSTEM)
    online = {"turn_seconds": turn_seconds}
    fields = {"mode": "online", "options": {"target": 1000}, "online": online}
    cup = new_tournament(club, "swiss", 2 * tables, game="domino", fields=fields, rounds=1)
    tokens = {}
    with django.db.transaction.atomic():
        for player in club.players.all():
            player.user = User.objects.create(email=f"player{player.pk}@example.org")
            player.save()
            Membership.objects.create(club=club, user=player.user, role="member")
            tokens[player.pk] = create_token(player.user, by=SYSTEM)[1]
    draw(cup)
    return {m.pk: [tokens[s.player.pk] for s in occupants_of(m)] for m in ready_matches(cup)}


def sit_down(port, match, tokens):
    path = f"/api/v1/matches/{match}/check-in/"
    replies = [asyncio.run(send(port, post(path, token, {}))) for token in tokens]
    return json.loads(replies[-1])


def whole_match(port, match, tokens):
    """Its requests, worked out beforehand from the stored secret, so that clients only send."""
    from gameplugins.playout import play_match
    from league.models.online import PlayState
    from league.queries.games import match_ruleset

    sit_down(port, match, tokens)
    play = PlayState.objects.get(match=match)
    rules = match_ruleset(play.match)
    bots = [rules.game.play.bots["random"]] * 2
    secret = bytes.fromhex(play.secret)
    moves = play_match(rules.game.play, rules.options, play.seating, secret, bots).moves
    return [
        post(f"/api/v1/matches/{match}/moves/", tokens[seat], {"seq": seq, "move": move})
        for seq, (seat, move) in enumerate(moves)
    ]


async def send_each(port, requests):
    """The seconds that each took, on one connection."""
    took = []
    with closing(await Connection.to(port)) as client:
        for request in requests:
            began = time.perf_counter()
            await client.send(request)
            took.append(time.perf_counter() - began)
    return took


async def send_at_once(port, batches):
    """Seconds, and seconds of the server's CPU, for one client a batch."""
    cpu, began = await server_cpu_seconds(port), time.perf_counter()
    await asyncio.gather(*(send_each(port, batch) for batch in batches))
    return time.perf_counter() - began, await server_cpu_seconds(port) - cpu


def moves(port):
    tables = new_tables(32 + TURNS, 600)
    token = next(iter(tables.values()))[0]
    matches = [iter(whole_match(port, *table)) for table in tables.items()]
    for clients in (1, 32):
        each, took = REQUESTS // clients, defaultdict(list)
        for turn in range(TURNS):
            playing = matches[:32] if clients == 32 else [matches[32 + turn]]
            kinds = {
                "bare view": [[BARE_VIEW] * each] * clients,
                "one write": [[post("/write/", token, {"seq": 0})] * each] * clients,
                "move": [list(islice(match, each)) for match in playing],
            }
            for kind, batches in kinds.items():
                assert sum(map(len, batches)) == REQUESTS
                took[kind].append(asyncio.run(send_at_once(port, batches)))
        rates = {}
        for kind, times in took.items():
            seconds, cpu = (sum(column) / (TURNS * REQUESTS) for column in zip(*times, strict=True))
            rates[kind] = 1 / seconds
            print(f"{clients:2} clients, {kind:10}: {1 / seconds:5.0f}/s, {cpu * 1e3:.2f} ms CPU")
        print(f"{clients:2} clients, moves to writes: {rates['move'] / rates['one write']:.2f}")


def length(port):
    sample = 200
    young, old = (whole_match(port, *table) for table in new_tables(2, 600).items())
    asyncio.run(send_each(port, old[: -sample - 1]))
    in_turns = chain.from_iterable(zip(young, old[-sample - 1 : -1], strict=False))
    took = asyncio.run(send_each(port, in_turns))
    first, last = (statistics.median(times) * 1e3 for times in (took[::2], took[1::2]))
    print(f"A move in a match of {len(old)}: {first:.2f} ms at the start, {last:.2f} ms at the end")
    print(f"End to start: {last / first:.2f}")


def clocks(port):
    """Nobody moves, so each match has five timeouts, and ends in a forfeit."""
    from league.models.online import Move, PlayState

    tables = new_tables(CLOCKS, TURN_SECONDS)
    for match, tokens in tables.items():
        sit_down(port, match, tokens[:1])
    due = {
        m: datetime.fromisoformat(sit_down(port, m, t[1:])["deadline"]) for m, t in tables.items()
    }
    running = PlayState.objects.filter(match__in=tables, status="running")
    at_once = running.count()
    wait_until(lambda: time.sleep(1) or not running.exists(), "the timeouts", 300)
    late = defaultdict(list)
    log = Move.objects.filter(play__match__in=tables).values_list("play__match", "at")
    first_end = min(PlayState.objects.filter(match__in=tables).values_list("clock_set_at"))[0]
    for match, at in log:
        phase = f"with {at_once} clocks" if at < first_end else "while their matches end"
        late[phase].append((at - due[match]).total_seconds() * 1e3)
        due[match] = at + timedelta(seconds=TURN_SECONDS)
    for phase, times in late.items():
        cuts = statistics.quantiles(times, n=100, method="inclusive")
        print(
            f"{len(times)} timeouts {phase}: {cuts[49]:.0f} ms late at the median, "
            f"{cuts[98]:.0f} ms at 99%, {max(times):.0f} ms at worst"
        )


def main():
    with new_server() as server:
        server.start()
        os.environ.clear()
        os.environ.update(server.env)
        django.setup()
        for part in (moves, length, clocks):
            if part.__name__ in (sys.argv[1:] or [part.__name__]):
                part(server.port)
        print(f"Lock errors: {server.output.count('database is locked')}")


if __name__ == "__main__":
    main()
