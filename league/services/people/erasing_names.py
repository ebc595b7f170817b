"""Where a player's name is looked for, and how much of it counts there."""

from collections.abc import Callable, Iterable
from typing import Any

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils.dates import MONTHS, MONTHS_3
from django.utils.translation import override

from league.engine.names import search_key, telling_words
from league.models import Entry, Player, Scoresheet
from league.queries.people.anonymised import anonymised_players
from league.queries.people.relations import relations_to
from league.services.people.erasing_signups import erase_from_signups
from league.services.people.scrubbing import (
    Scrubber,
    free_text_fields,
    scrub_field,
    scrub_free_text,
    scrub_stored_replies,
    scrub_teams,
)
from league.services.results.recording import REASON_LENGTH


def erase_name(player: Player, alias: str) -> None:
    """The closer a text is to the player, the less of their name it takes to give them away."""
    club, user = player.club, player.user
    is_again = player.name.endswith(f" {player.pk}") and player in anonymised_players(club)
    names = [] if is_again else [player.name, *([user.name] if user else [])]
    addresses = [player.email, user.email if user else ""]
    others = list(club.players.exclude(pk=player.pk).values_list("name", flat=True))
    whole = [*addresses, *(name for name in names if " " in name)]
    single = [name for name in names if " " not in name and not _is_ambiguous(name, others)]
    parts = [word for name in names for word in telling_words(name)]

    scrub = Scrubber([*whole, *single], alias, others)
    nearby = Scrubber([*whole, *parts, *(f"{word}s" for word in parts)], alias, others)
    entries = Entry.objects.filter(
        Q(pk__in=player.entered.values("entry")) | Q(pk__in=player.seats.values("entry"))
    )
    teams = set(entries.values_list("team", flat=True))
    scrub_teams(club, lambda team: nearby(team) if team in teams else scrub(team))

    erase_from_signups(player, alias, scrub, addresses)

    # An entry's name may be a nickname. Without one, it is called after its players.
    cleared = [*_clear(entries, "name"), *_clear_notes_about(player)]
    scrub_free_text(club, scrub, titles=Scrubber(whole, alias, others))
    scrub_field(club.audit_events.exclude(detail={}), "detail", Scrubber(whole, alias, others))
    for sheet in _with_penalties(Scoresheet.objects.filter(match__club=club)):
        _rewrite_penalties(sheet, scrub)
    renamed = [team for team in teams if nearby(team) != team]
    notes = [text for text in cleared if not text.isdigit()]  # which would be found in dates
    phrases = [*addresses, *names, *notes, *renamed]
    in_replies = Scrubber(phrases, alias, others)
    scrub_stored_replies(club, lambda reply: _without_external_id(in_replies(reply), player, alias))


def _without_external_id(value: Any, player: Player, alias: str) -> Any:
    """Found by whose it is, since an id such as 17 means other things too."""
    if isinstance(value, list):
        return [_without_external_id(each, player, alias) for each in value]
    if not isinstance(value, dict):
        return value
    if "external_id" in value and (value.get("id") == player.pk or value.get("name") == alias):
        return value | {"external_id": ""}
    return {key: _without_external_id(each, player, alias) for key, each in value.items()}


def _is_ambiguous(word: str, others: Iterable[str]) -> bool:
    """Jan or May could be someone else, or a month."""
    taken = {each for name in others for each in telling_words(name)}
    for language, _name in settings.LANGUAGES:
        with override(language):
            taken |= {str(month) for month in (*MONTHS.values(), *MONTHS_3.values())}
    return search_key(word) in map(search_key, taken)


def _clear(rows: QuerySet[Any], field: str) -> list[str]:
    """Gives the texts that were there."""
    filled = rows.exclude(**{field: ""})
    texts = list(filled.values_list(field, flat=True))
    filled.update(**{field: ""})
    return texts


def _clear_notes_about(player: Player) -> list[str]:
    """A reason can give someone away without naming them."""
    sheets = Scoresheet.objects.filter(match__in=player.seats.values("side__match"))
    notes = _clear(sheets, "reason")
    for sheet in _with_penalties(sheets):
        notes += _rewrite_penalties(sheet, lambda _reason: "")
    for relation in relations_to(Player):
        for field in free_text_fields(relation.model):
            notes += _clear(relation.rows(player), field)
    return notes


def _with_penalties(sheets: QuerySet[Scoresheet]) -> QuerySet[Scoresheet]:
    return sheets.filter(written__icontains='"reason"').only("written")


def _rewrite_penalties(sheet: Scoresheet, rewrite: Callable[[str], str]) -> list[str]:
    """Gives the reasons that it changed."""
    changed = []
    for penalty in sheet.written.get("adjustments", ()):
        if (reason := penalty.get("reason")) and rewrite(reason) != reason:
            changed.append(reason)
            penalty["reason"] = rewrite(reason)[:REASON_LENGTH]
    if changed:
        sheet.save(update_fields=["written"])
    return changed
