"""A season's classes, and each player's class, starting average and couple."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from league.engine.names import name_key
from league.errors import InvalidInput
from league.models import Season, SeasonClass, SeasonPlayer
from league.queries.access import Actor
from league.services.audit import audit
from league.services.input_checks import assign, inside, no_such_player
from league.services.seasons.checks import changing_season, require_season_open

MOST_CLASSES = 20


def set_classes(season: Season, classes: Sequence[Mapping[str, Any]], *, by: Actor) -> None:
    """All of them, highest first. Each has a `name`, and may have a `least_average`.

    One that has an `id`, or else the name of a present class, keeps that class's players.
    """
    with changing_season(season, by=by):
        require_season_open(season)
        if len(classes) > MOST_CLASSES:
            message = _("A season has at most %(n)s classes.") % {"n": MOST_CLASSES}
            raise InvalidInput(message, "classes")
        left = season.classes.in_bulk()
        named = {
            name_key(x.name): pk
            for pk, x in left.items()
            if all(pk != c.get("id") for c in classes)
        }
        kept: list[SeasonClass] = []
        for position, given in enumerate(classes):
            with inside("classes", position):
                if given.get("id") and given["id"] not in left:
                    raise InvalidInput(_("This season has no such class."), "id")
                pk = given.get("id") or named.get(name_key(given["name"]))
                own = left.pop(pk, None) or SeasonClass(season=season)
                fields = {"name": given["name"], "least_average": given.get("least_average")}
                assign(own, fields, set(fields))
                _check_follows(own, kept)
            own.position = position
            own.save()
            kept.append(own)
        season.classes.filter(pk__in=left).delete()
        audit(by, "season.classes_changed", season)


def note_players(season: Season, players: Sequence[Mapping[str, Any]], *, by: Actor) -> None:
    """Each names a `player`, with any of `season_class`, `starting_average` and `couple`.

    Whoever and whatever is not named stays as it is, and None takes a detail away.
    """
    with changing_season(season, by=by):
        require_season_open(season)
        names = dict(season.club.players.values_list("id", "name"))
        classes = {None, *season.classes.values_list("id", flat=True)}
        roster = {each.player_id: each for each in season.roster.all()}
        for index, given in enumerate(players):
            with inside("players", index):
                fields = dict(given)
                if (player := fields.pop("player")) not in names:
                    raise no_such_player("player")
                noted = roster.setdefault(player, SeasonPlayer(season=season, player_id=player))
                fields["season_class_id"] = fields.pop("season_class", noted.season_class_id)
                if fields["season_class_id"] not in classes:
                    raise InvalidInput(_("This season has no such class."), "season_class")
                if assign(noted, fields, {"season_class_id", "starting_average", "couple"}):
                    noted.save()
        sizes = Counter(each.couple for each in roster.values())
        for index, given in enumerate(players):
            if (couple := given.get("couple")) and sizes[couple] > 2:
                message = _("More than two players have the number %(couple)s.")
                raise InvalidInput(message % {"couple": couple}, "players", index, "couple")
        season.roster.filter(season_class=None, starting_average=None, couple=None).delete()
        audit(by, "season.players_noted", season)


def _check_follows(own: SeasonClass, higher: Sequence[SeasonClass]) -> None:
    if any(name_key(each.name) == name_key(own.name) for each in higher):
        raise InvalidInput(_("Two classes have this name."), "name")
    limits = [each.least_average for each in higher if each.least_average is not None]
    if limits and own.least_average is not None and own.least_average >= limits[-1]:
        message = _("Enter less than for the class above. The highest class comes first.")
        raise InvalidInput(message, "least_average")
