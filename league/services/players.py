from collections.abc import Sequence
from dataclasses import asdict, dataclass

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from league.engine.names import filed_as, sort_name, surname_position
from league.errors import Conflict, InvalidInput
from league.models import NAME_LENGTH, Club, ClubSession, Player, Role, Tournament
from league.queries.access import Actor
from league.queries.fixtures.cards import sheets_naming
from league.services.audit import audit
from league.services.input_checks import assign, inside, one_line
from league.services.locks import lock_club
from league.services.permissions import require_role

EDITABLE = {"name", "email", "external_id", "is_guest", "is_retired"}


@dataclass(frozen=True)
class PlayerDetails:
    """None leaves a field as it is on a player who is found again by `external_id`."""

    name: str
    email: str | None = None
    external_id: str = ""
    is_guest: bool | None = None


def new_player(club: Club, **fields: object) -> Player:
    """Checked, but not yet saved."""
    player = Player(club=club)
    _edit(player, fields)
    return player


def file_under(player: Player, surname: str = "") -> None:
    """Sets where the player sorts. It is stored, so it is the same in every reader's language."""
    player.sort_name = _sort_name(player.name, surname)


@transaction.atomic
def add_players(club: Club, people: Sequence[PlayerDetails], *, by: Actor) -> list[Player]:
    """All or nothing. A known `external_id` updates that player; problems name their index."""
    require_role(by, club.pk, Role.ORGANISER)
    lock_club(club.pk)
    known = {player.external_id: player for player in club.players.exclude(external_id="")}
    players, created, updated = [], [], []
    for index, person in enumerate(people):
        fields = {name: value for name, value in asdict(person).items() if value is not None}
        with inside(index):
            if player := known.get(one_line(person.external_id)):
                if _edit(player, fields) and player.pk:
                    updated.append(player)
            else:
                player = new_player(club, **fields)
                created.append(player)
        if player.external_id:
            known[player.external_id] = player
        players.append(player)
    Player.objects.bulk_create(created)
    Player.objects.bulk_update(updated, [*EDITABLE, "sort_name"], batch_size=500)
    refresh_tournaments_of(updated)
    if created or updated:
        ids = {"created": [p.pk for p in created], "updated": [p.pk for p in updated]}
        audit(by, "players.added", club, **ids)
    return players


@transaction.atomic
def update_player(player: Player, *, by: Actor, surname: str = "", **changes: object) -> None:
    """A `surname` says which part of the name the player sorts under."""
    require_role(by, player.club_id, Role.ORGANISER)
    lock_club(player.club_id)
    if surname == player.surname:  # sent back as it was read, perhaps with another name
        surname = ""
    changed = _edit(player, changes)
    if surname:
        if surname_position(player.name, surname) is None:
            raise InvalidInput(_("Type it as it stands in the name."), "surname")
        file_under(player, surname)
    namesakes = player.club.players.exclude(pk=player.pk).filter(external_id=player.external_id)
    if player.external_id and namesakes.exists():
        raise InvalidInput(_("Another player has this id."), "external_id")
    player.save(update_fields=[*changed, "sort_name"])
    refresh_tournaments_of([player])
    audit(by, "player.changed", player, fields=[*changed, "sort_name"] if surname else changed)


@transaction.atomic
def delete_player(player: Player, *, by: Actor) -> None:
    require_role(by, player.club_id, Role.ORGANISER)
    lock_club(player.club_id)
    if has_history(player):
        message = _("%(player)s has been entered or has played, so retire them instead.")
        raise Conflict("player_has_history", message % {"player": player})
    audit(by, "player.deleted", player)
    # Turning up can earn points, and season tables are cached by these versions.
    attended = ClubSession.objects.filter(attendances__player=player)
    attended.update(version=F("version") + 1)
    player.delete()


def has_history(player: Player) -> bool:
    return player.seats.exists() or player.entered.exists() or any(sheets_naming(player))


def refresh_tournaments_of(players: Sequence[Player]) -> None:
    """Cached standings hold names, so a changed player makes their tournaments new versions."""
    if players:
        Tournament.objects.filter(entries__members__player__in=players).update(
            version=F("version") + 1
        )


def _edit(player: Player, fields: dict[str, object]) -> list[str]:
    if isinstance(email := fields.get("email"), str):
        fields = fields | {"email": email.lower()}
    # What an organiser or a file's column said outlasts a correction to the rest of the name.
    was_told = player.sort_name != _sort_name(player.name)
    surname = filed_as(player.name, player.sort_name)[0] if was_told else ""
    changed = assign(player, fields, EDITABLE)
    if "name" in changed:
        file_under(player, surname)
    return changed


def _sort_name(name: str, surname: str = "") -> str:
    """Whoever types on a Spanish page, or on a Spanish site, is taken to give two surnames."""
    is_spanish = "es" in (get_language(), settings.LANGUAGE_CODE)
    return sort_name(name, surname, two_surnames=is_spanish)[: 2 * NAME_LENGTH]
