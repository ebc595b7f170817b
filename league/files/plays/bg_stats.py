"""The JSON that the BG Stats app exports. Only the fields below are read."""

import datetime
from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from gameplugins.contract import _
from league.files.errors import FileTooLarge, UnreadableFile, quoted
from league.files.limits import MAX_BYTES, MAX_ROWS, size_of
from league.files.people import MAX_NAME, Person, as_matched, name_key
from league.files.plays.records import PlayRow, PlaysFile, PlaySide
from league.files.plays.sums import worked_out
from league.files.text import tidy

IDENTITY_LENGTH = 64

T = TypeVar("T")
Many = Annotated[list[T], Field(fail_fast=True)]  # so not an error for each of a million items
Text = Annotated[str, BeforeValidator(lambda value: "" if value is None else tidy(str(value)))]
Flag = Annotated[bool, BeforeValidator(lambda value: value or False)]


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Player(_Part):
    id: int
    name: Text = ""
    is_anonymous: Flag = False


class _Game(_Part):
    id: int
    name: Text = ""
    highest_wins: bool | None = None
    no_points: Flag = False
    cooperative: Flag = False


class _PlayerScore(_Part):
    player_ref_id: int | None = None
    score: Text = ""
    winner: Flag = False
    rank: Text = ""
    team: Text = ""


class _Play(_Part):
    uuid: Text = ""
    play_date: Text = ""
    game_ref_id: int | None = None
    uses_teams: Flag = False
    ignored: Flag = False
    player_scores: Many[_PlayerScore] | None = None


class _Export(_Part):
    players: Many[_Player]
    games: Many[_Game]
    plays: Many[_Play]


def at_play(number: int, message: str) -> str:
    return _("Play %(number)s: %(message)s") % {"number": number, "message": message}


def left_out(cause: str) -> str:
    return _("%(cause)s This play is left out.") % {"cause": cause}


def read_export(text: str, matches: Mapping[str, str]) -> PlaysFile:
    reader = _Reader(export := _parsed(text), matches)
    plays = sorted(reader.plays(export), key=lambda play: (play.date, play.time))
    if not export.plays:
        raise UnreadableFile(_("The file has no plays in it."))
    if not plays:
        message = _("None of the file's plays can be imported. For example: %(cause)s")
        raise UnreadableFile(message % {"cause": reader.warnings[-1]})
    return PlaysFile(tuple(plays), tuple(reader.warnings), None)


def _parsed(text: str) -> _Export:
    """Pydantic's parser stops at a depth of 200, and keeps no field that it wasn't asked for."""
    if size_of(text) > MAX_BYTES or text.count("{") > 2 * MAX_ROWS:
        message = _("The export holds more than 10 MB, or too many plays. Export fewer at a time.")
        raise FileTooLarge(message)
    try:
        return _Export.model_validate_json(text)
    except ValidationError as invalid:
        first: Any = invalid.errors(include_input=False)[0]
    if "recursion" in first["msg"]:
        raise UnreadableFile(_("This JSON is nested too deeply to be a BG Stats export."))
    if first["type"] == "json_invalid":
        place = first["msg"].rpartition(" at ")[2]
        message = _("This JSON is damaged or cut off, at %(place)s. Export it again.")
    elif len(first["loc"]) < 2:
        place = ""
        message = _("This is JSON, but no BG Stats export, which has players, games and plays.")
    else:
        place = ".".join(map(str, first["loc"]))
        message = _("The export has something unexpected at %(place)s. Export it again.")
    raise UnreadableFile(message % {"place": place})


class _Reader:
    def __init__(self, export: _Export, matches: Mapping[str, str]) -> None:
        self.games: dict[int | None, _Game] = {game.id: game for game in export.games}
        self.warnings: list[str] = []
        self.people: dict[int | None, Person] = {}
        seen: dict[str, int] = {}
        for player in export.players:
            if player.name and not player.is_anonymous:
                name = player.name[: MAX_NAME - 8]
                # The app tells namesakes apart by their ids, and a club by their names.
                seen[name_key(name)] = times = seen.get(name_key(name), 0) + 1
                if times > 1:
                    name = f"{name} ({times})"
                    message = _("Two players have one name, so the later one is “%(name)s”.")
                    self.warnings.append(message % {"name": name})
                self.people[player.id] = as_matched(matches, Person(0, name))

    def plays(self, export: _Export) -> Iterator[PlayRow]:
        if ignored := sum(play.ignored for play in export.plays):
            message = _("Plays that BG Stats ignores for its statistics are left out: %(count)s.")
            self.warnings.append(message % {"count": ignored})
        for number, play in enumerate(export.plays, start=1):
            try:
                if not play.ignored:
                    yield self._play(number, play)
            except UnreadableFile as cause:
                self.warnings.append(at_play(number, left_out(str(cause))))

    def _play(self, number: int, play: _Play) -> PlayRow:
        game = self.games.get(play.game_ref_id)
        if game is None or not game.name:
            raise UnreadableFile(_("Its game is not in the export."))
        try:
            moment = datetime.datetime.fromisoformat(play.play_date)
            if not 1900 <= moment.year < 2200:
                raise ValueError(moment)
        except ValueError:
            message = _("%(cell)s is not a date.") % {"cell": quoted(play.play_date)}
            raise UnreadableFile(message) from None
        if not play.player_scores:
            raise UnreadableFile(_("It has no players."))
        return PlayRow(
            number,
            game.name,
            moment.date(),
            tuple(self._side(number, game, seats) for seats in _teams(game, play)),
            moment.time(),
            identity=play.uuid[:IDENTITY_LENGTH],
            lowest_wins=game.highest_wins is False,
            is_cooperative=game.cooperative,
        )

    def _side(self, number: int, game: _Game, seats: list[_PlayerScore]) -> PlaySide:
        known = (self.people.get(seat.player_ref_id) for seat in seats)
        players = tuple(dict.fromkeys(filter(None, known)))
        score = None if game.no_points else self._score(number, seats)
        ranks = [int(seat.rank[:3]) for seat in seats if seat.rank.isdecimal()]
        won = any(seat.winner for seat in seats)
        return PlaySide(
            players, score, won, min(ranks, default=0) or None, len(seats) - len(players)
        )

    def _score(self, number: int, seats: list[_PlayerScore]) -> Fraction | None:
        """Team-mates each carry the team's score, or each a part of it."""
        figures = []
        for written in (seat.score for seat in seats if seat.score):
            if (figure := worked_out(written)) is None:
                message = _("The score %(cell)s is not a number, and is left out.")
                self.warnings.append(at_play(number, message % {"cell": quoted(written)}))
                return None
            figures.append(figure)
        return sum(figures, Fraction(0)) if len(set(figures)) > 1 else next(iter(figures), None)


def _teams(game: _Game, play: _Play) -> list[list[_PlayerScore]]:
    """In a co-operative game everyone is on one side, unless some won and others lost."""
    teams: dict[Hashable, list[_PlayerScore]] = {}
    for position, seat in enumerate(play.player_scores or ()):
        key: Hashable = position
        if play.uses_teams and seat.team:
            key = seat.team
        elif game.cooperative:
            key = ("together", seat.winner)
        teams.setdefault(key, []).append(seat)
    return list(teams.values())
