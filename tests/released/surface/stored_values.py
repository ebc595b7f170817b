"""Defaults and limits that the API applies, but that its schema doesn't show."""

from django.apps import apps
from django.core.validators import MaxValueValidator, MinValueValidator

from tests.released.surface.facts import Facts

BOUNDS = {MinValueValidator: "minimum", MaxValueValidator: "maximum"}


def applied_defaults(club):
    """What a thing has when the request that made it didn't say."""
    friendly = club.export()["appointment.json"][0]
    made = {
        "player": (club.players[0], "email external_id is_guest is_retired"),
        "season": (club.season, "is_public"),
        "session": (club.session, "time minutes name place is_cancelled"),
        "tournament": (club.tournament, "mode visibility team_best club_session"),
        "entry": (club.entries[1], "team fixed_table status"),
        "tournament's hall rules": (
            club.call("GET", f"{club.cup}hall-rules/"),
            "reporting auto_draw",
        ),
        "venue": (club.venue, "address capacity"),
        "league": (club.league, "every_days skip_dates promoted"),
        "open's sign-up settings": (club.open["signup"], " ".join(club.open["signup"])),
        "club game": (club.game, "winner target fewest_players most_players counters"),
        "practice game": (friendly["settings"], "turn_seconds bot_delay_seconds after_timeouts"),
    }
    return {
        f"a new {name}": Facts(defaults={key: thing[key] for key in keys.split() if key in thing})
        for name, (thing, keys) in made.items()
    }


def stored_limits():
    """Services check input against the models. Tables and columns go by their exported names."""
    limits = {
        f"{model._meta.model_name}.{field.attname}": _limits(field)
        for model in apps.get_app_config("league").get_models()
        for field in model._meta.fields
        if field.editable and not (field.is_relation or field.primary_key or field.choices)
    }
    return {"stored values": Facts(limits=limits)}


def _limits(field):
    # Not `validators`, which adds the range of whichever database is in use.
    own = {BOUNDS[type(x)]: _plain(x.limit_value) for x in field._validators if type(x) in BOUNDS}
    return own | ({"maxLength": field.max_length} if field.max_length else {})


def _plain(limit):
    return limit.isoformat() if hasattr(limit, "isoformat") else float(limit)
