"""Taking a name out of whatever people have typed."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count
from typing import Any

from django.apps import apps
from django.db.models import CharField, ForeignKey, JSONField, Model, Q, QuerySet, TextField
from django.utils import timezone

from league.engine.names import search_key
from league.models import (
    NAME_LENGTH,
    Club,
    ClubGame,
    ClubRuleBook,
    ClubSession,
    Division,
    ExtraTable,
    IdempotencyKey,
    League,
    Match,
    Move,
    Player,
    PlayState,
    Rating,
    RatingList,
    Review,
    Season,
    SeasonClass,
    Signup,
    Tournament,
    Venue,
)
from league.services.idempotency import KEPT_FOR

TITLED = (
    ClubGame,
    ClubRuleBook,
    ClubSession,
    Division,
    ExtraTable,
    League,
    Season,
    SeasonClass,
    Tournament,
    Venue,
)
NOT_TYPED = (Move, PlayState, Rating, Review)  # and large
# The columns that hold a game's key.
GAME_KEYS: tuple[tuple[type[Model], str], ...] = (
    (ClubGame, "key"),
    (Match, "game"),
    (PlayState, "game"),
    (RatingList, "game"),
    (Tournament, "game"),
)
LONGEST_CODE = 64

Column = tuple[QuerySet[Any], str]


class Scrubber:
    """Replaces whole words, in text or anywhere in a JSON value, in any case and without accents.

    What is `spared` stays, so that taking out Jan leaves Jan Smit alone.
    """

    def __init__(self, words: Iterable[str], replacement: str, spared: Iterable[str] = ()) -> None:
        wanted = {each for word in words if word for each in (word, word.lower(), search_key(word))}
        overlap = {x for x in map(str.lower, [*spared, replacement]) if any(y in x for y in wanted)}
        self.spared = overlap - wanted
        longest_first = sorted(wanted | self.spared, key=len, reverse=True)
        choices = "|".join(map(re.escape, longest_first)) or "(?!)"
        self.pattern = re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE)
        self.replacement = replacement

    def __call__(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.pattern.sub(
                lambda found: found[0] if found[0].lower() in self.spared else self.replacement,
                value,
            )
        if isinstance(value, dict):
            return {key: self(each) for key, each in value.items()}
        return [self(each) for each in value] if isinstance(value, list) else value


def with_keys(change: Callable[[str], str], value: Any) -> Any:
    """Changes each text in a JSON value, and also each key, as a counter's name is."""
    if isinstance(value, dict):
        return {change(key): with_keys(change, each) for key, each in value.items()}
    if isinstance(value, list):
        return [with_keys(change, each) for each in value]
    return change(value) if isinstance(value, str) else value


def scrub_field(rows: QuerySet[Any], field: str, scrub: Callable[[Any], Any]) -> None:
    limit = getattr(rows.model._meta.get_field(field), "max_length", None)
    values = rows.order_by().values_list("pk", field).iterator()
    changes = [(pk, clean) for pk, value in values if (clean := scrub(value)) != value]
    for pk, clean in changes:
        rows.model._base_manager.filter(pk=pk).update(**{field: clean[:limit] if limit else clean})


def scrub_teams(columns: Sequence[Column], scrub: Callable[[str], str]) -> list[str]:
    """Two teams must not end up with the same name. Gives the names that it changed."""
    taken = {name for rows, field in columns for name in rows.values_list(field, flat=True)}
    changed = [team for team in sorted(taken) if scrub(team) != team]
    for team in changed:
        clean = scrub(team)
        numbered = (f"{clean[: NAME_LENGTH - 6]} ({number})" for number in count(2))
        free = next(x for x in chain([clean[:NAME_LENGTH]], numbered) if x not in taken)
        taken.add(free)
        for rows, field in columns:
            rows.filter(**{field: team}).update(**{field: free})
    return changed


def scrub_free_text(club: Club, scrub: Scrubber, *, titles: Scrubber) -> None:
    """Every name, note and reason in the club, but for its own name and other players'."""
    for rows in _tables_of(club):
        for field in free_text_fields(rows.model):
            filled = rows.exclude(**{field: ""})
            scrub_field(filled, field, titles if rows.model in TITLED else scrub)


def scrub_settings(club: Club, change: Callable[[str], str]) -> None:
    """All that the club keeps in JSON, so that a category or a counter changes everywhere alike."""
    for rows in _tables_of(club):
        for field in () if rows.model in NOT_TYPED else rows.model._meta.fields:
            # A sign-up's names may be a namesake's.
            if isinstance(field, JSONField) and (rows.model, field.name) != (Signup, "names"):
                with_text = rows.filter(**{f"{field.name}__icontains": '"'})
                scrub_field(with_text, field.name, partial(with_keys, change))


def replace_game_keys(club: Club, keys: dict[str, str]) -> None:
    """`keys` gives the new one by the old. Those inside JSON are for `scrub_settings`."""
    for model, field in GAME_KEYS:
        rows = model._base_manager.filter(**{str(_path_to_club(model)): club})
        for old, new in keys.items():
            rows.filter(**{field: old}).update(**{field: new})


def free_text_fields(model: type[Model]) -> list[str]:
    """Keys and codes are shorter than a name."""
    return [
        field.name
        for field in model._meta.fields
        if isinstance(field, CharField | TextField)
        and field.editable
        and (field.max_length or NAME_LENGTH) > LONGEST_CODE
    ]


def scrub_stored_replies(club: Club, scrub: Callable[[Any], Any]) -> None:
    """The replies stay, as without one a retried request would be carried out again."""
    IdempotencyKey.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
    callers = Q(user__in=club.memberships.values("user")) | Q(user__is_superuser=True)
    callers |= Q(user__in=club.audit_events.values("actor"))  # who may have left since
    for key in IdempotencyKey.objects.filter(callers).exclude(reply=b""):
        reply = json.loads(bytes(key.reply))
        if (clean := scrub(reply)) != reply:
            key.reply = json.dumps(clean).encode()
            key.save(update_fields=["reply"])


def _tables_of(club: Club) -> Iterator[QuerySet[Any]]:
    for model in apps.get_app_config("league").get_models():
        if model is not Player and (path := _path_to_club(model)):
            yield model._base_manager.filter(**{path: club})


def _path_to_club(model: type[Model]) -> str | None:
    """The shortest lookup through foreign keys that are never empty."""
    paths: list[tuple[type[Model], list[str]]] = [(model, [])]
    for reached, path in paths:
        for field in reached._meta.fields:
            if isinstance(field, ForeignKey) and not field.null:
                if field.related_model is Club:
                    return "__".join([*path, field.name])
                paths.append((field.related_model, [*path, field.name]))
    return None
