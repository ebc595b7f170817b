"""The table of who may do what, read from routes/.

A line is a method, a path, who is allowed, and a form or JSON body that would work.

- `$cup` stands for the id of `WholeClub.cup`, or for one of the values in `Blanks`.
- Who: `anyone`, `nobody`, or roles with commas between. `scorer+` is a scorer and all after it.
- A read writes nothing and anything else must write. `GET!` may add to the audit log, and
  `POST?` needn't write.
"""

import json
import re
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from string import Template

from django.contrib.contenttypes.models import ContentType
from django.db.models import Model

from league.engine.seasons.presets import PRESETS
from league.models import Player
from league.queries.online import play_view

ROLES = ("anonymous", "stranger", "rival", "member", "scorer", "organiser", "owner")
OUTSIDERS = ROLES[:3]
VERSIONED = ("table", "reported", "played", "fixture", "played_fixture")
PREFIXES = {"pages": "/", "api": "/api/v1/", "admin": "/admin/"}

# Each model in the admin: one of its rows, and whether it can be added and deleted there.
ADMIN_MODELS = {
    "attendance": "attendance add delete",
    "auditevent": "logged",
    "club": "club",
    "clubgame": "game add delete",
    "clubrulebook": "rule_book add delete",
    "clubsession": "night add delete",
    "deduction": "deduction add delete",
    "division": "division",
    "entry": "entry add delete",
    "fixture": "fixture",
    "hallrules": "rules add",
    "league": "draft_league add delete",
    "match": "played",
    "membership": "membership delete",
    "player": "ann add delete",
    "playstate": "play",
    "rating": "rating",
    "ratinglist": "rating_list",
    "round": "round",
    "scorerpass": "scorer_pass",
    "season": "season add delete",
    "seasonadjustment": "bonus add delete",
    "extratable": "extra_table add delete",
    "seasonclass": "season_class add",
    "seasonplayer": "noted",
    "signup": "waiting_signup add delete",
    "squadmember": "squad_member add delete",
    "team": "spare_team add delete",
    "tournament": "cup add delete",
    "venue": "spare_venue add delete",
}


@dataclass(frozen=True)
class Line:
    verb: str
    path: str
    who: str
    body: str = ""

    def __str__(self):
        return f"{self.verb} {self.path} {self.body}".strip()

    @property
    def method(self):
        return self.verb.rstrip("!?")

    @property
    def must_write(self):
        return self.method != "GET" and not self.verb.endswith("?")

    @property
    def is_api(self):
        return self.path.startswith(PREFIXES["api"])

    @property
    def is_admin(self):
        return self.path.startswith(PREFIXES["admin"])

    @property
    def names(self):
        return set(re.findall(r"\$(\w+)", f"{self.path} {self.body}"))

    @property
    def allowed(self):
        roles = []
        for word in {"anyone": ["anonymous+"], "nobody": []}.get(self.who, self.who.split(",")):
            first = ROLES.index(word.removesuffix("+"))
            roles += ROLES[first:] if word.endswith("+") else [word]
        return roles


def _admin_pages():
    for model, about in ADMIN_MODELS.items():
        row, *can = about.split()
        at = f"/admin/league/{model}/"
        yield Line("GET", at, "rival,organiser+")
        yield Line("GET", f"{at}add/", "rival,organiser+" if "add" in can else "nobody")
        yield Line("GET", f"{at}${row}/", "rival,organiser+")  # only redirects
        yield Line("GET", f"{at}${row}/change/", "organiser+")
        yield Line("GET", f"{at}${row}/history/", "organiser+")
        yield Line("GET", f"{at}${row}/delete/", "organiser+" if "delete" in can else "nobody")


def _written():
    for name, prefix in PREFIXES.items():
        for text in (Path(__file__).parent / "routes" / f"{name}.txt").read_text().splitlines():
            if text and not text.startswith("#"):
                verb, path, *rest = text.split(maxsplit=3)
                yield Line(verb, prefix + path, *rest)


LINES = [*_written(), *_admin_pages()]


class Blanks(dict):
    """What the table's `$names` stand for in one club. `ids` are those that name a row."""

    def __init__(self, club):
        things = vars(club).items()
        self.ids = {name: each.pk for name, each in things if isinstance(each, Model)}
        turn = play_view(club.running, club.member)
        super().__init__(
            **self.ids,
            **{name: each for name, each in things if isinstance(each, str)},
            **{f"{name}_version": _version(club, name) for name in VERSIONED},
            lineup=f"{club.entry.pk}-{club.other_entry.pk}",
            seq=turn.seq,
            move=json.dumps(turn.legal_moves[0]),
            tomorrow=club.tomorrow.strftime("%Y-%m-%dT%H:%M:%SZ"),
            next_week=(club.tomorrow + timedelta(days=6)).strftime("%Y-%m-%d"),
            preset=PRESETS[0].key,
            player_type=ContentType.objects.get_for_model(Player).pk,
        )

    def fill(self, text):
        return Template(text).substitute(self)


def _version(club, name):
    return club.club.matches.get(pk=getattr(club, name).pk).version
