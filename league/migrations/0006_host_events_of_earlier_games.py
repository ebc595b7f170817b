"""So that games from before the upgrade tell of their timeouts, stand-ins and forfeits too."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db import migrations

TIMEOUTS_ALLOWED = 3


def tell_from_the_moves(apps: Any, schema_editor: Any) -> None:
    event, seat_model = apps.get_model("league", "HostEvent"), apps.get_model("league", "Seat")
    for play in apps.get_model("league", "PlayState").objects.defer("state").iterator():
        rows = seat_model.objects.filter(side__match=play.match_id, side__is_absent=False)
        seats = {row.position * play.sides + row.side.index: row for row in rows.select_related()}
        event.objects.bulk_create(
            event(
                match_id=play.match_id,
                kind=kind,
                cause=cause,
                seq=seq,
                seat=seats[number],
                player_id=seats[number].player_id,
                at=at,
            )
            for seq, at, number, kind, cause in sorted(_doings(play, seats), key=lambda x: x[0])
        )


def _doings(play: Any, seats: dict[int, Any]) -> Iterator[tuple[int, datetime, int, str, str]]:
    """Nobody noted when a seat was lost, so it is put as late as the moves allow."""
    first_by_bot: dict[int, tuple[int, datetime]] = {}
    for seq, at, number, origin in play.moves.values_list("seq", "at", "seat", "origin"):
        if origin == "timeout" and number in seats:
            yield seq + 1, at, number, "timed_out", ""
        elif origin == "bot":
            first_by_bot.setdefault(number, (seq, at))
    for number, seat in seats.items():
        if seat.player_id is None or number >= len(play.bots):
            continue
        seq, at = first_by_bot.get(number, (play.seq, play.clock_set_at))
        cause = "missed_turns" if play.timeouts[number] >= TIMEOUTS_ALLOWED else ""
        if number % play.sides in play.forfeited:
            yield seq, at, number, "forfeited", cause
            cause = "forfeit"
        if play.bots[number]:
            yield seq, at, number, "bot_took_over", cause


class Migration(migrations.Migration):
    dependencies = [("league", "0005_earlier_play_offs")]

    operations = [migrations.RunPython(tell_from_the_moves, migrations.RunPython.noop)]
