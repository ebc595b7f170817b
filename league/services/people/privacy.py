"""Handing over a player's data, and forgetting who they were.

Their results stay, since they are other people's too.
"""

import json

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from league.engine.names import sort_name
from league.models import (
    Attendance,
    AuditEvent,
    Club,
    Invitation,
    OutgoingMail,
    Player,
    Role,
    Scoresheet,
    User,
)
from league.queries.access import Actor, account_of
from league.queries.people.personal_data import personal_data
from league.queries.sessions.planning import coming_sessions, has_begun
from league.services.audit import audit
from league.services.clubs import remove_member
from league.services.locks import lock_club
from league.services.people.cached_tables import outdate_cached_tables
from league.services.people.erasing_names import erase_name
from league.services.people.wiping import wipe_deleted_data
from league.services.permissions import require_role
from league.services.teams.squads import leave_every_squad


def export_person(player: Player, *, by: Actor) -> bytes:
    """One person's data as JSON, for themselves or an organiser. The log says who took it."""
    if player.user_id is None or player.user != account_of(by):
        require_role(by, player.club_id, Role.ORGANISER)
    text = json.dumps(personal_data(player), cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
    audit(by, "player.exported", player)
    return f"{text}\n".encode()


def require_may_anonymise(by: Actor, player: Player) -> None:
    """With an account it also ends a membership, which is for an owner or the member."""
    if player.user_id is None:
        require_role(by, player.club_id, Role.ORGANISER)
    elif player.user != account_of(by):
        require_role(by, player.club_id, Role.OWNER)


@transaction.atomic
def anonymise_player(player: Player, *, by: Actor) -> None:
    """It can't be undone. An account that belongs to no other club is deleted."""
    lock_club(player.club_id)
    player.refresh_from_db()
    require_may_anonymise(by, player)
    club, user = player.club, player.user
    alias = _("Former player %(number)s") % {"number": player.pk}
    outdate_cached_tables(club)
    erase_name(player, alias)
    _take_back_answers(player)
    leave_every_squad(player)
    Invitation.objects.filter(player=player).delete()
    club.jobs.all().delete()  # an upload or its preview may name them
    audit(by, "player.anonymised", player)
    if user:
        _forget_account(user, club, by)
    player.name, player.sort_name, player.is_retired = alias, sort_name(alias), True
    player.email, player.external_id, player.user = "", "", None
    player.save()
    # The name is gone either way, so a full disk must not make it look as if nothing happened.
    transaction.on_commit(wipe_deleted_data, robust=True)


def _take_back_answers(player: Player) -> None:
    """An excuse for a night that has begun stays, as it may have earned points."""
    sessions = coming_sessions(player.club)
    to_come = [each for each in sessions if not has_begun(each) and not each.loose_matches.exists()]
    excused = Q(status=Attendance.Status.EXCUSED, session__in=to_come)
    player.attendances.filter(Q(status=Attendance.Status.COMING) | excused).delete()


def _forget_account(user: User, club: Club, by: Actor) -> None:
    if membership := club.memberships.filter(user=user).first():
        remove_member(membership, by=by)
    club.audit_events.filter(actor=user).update(actor=None)
    AuditEvent.objects.filter(club=club, detail__user=user.pk).update(detail={})
    Scoresheet.objects.filter(match__club=club, author=user).update(author=None)
    club.invitations.filter(created_by=user).delete()
    OutgoingMail.objects.filter(club=club, user=user).delete()
    if not user.is_superuser and not user.memberships.exists():
        User.objects.filter(pk=user.pk).delete()
