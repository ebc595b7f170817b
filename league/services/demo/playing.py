"""Lifelike results: bots play each match, and its hands are written down as a scorer would."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet

from gameplugins.contract import Game, Json, Length, Rng, Seating
from gameplugins.playout import play_match
from league.engine.submissions import Submission
from league.models import Match, Tournament
from league.queries.access import SYSTEM
from league.queries.draw_input import cut_of, previous_stage
from league.queries.games import installed_games, match_ruleset
from league.queries.matches import fresh_match, in_playing_order, outcome_of
from league.queries.progress import current_stage
from league.services.demo.roster import is_strong
from league.services.draws import draw_round
from league.services.results.recording import submit_sheet
from league.services.stages import settle_cut

SEED = b"lantern"
ROUND_LENGTH = timedelta(minutes=40)
_SIMPLE_BOTS = 2  # the stronger ones think for too long


def demo_games() -> list[Game[Any, Any]]:
    """The games that bots can play one against one; first those that last many hands."""

    def suits(game: Game[Any, Any]) -> bool:
        options = game.options_type.parse({})
        singles = 2 in game.sides(options) and game.seats_per_side(options) == 1
        return singles and bool(game.play and game.play.bots)

    def is_short(game: Game[Any, Any]) -> bool:
        return game.length(game.options_type.parse({})) is not Length.UNTIL_OVER

    return sorted(filter(suits, installed_games()), key=is_short)


def draw(tournament: Tournament) -> list[Match]:
    """Publishes the next round, and returns its tables."""
    stage = current_stage(tournament)
    if stage and (previous := previous_stage(stage)) and (cut := cut_of(previous)).tied:
        settle_cut(previous, cut.tied[: cut.open_places], by=SYSTEM)
    draw_round(tournament, publish=True, by=SYSTEM)
    return _ready(tournament)


def play_round(tournament: Tournament) -> None:
    for match in _ready(tournament) or draw(tournament):
        play(match)
    tournament.refresh_from_db()


def play_out(tournament: Tournament) -> None:
    while tournament.status != Tournament.Status.FINISHED:
        play_round(tournament)


def play(match: Match, *, half_way: bool = False) -> None:
    match = fresh_match(match.pk)
    hands = _hands(match)
    sheet = Submission.parse({"hands": hands[: len(hands) // 2] if half_way else hands})
    if sheet.is_blank:
        return
    if not half_way and outcome_of(match, sheet).undecided:
        sheet = Submission.parse({"hands": hands, "decision": [0]})
    submit_sheet(match, sheet, version=match.version, by=SYSTEM)


def move_to(tournament: Tournament, start: datetime) -> None:
    """Dates what has been played as if the first round began at `start`."""
    Tournament.objects.filter(pk=tournament.pk).update(created_at=start)
    for round_ in tournament.rounds.exclude(published_at=None):
        played: QuerySet[Match] = round_.matches.exclude(played_at=None)
        played.update(played_at=start + round_.number * ROUND_LENGTH)


def _ready(tournament: Tournament) -> list[Match]:
    return list(in_playing_order(tournament.matches.filter(status=Match.Status.READY)))


def _hands(match: Match) -> list[Json]:
    rules, sides = match_ruleset(match), [list(side.seats.all()) for side in match.playing_sides]
    online = rules.game.play
    assert online is not None
    simple = list(online.bots.values())[:_SIMPLE_BOTS]
    seats = [seat for position in zip(*sides, strict=True) for seat in position]
    # Names and not ids, so that the demo is the same on every site.
    table = f"{match.round and match.round.number} {[str(seat) for seat in seats]}"
    secret = SEED + table.encode()
    luck = Rng(secret, "form")
    # Everyone has a bad day now and then, and casual players more often.
    bots = [simple[-1 if luck.below(4) < (3 if is_strong(s.player) else 1) else 0] for s in seats]
    in_bracket = bool(match.round and match.round.stage.is_bracket)
    seating = Seating(len(seats), len(sides), needs_winner=in_bracket)
    ended = play_match(online, rules.options, seating, secret, bots).state
    return [hand.as_json() for hand in online.hands(ended)]
