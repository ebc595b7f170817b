"""Where a player's name is looked for, and how much of it counts there."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils.dates import MONTHS, MONTHS_3
from django.utils.text import slugify
from django.utils.translation import override

from league.engine.names import search_key, telling_words
from league.models import (
    Club,
    Deduction,
    Entry,
    OutgoingMail,
    Player,
    Scoresheet,
    Seat,
    Signup,
    Team,
)
from league.queries.club_games import forget_games, new_key
from league.queries.fixtures.cards import sheets_naming
from league.queries.people.anonymised import anonymised_players
from league.queries.people.relations import relations_to
from league.services.people.erasing_signups import erase_from_signups
from league.services.people.scrubbing import (
    Scrubber,
    free_text_fields,
    replace_game_keys,
    scrub_field,
    scrub_free_text,
    scrub_settings,
    scrub_stored_replies,
    scrub_teams,
    with_keys,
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
    renamed = _rename_teams(player, nearby, scrub)
    erase_from_signups(player, alias, scrub, addresses)

    # An entry's name may be a nickname. Without one, it is called after its players.
    nicknames = _clear(_own_entries(player), "name")
    cleared = [*nicknames, *_clear_notes_about(player)]
    for notes in _notes_about_their_teams(player):
        scrub_field(notes.exclude(reason=""), "reason", nearby)
    in_titles = Scrubber(whole, alias, others)
    # Words in settings have short limits, which the alias could exceed.
    in_settings = Scrubber(whole, f"#{player.pk}", others)
    keys = _new_game_keys(club, in_titles, [name for name in names if " " in name])
    scrub_field(Signup.objects.filter(tournament__club=club), "category", in_settings)
    scrub_free_text(club, scrub, titles=in_titles)
    for sheet in _with_penalties(Scoresheet.objects.filter(match__club=club)):
        _rewrite_penalties(sheet, scrub)

    def in_json(text: str) -> str:
        return keys.get(text) or str(in_settings(text))

    scrub_settings(club, in_json)
    replace_game_keys(club, keys)
    forget_games()
    logged = club.audit_events.exclude(detail={})
    scrub_field(logged, "detail", lambda detail: with_keys(in_json, in_titles(detail)))
    texts = {text for text in cleared if not text.isdigit()}  # which would be found in dates
    in_mail = Scrubber([*names, *texts.intersection(nicknames)], alias, others)
    scrub_field(OutgoingMail.objects.filter(club=club), "body", in_mail)
    in_replies = Scrubber([*addresses, *names, *texts, *renamed], alias, others)
    scrub_stored_replies(
        club,
        lambda reply: with_keys(in_json, _without_external_id(in_replies(reply), player, alias)),
    )


def _own_entries(player: Player) -> QuerySet[Entry]:
    """A team's entry is not theirs, though they have seats in its games."""
    theirs = Q(pk__in=player.entered.values("entry")) | Q(pk__in=player.seats.values("entry"))
    return Entry.objects.filter(theirs, club_team=None)


def _their_teams(player: Player) -> QuerySet[Team]:
    played_for = player.seats.values("entry__club_team")
    return Team.objects.filter(Q(pk__in=player.spells.values("team")) | Q(pk__in=played_for))


def _rename_teams(player: Player, nearby: Scrubber, scrub: Scrubber) -> list[str]:
    """Those that group single entries, and the club's own, whose entries repeat their names."""
    entries, teams = Entry.objects.filter(tournament__club=player.club), _their_teams(player)
    theirs = {
        *_own_entries(player).values_list("team", flat=True),
        *teams.values_list("name", flat=True),
        *entries.filter(club_team__in=teams).values_list("name", flat=True),
    }
    columns = [
        (entries, "team"),
        (entries.exclude(club_team=None), "name"),
        (player.club.teams.all(), "name"),
    ]
    return scrub_teams(columns, lambda team: nearby(team) if team in theirs else scrub(team))


def _notes_about_their_teams(player: Player) -> list[QuerySet[Any]]:
    entries = Entry.objects.filter(club_team__in=_their_teams(player))
    fixtures = Seat.objects.filter(entry__in=entries).values("side__match")
    return [
        Scoresheet.objects.filter(match__in=fixtures),
        Deduction.objects.filter(entry__in=entries),
    ]


def _new_game_keys(club: Club, scrub: Scrubber, names: Iterable[str]) -> dict[str, str]:
    """A key is made of the name that a club's game had at first. Gives the new one by the old."""
    games, keys = dict(club.games.values_list("key", "name")), dict[str, str]()
    slugs = [f"-{slug}" for name in names if "-" in (slug := slugify(name))]
    for key, name in games.items():
        if scrub(name) != name or any(re.search(rf"{slug}s?(-|$)", key) for slug in slugs):
            keys[key] = new_key(club.pk, scrub(name), {*games, *keys.values()})
    return keys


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
    entries = _own_entries(player)
    # A fixture's own match seats no players.
    seats = Seat.objects.filter(Q(player=player) | Q(player=None, entry__in=entries))
    cards = {sheet.match_id for sheet in sheets_naming(player)}
    sheets = Scoresheet.objects.filter(
        Q(match__in=seats.values("side__match")) | Q(match__in=cards)
    )
    notes = _clear(sheets, "reason") + _clear(Deduction.objects.filter(entry__in=entries), "reason")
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
