from functools import cache
from itertools import chain, count
from zoneinfo import available_timezones

from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from league.errors import Conflict, InvalidInput
from league.models import NAME_LENGTH, Club, Membership, Player, Role, User
from league.queries.access import Actor, account_of
from league.services.audit import audit
from league.services.events import HistoryChanged, emit
from league.services.input_checks import assign, check_fields, one_line
from league.services.locks import lock_club
from league.services.permissions import require_an_owner, require_role
from league.services.players import new_player


@transaction.atomic
def create_club(
    name: str, *, slug: str = "", time_zone: str = "UTC", owner: User | None = None, by: Actor
) -> Club:
    """Whoever founds a club owns it, unless another owner is named."""
    require_an_owner(by)
    name = one_line(name)
    club = Club(name=name, slug=slug or _slug_for(name), time_zone=time_zone)
    check_fields(club)
    _check_time_zone(time_zone)
    if Club.objects.filter(slug=club.slug).exists():
        message = _("Another club already has the short name %(slug)s.")
        raise InvalidInput(message % {"slug": club.slug}, "slug")
    club.save()
    if owner := owner or account_of(by):
        Membership.objects.create(club=club, user=owner, role=Role.OWNER)
    audit(by, "club.created", club)
    return club


@transaction.atomic
def update_club(club: Club, *, by: Actor, **changes: object) -> None:
    require_role(by, club.pk, Role.OWNER)
    changed = assign(club, changes, {"name", "time_zone"})
    _check_time_zone(club.time_zone)
    club.save(update_fields=changed)
    if "time_zone" in changed:
        emit(HistoryChanged(club.pk))
    audit(by, "club.changed", club, fields=changed)


@transaction.atomic
def change_role(membership: Membership, role: Role, *, by: Actor) -> None:
    require_role(by, membership.club_id, Role.OWNER)
    if role != Role.OWNER:
        _keep_an_owner(membership)
    membership.role = role
    check_fields(membership)
    membership.save(update_fields=["role"])
    audit(by, "membership.changed", membership, user=membership.user_id, role=role)


@transaction.atomic
def remove_member(membership: Membership, *, by: Actor) -> None:
    """Their player and its results stay, no longer linked to the account."""
    if by != membership.user:
        require_role(by, membership.club_id, Role.OWNER)
    _keep_an_owner(membership)
    audit(by, "membership.removed", membership, user=membership.user_id)
    Player.objects.filter(club=membership.club, user=membership.user).update(user=None)
    membership.delete()


@transaction.atomic
def ensure_own_player(actor: Actor, club: Club) -> Player:
    """A member's player in this club, made now if they have not claimed one."""
    require_role(actor, club.pk, Role.MEMBER)
    user = account_of(actor)
    if user is None:
        raise ValueError("Only an account has a player of its own.")
    lock_club(club.pk)
    player = Player.objects.filter(club=club, user=user).first()
    if player is None:
        player = new_player(club, name=user.name or _("Club member"), email=user.email)
        player.user = user
        player.save()
        audit(user, "player.created", player)
    return player


def free_slug(stem: str) -> str:
    taken = set(Club.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    numbered = (f"{stem}-{number}" for number in count(2))
    return next(slug for slug in chain([stem], numbered) if slug not in taken)


def _slug_for(name: str) -> str:
    """A name in another alphabet leaves nothing to make one from."""
    return slugify(name)[:NAME_LENGTH] or free_slug("club")


def _keep_an_owner(leaving: Membership) -> None:
    lock_club(leaving.club_id)
    owners = Membership.objects.filter(club_id=leaving.club_id, role=Role.OWNER)
    if list(owners) == [leaving]:
        raise Conflict("last_owner", _("A club needs an owner. Make someone else one first."))


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"Factory", "localtime"} | {"UTC"})


def _check_time_zone(name: str) -> None:
    if name != "UTC" and name not in time_zones():
        raise InvalidInput(_("Choose a time zone such as Europe/Amsterdam."), "time_zone")
