"""Members enter a tournament as their own player, and take that back."""

from dataclasses import replace

from django.utils.translation import gettext as _

from league.errors import Conflict, InvalidInput
from league.models import Entry, EntryPlayer, Player, Role, Signup, Tournament
from league.queries.access import SYSTEM, Actor
from league.queries.sections import sections_of
from league.queries.signups import is_open_to_members, own_entry, own_signup, places_of
from league.services.audit import audit
from league.services.changes import changing
from league.services.clubs import ensure_own_player
from league.services.entries import EntryDetails, enter, remove_entry
from league.services.signups.cancelling import cancel_signup
from league.services.signups.signing_up import Sender, SignupDetails, ask_for_place


def enter_myself(
    tournament: Tournament,
    *,
    partner: Player | None = None,
    details: SignupDetails | None = None,
    sender: Sender | None = None,
    by: Actor,
) -> Entry | Signup:
    """Gives the entry, or a sign-up that has none yet. Entering again gives the same.

    Where sign-up is open they stand in line like anyone. `details` then names a guest partner.
    """
    with changing(tournament, by=by, role=Role.MEMBER, with_club=True):
        players = [ensure_own_player(by, tournament.club), *([partner] if partner else [])]
        if earlier := own_entry(tournament, by) or own_signup(tournament, by):
            return earlier
        if not is_open_to_members(tournament):
            raise Conflict("entries_closed", _("Ask an organiser to enter you."))
        _check_other_sections(tournament, players)
        if not tournament.signup_settings.open:
            return _enter_at_once(tournament, players, by=by)
        if partner:
            _check_partner(tournament, partner, players[0])
        details = details or SignupDetails()
        details = replace(details, names=[*(each.name for each in players), *details.names])
        signup = ask_for_place(tournament, details, sender or Sender(), known=players, by=by)
    return signup.entry or signup


def leave_tournament(tournament: Tournament, *, by: Actor) -> None:
    """Only before it has begun. After that an organiser withdraws the entry."""
    with changing(tournament, by=by, role=Role.MEMBER, with_club=True):
        if signup := own_signup(tournament, by):
            cancel_signup(signup, by=by)
        elif entry := own_entry(tournament, by):
            if not is_open_to_members(tournament):
                raise Conflict("entries_closed", _("Ask an organiser to withdraw you."))
            audit(by, "entry.left", entry)
            remove_entry(entry, by=SYSTEM)


def _enter_at_once(tournament: Tournament, players: list[Player], *, by: Actor) -> Entry:
    if not places_of(tournament).has_room():
        raise Conflict("tournament_full", _("All places are taken."))
    try:
        (entry,) = enter(tournament, [EntryDetails([each.pk for each in players])])
    except InvalidInput as invalid:
        raise InvalidInput(invalid.problems[0].message, "partner") from None
    audit(by, "entries.added", tournament, entries=[entry.pk])
    return entry


def _check_other_sections(tournament: Tournament, players: list[Player]) -> None:
    others = [each for each in sections_of(tournament) if each != tournament]
    if there := EntryPlayer.objects.filter(tournament__in=others, player__in=players).first():
        raise InvalidInput(_("%(player)s is already entered.") % {"player": there.player})


def _check_partner(tournament: Tournament, partner: Player, me: Player) -> None:
    standing = tournament.signups.exclude(status=Signup.Status.CANCELLED)
    is_entered = partner.entered.filter(tournament=tournament).exists()
    if partner == me or is_entered or standing.filter(links__player=partner).exists():
        raise InvalidInput(_("%(player)s is already entered.") % {"player": partner}, "partner")
