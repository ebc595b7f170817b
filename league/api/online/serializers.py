"""What the routes of online play answer with."""

from datetime import datetime
from typing import Any

from rest_framework import serializers

from league.api.fields import Document, Ids, PlainSerializer
from league.api.matches import MatchSerializer
from league.models import HostEvent, Move, PlayState
from league.queries.online import PlayView
from league.queries.online.views import NOT_STARTED


class HappeningSerializer(PlainSerializer):
    seq = serializers.IntegerField(help_text="The play's, just after it happened.")
    event = Document()


class HostEventSerializer(PlainSerializer):
    """What the site or an organiser did. Later releases may add kinds and causes."""

    id = serializers.IntegerField()
    kind = serializers.CharField(help_text=", ".join(HostEvent.Kind.values))
    cause = serializers.CharField(allow_blank=True, help_text=", ".join(HostEvent.Cause.values))
    seq = serializers.IntegerField(
        allow_null=True, help_text="Moves made, with a timeout's own. Null before the deal."
    )
    seat = serializers.IntegerField(allow_null=True)
    player = serializers.IntegerField(allow_null=True)
    seconds = serializers.IntegerField(allow_null=True)
    at = serializers.DateTimeField()
    text = serializers.CharField(source="words")


class SandTimerSerializer(PlainSerializer):
    seconds = serializers.FloatField()
    gap = serializers.FloatField()
    paced = serializers.ListField(child=serializers.CharField(), help_text="Types of move.")
    gap_ends_at = serializers.DateTimeField(allow_null=True, help_text="No paced move before it.")


class PlaySerializer(PlainSerializer):
    """A match as the caller's seat, or a spectator, sees it."""

    seq = serializers.IntegerField(help_text="The number of moves made. Send it with a move.")
    seat = serializers.IntegerField(allow_null=True)
    status = serializers.ChoiceField([NOT_STARTED, *PlayState.Status.values])
    to_move = Ids()
    view = Document(allow_null=True)
    legal_moves = serializers.ListField(child=Document())
    deadline = serializers.DateTimeField(allow_null=True)
    sand_timer = SandTimerSerializer(allow_null=True)
    recent = HappeningSerializer(many=True)
    bots = serializers.ListField(child=serializers.CharField(allow_blank=True))
    timeouts = Ids(help_text="By seat: turns missed in a row.")
    forfeited = Ids(help_text="Sides.")
    withheld = serializers.BooleanField(help_text="Duplicate deals: wait for the round to end.")
    fault = serializers.CharField(allow_blank=True)
    seed_hash = serializers.CharField(allow_null=True)
    seed = serializers.CharField(allow_null=True)


class NarratedPlaySerializer(PlaySerializer):
    host_events = HostEventSerializer(many=True, help_text="All of them, oldest first.")


def play_as_json(shown: PlayView) -> dict[str, Any]:
    """What `PlaySerializer` describes. Building that for each move would take longer than it."""
    timer = shown.sand_timer
    return {
        "seq": shown.seq,
        "seat": shown.seat,
        "status": shown.status,
        "to_move": shown.to_move,
        "view": shown.view,
        "legal_moves": shown.legal_moves,
        "deadline": _time(shown.deadline),
        "sand_timer": timer and vars(timer) | {"gap_ends_at": _time(timer.gap_ends_at)},
        "recent": [vars(each) for each in shown.recent],
        "bots": shown.bots,
        "timeouts": shown.timeouts,
        "forfeited": shown.forfeited,
        "withheld": shown.is_withheld,
        "fault": shown.fault,
        "seed_hash": shown.seed_hash,
        "seed": shown.seed,
    }


def _time(moment: datetime | None) -> str | None:
    return moment.isoformat().replace("+00:00", "Z") if moment else None


class SitterSerializer(PlainSerializer):
    seat = serializers.IntegerField()
    side = serializers.IntegerField()
    name = serializers.CharField()
    player = serializers.IntegerField(source="player.pk", allow_null=True)
    bot = serializers.CharField(allow_blank=True)


class LobbySerializer(PlainSerializer):
    seats = SitterSerializer(source="sitters", many=True)
    seat = serializers.IntegerField(source="me.seat", allow_null=True, help_text="The caller's.")
    missing = SitterSerializer(many=True, help_text="Those who have not checked in.")
    open = serializers.BooleanField(source="is_open", help_text="People can check in.")
    paused = serializers.BooleanField(source="is_paused")
    no_show_at = serializers.DateTimeField(allow_null=True)
    play_by = serializers.DateTimeField(allow_null=True)
    overdue = serializers.BooleanField(source="is_overdue")
    proposed_time = serializers.DateTimeField(allow_null=True)
    other_times = serializers.ListField(
        child=serializers.DateTimeField(), help_text="Offered beside the proposed one."
    )
    agreed_by = Ids(help_text="Sides.")
    agreed = serializers.BooleanField(source="is_agreed")
    lapsed = serializers.BooleanField(source="has_lapsed", help_text="Too late to agree to it.")
    check_in_due = serializers.BooleanField(
        source="is_time_to_check_in", help_text="The caller is expected at the table now."
    )


class MyMatchSerializer(PlainSerializer):
    match = MatchSerializer()
    lobby = LobbySerializer()
    to_move = SitterSerializer(many=True)
    my_turn = serializers.BooleanField(source="is_my_turn")
    deadline = serializers.DateTimeField(allow_null=True)


class ReplayStepSerializer(PlainSerializer):
    seq = serializers.IntegerField(help_text="Moves made. Step 0 is the set-up.")
    seat = serializers.IntegerField(allow_null=True)
    move = Document(allow_null=True)
    origin = serializers.ChoiceField(Move.Origin.values, allow_null=True)
    events = serializers.ListField(child=Document())
    host_events = HostEventSerializer(source="host_lines", many=True)


class ReplaySerializer(PlainSerializer):
    seed = serializers.CharField()
    seed_hash = serializers.CharField()
    has_views = serializers.BooleanField(help_text="False once the game's version has changed.")
    steps = ReplayStepSerializer(many=True)


class OpenViewSerializer(PlainSerializer):
    seq = serializers.IntegerField()
    view = Document(allow_null=True)
