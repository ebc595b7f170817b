"""Handing over a player's data, and forgetting who they were.

Their results stay, since they are other people's too.
"""

import json

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from league.engine.names import sort_name
from league.models import AuditEvent, Club, Entry, Invitation, Player, Role, Scoresheet, User
from league.queries.access import Actor, account_of
from league.queries.people.personal_data import personal_data
from league.queries.people.relations import relations_to
from league.services.audit import audit
from league.services.clubs import remove_member
from league.services.locks import lock_club
from league.services.people.cached_tables import outdate_cached_tables
from league.services.people.scrubbing import (
    Scrubber,
    free_text_fields,
    scrub_field,
    scrub_free_text,
    scrub_stored_replies,
)
from league.services.permissions import require_role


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
    known_as = [player.name, player.email, *([user.name, user.email] if user else [])]
    outdate_cached_tables(club)

    entry_names = _clear_entry_names(player)
    _clear_notes_about(player)
    # A single word, such as Jan or May, means other things elsewhere in the club.
    scrub = Scrubber([word for word in known_as if " " in word or "@" in word], alias)
    scrub_free_text(club, scrub)
    scrub_field(club.audit_events.exclude(detail={}), "detail", scrub)
    sheets = Scoresheet.objects.filter(match__club=club, written__icontains='"reason"')
    scrub_field(sheets, "written", scrub)
    scrub_stored_replies(club, Scrubber([*known_as, *entry_names], alias))

    Invitation.objects.filter(player=player).delete()
    audit(by, "player.anonymised", player)
    if user:
        _forget_account(user, club, by)
    player.name, player.sort_name, player.is_retired = alias, sort_name(alias), True
    player.email, player.external_id, player.user = "", "", None
    player.save()


def _clear_entry_names(player: Player) -> list[str]:
    """Such a name may be a nickname. Without one, an entry is called after its players."""
    entries = Entry.objects.filter(
        Q(pk__in=player.entered.values("entry")) | Q(pk__in=player.seats.values("entry"))
    ).exclude(name="")
    names = list(entries.values_list("name", flat=True))
    entries.update(name="")
    return names


def _clear_notes_about(player: Player) -> None:
    """A reason can give someone away without naming them."""
    sheets = Scoresheet.objects.filter(match__in=player.seats.values("side__match"))
    sheets.exclude(reason="").update(reason="")
    for sheet in sheets.filter(written__icontains='"reason"').only("written"):
        for adjustment in sheet.written.get("adjustments", ()):
            adjustment["reason"] = ""
        sheet.save(update_fields=["written"])
    for relation in relations_to(Player):
        if fields := free_text_fields(relation.model):
            relation.rows(player).update(**dict.fromkeys(fields, ""))


def _forget_account(user: User, club: Club, by: Actor) -> None:
    if membership := club.memberships.filter(user=user).first():
        remove_member(membership, by=by)
    club.audit_events.filter(actor=user).update(actor=None)
    AuditEvent.objects.filter(club=club, detail__user=user.pk).update(detail={})
    Scoresheet.objects.filter(match__club=club, author=user).update(author=None)
    club.invitations.filter(created_by=user).delete()
    if not user.is_superuser and not user.memberships.exists():
        User.objects.filter(pk=user.pk).delete()
