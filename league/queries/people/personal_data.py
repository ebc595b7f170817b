"""All that a club holds about one person, as plain data. The caller checks who is asking."""

from typing import Any

from django.db.models import Q

from league.models import Player, SignupPlayer, SquadMember
from league.queries.people.matches import PlayedMatch, match_ids_of, played_matches
from league.queries.people.relations import relations_to
from league.queries.ratings import history_of, ratings_of

TOLD_IN_FULL = {"EntryPlayer.player", "Rating.player", "Seat.player", "SignupPlayer.player"}
MATCHES_AT_ONCE = 400


def personal_data(player: Player) -> dict[str, Any]:
    details = ("id", "name", "email", "external_id", "is_guest", "is_retired")
    return {
        "club": player.club.name,
        "player": {name: getattr(player, name) for name in details},
        "account": _account(player),
        "entries": [
            {
                "tournament": each.tournament.name,
                "name": each.entry.name,
                "team": each.entry.team,
                "status": each.entry.status,
                "categories": each.entry.categories,
                "rating": each.entry.rating,
            }
            for each in player.entered.select_related("entry", "tournament")
        ],
        "signups": _signups(player),
        "matches": _matches(player),
        "ratings": [
            {
                "game": rating.rating_list.game,
                "rating": rating.points,
                "history": [{"date": day, "rating": x} for day, x in history_of(rating)],
            }
            for rating in ratings_of(player)
        ],
        "records": _other_records(player),
        "audit_log": _audit_log(player),
    }


def _account(player: Player) -> dict[str, Any] | None:
    if (user := player.user) is None:
        return None
    role = user.memberships.filter(club=player.club).values_list("role", flat=True).first()
    return {"name": user.name, "email": user.email, "joined": user.date_joined, "role": role}


def _signups(player: Player) -> list[dict[str, Any]]:
    """The address and the answers are those of whoever is named first."""
    links = SignupPlayer.objects.filter(player=player).select_related("signup__tournament")
    return [
        {
            "tournament": link.signup.tournament.name,
            "at": link.signup.created_at,
            "name": link.signup.names[link.index],
            "status": link.signup.status,
            "category": link.signup.category,
            "email": "" if link.index else link.signup.email,
            "answers": {} if link.index else link.signup.answers,
        }
        for link in links
    ]


def _matches(player: Player) -> list[dict[str, Any]]:
    ids = list(match_ids_of(player, public_only=False))
    batches = (ids[at : at + MATCHES_AT_ONCE] for at in range(0, len(ids), MATCHES_AT_ONCE))
    return [_match(each) for batch in batches for each in played_matches(player, batch)]


def _match(played: PlayedMatch) -> dict[str, Any]:
    match, sheet = played.match, played.match.sheet
    return {
        "id": match.pk,
        "date": played.day,
        "game": match.game,
        "tournament": match.tournament.name if match.tournament else None,
        "partners": [str(seat) for seat in played.partners],
        "opponents": [str(side) for side in played.others],
        "side": played.own.index,
        "total": sheet and sheet.totals[played.own.index],
        "place": played.own.place,
        "scoresheet": sheet and sheet.written,
        "reason": sheet and sheet.reason,
    }


def _other_records(player: Player) -> dict[str, list[dict[str, Any]]]:
    """Attendance and the like, by table. Fields that can't be edited hold digests and keys."""
    records: dict[str, list[dict[str, Any]]] = {}
    for relation in relations_to(Player):
        if str(relation) not in TOLD_IN_FULL:
            meta = relation.model._meta
            fields = [each.name for each in meta.fields if each.editable]
            if any(each.name == "session" for each in meta.fields):
                fields.append("session__date")
            if relation.model is SquadMember:
                fields.append("team__name")
            records.setdefault(str(meta.model_name), []).extend(
                relation.rows(player).values(*fields)
            )
    return records


def _audit_log(player: Player) -> list[dict[str, Any]]:
    theirs = Q(subject_type="player", subject_id=player.pk)
    if player.user_id:
        theirs |= Q(actor=player.user_id)
    events = player.club.audit_events.filter(theirs)
    return [dict(x) for x in events.values("at", "action", "subject_type", "subject_id")]
