from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.fields import Figure, Ids, PlainSerializer
from league.api.fixtures import FixtureEndpoint, FixtureScoreSerializer
from league.engine.cards import SIDE_NAMES, UNPLAYED, games_on
from league.engine.fixtures import MAX_GAMES, CardLine
from league.models import Match
from league.queries.fixtures.cards import lines_of, rule_of, score_on
from league.services.fixtures.cards import Card, agree_to, award_walkover

WINNERS = {"home": 0, "away": 1, "draw": None}


class CardGameSerializer(PlainSerializer):
    name = serializers.CharField(read_only=True)
    home = Ids(required=False, max_length=2, help_text="Players.")
    away = Ids(required=False, max_length=2)
    winner = serializers.ChoiceField(
        list(WINNERS), required=False, allow_null=True, help_text="A score gives it too."
    )
    score = serializers.ListField(
        child=Figure(), min_length=2, max_length=2, required=False, allow_null=True
    )
    forfeit = serializers.BooleanField(required=False)


class CardSerializer(PlainSerializer):
    version = serializers.IntegerField()
    status = serializers.ChoiceField(Match.Status.choices)
    revision = serializers.IntegerField(allow_null=True)
    score = serializers.ListField(child=Figure(), allow_null=True, help_text="As it stands.")
    games = CardGameSerializer(many=True)


class NewCardSerializer(FixtureScoreSerializer):
    score = serializers.ListField(child=Figure(), min_length=2, max_length=2, required=False)
    games = serializers.ListField(child=CardGameSerializer(), max_length=MAX_GAMES, required=False)
    short = serializers.ListField(
        child=serializers.ChoiceField(SIDE_NAMES),
        max_length=2,
        required=False,
        help_text="Teams whose unfilled games go to the opponents.",
    )
    for_later = serializers.BooleanField(required=False, help_text="Allows unfinished games.")
    forfeit_ineligible = serializers.BooleanField(required=False, help_text="For an organiser.")


class AgreementSerializer(PlainSerializer):
    version = serializers.IntegerField()
    revision = serializers.IntegerField(min_value=1, max_value=2**31 - 1)


class WalkoverSerializer(PlainSerializer):
    version = serializers.IntegerField()
    absent = serializers.ListField(
        child=serializers.ChoiceField(SIDE_NAMES), min_length=1, max_length=2
    )
    reason = serializers.CharField(required=False, allow_blank=True)
    void_played = serializers.BooleanField(required=False, help_text="Consent to undo later play.")


class FixtureCard(FixtureEndpoint):
    serializer_class = CardSerializer

    def get(self, request: Request, pk: int) -> Response:
        """Each game with its players and its result. A visitor sees only a card that counts."""
        return self._reply(self.subject)

    @extend_schema(request=NewCardSerializer)
    def put(self, request: Request, pk: int) -> Response:
        """The games, the score or both. A captain's is a report, and a scorer's counts at once."""
        body = dict(self.valid(NewCardSerializer))
        card = Card(
            body.pop("score", None),
            [_line(game) for game in body.pop("games", ())],
            [SIDE_NAMES.index(side) for side in body.pop("short", ())],
            body.pop("for_later", False),
            body.pop("forfeit_ineligible", False),
        )
        return self._reply(self.report(card, body))

    def _reply(self, match: Match) -> Response:
        is_shown = self.shows_reasons or match.status == Match.Status.FINISHED
        sheet = match.sheet if is_shown and match.status != Match.Status.VOID else None
        lines = lines_of(sheet)
        games = games_on(rule_of(match).card, lines)
        filled = zip(games, [*lines, *[UNPLAYED] * len(games)], strict=False)
        is_begun = sheet and not sheet.submission.is_blank
        return self.reply(
            {
                "version": match.version,
                "status": match.status,
                "revision": sheet and sheet.number,
                "score": score_on(match, sheet) if sheet and is_begun else None,
                "games": [{"name": game.name, **_as_json(line)} for game, line in filled],
            }
        )


class Agreement(FixtureEndpoint):
    @extend_schema(request=AgreementSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """A captain agrees to a reported revision, or a scorer settles on it."""
        agree_to(self.subject, by=self.writer, **self.valid(AgreementSerializer))
        return self.reply_with_fixture()


class Walkover(FixtureEndpoint):
    @extend_schema(request=WalkoverSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """A team forfeits the whole fixture, at the stage's `forfeit_score`."""
        body = dict(self.valid(WalkoverSerializer))
        absent = [SIDE_NAMES.index(side) for side in body.pop("absent")]
        award_walkover(self.subject, absent, by=self.writer, **body)
        return self.reply_with_fixture()


def _line(game: dict[str, Any]) -> CardLine:
    winner, score = game.get("winner"), game.get("score")
    return CardLine(
        players=(game.get("home", ()), game.get("away", ())),
        winner=WINNERS[winner] if winner else None,
        score=score,
        forfeit=game.get("forfeit", False),
        pending=not (winner or score),
    )


def _as_json(line: CardLine) -> dict[str, Any]:
    winner = next(name for name, side in WINNERS.items() if side == line.winner)
    return dict(zip(SIDE_NAMES, line.players, strict=True)) | {
        "winner": None if line.pending else winner,
        "score": line.score,
        "forfeit": line.forfeit,
    }


urlpatterns = [
    path("fixtures/<int:pk>/card/", FixtureCard.as_view()),
    path("fixtures/<int:pk>/agree/", Agreement.as_view()),
    path("fixtures/<int:pk>/walkover/", Walkover.as_view()),
]
