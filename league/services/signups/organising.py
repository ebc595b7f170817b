"""What an organiser does with sign-ups: approving, pairing, saying who they are, and erasing."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from league.errors import Conflict, InvalidInput
from league.files import ExportTable
from league.models import Entry, EntryPlayer, Player, Role, Signup, SignupPlayer, Tournament
from league.queries.access import Actor
from league.queries.games import players_per_entry
from league.queries.signups import signups_table, why_closed
from league.services.audit import audit
from league.services.changes import changing
from league.services.entry_changes import substitute
from league.services.input_checks import no_such_player
from league.services.people.merging import merge_players
from league.services.people.wiping import wipe_deleted_data
from league.services.permissions import require_role
from league.services.signups.guests import drop_idle_guests, new_guest
from league.services.signups.letters import mail_status
from league.services.signups.waiting_list import (
    enter_together,
    place_or_queue,
    reload,
    require_not_cancelled,
)

Status = Signup.Status


def approve(signup: Signup, *, by: Actor) -> None:
    """It gets a place if there is one, and otherwise waits in the order of signing up."""
    with changing(signup.tournament, by=by):
        reload(signup)
        require_not_cancelled(signup)
        if signup.status == Status.PENDING:
            place_or_queue(signup)
            audit(by, "signup.approved", signup)
            mail_status(signup)


def pair_up(tournament: Tournament, signups: Sequence[int], *, by: Actor) -> Entry:
    """Makes an entry of people who have a place and were looking for a partner."""
    with changing(tournament, by=by):
        size = players_per_entry(tournament)
        looking = tournament.signups.filter(status=Status.ACCEPTED, entry=None)
        chosen = [each for each in looking if each.pk in signups]
        if not len(chosen) == len(signups) == size:
            message = _("Choose %(n)s people who have a place and are looking for a partner.")
            raise InvalidInput(message % {"n": size}, "signups")
        entry = enter_together(chosen)
        audit(by, "signup.paired", entry, signups=[each.pk for each in chosen])
        for each in chosen:
            mail_status(each)
    return entry


def match_player(signup: Signup, index: int, player: Player | None, *, by: Actor) -> None:
    """Says who one of its names is. With no player, it is someone whom the club doesn't know."""
    tournament = signup.tournament
    with changing(tournament, by=by, with_club=True):
        reload(signup)
        if not 0 <= index < len(signup.names):
            raise InvalidInput(_("This sign-up has no such name."), "index")
        require_not_cancelled(signup)
        link = signup.links.filter(index=index).first()
        former = link.player if link else None
        if player == former or (player is None and former and _is_new(former, tournament)):
            return
        if player:
            _check_free(player, signup)
        if player and former and _is_new(former, tournament):
            merge_players(player, former, by=by)  # with whatever the guest has played
        else:
            _replace(signup, index, former, player, by=by)
        audit(by, "signup.matched", signup, index=index, player=player and player.pk)


def export_signups(tournament: Tournament, *, by: Actor) -> ExportTable:
    """The log says who took the addresses."""
    require_role(by, tournament.club_id, Role.ORGANISER)
    audit(by, "signups.exported", tournament)
    return signups_table(tournament)


def check_erasing(tournament: Tournament) -> None:
    if not why_closed(tournament):
        raise Conflict("signup_open", _("People can still sign up. Close the sign-up first."))


def erase_signups(tournament: Tournament, *, by: Actor) -> int:
    """Entries and their players stay. Says how many sign-ups there were."""
    with changing(tournament, by=by):
        check_erasing(tournament)
        count = tournament.signups.count()
        tournament.signups.all().delete()
        audit(by, "signups.erased", tournament, count=count)
        transaction.on_commit(wipe_deleted_data, robust=True)
    return count


def erase_signup(signup: Signup, *, by: Actor) -> None:
    """For one who asks to be forgotten. An entry stays, so decline it first if that must go."""
    with changing(signup.tournament, by=by):
        reload(signup)
        audit(by, "signup.erased", signup)
        signup.delete()
        transaction.on_commit(wipe_deleted_data, robust=True)


def _is_new(player: Player, tournament: Tournament) -> bool:
    """A guest whom this tournament's sign-up made, and not an earlier one's."""
    return player.is_from_signup and not player.entered.exclude(tournament=tournament).exists()


def _check_free(player: Player, signup: Signup) -> None:
    tournament = signup.tournament
    if player.club_id != tournament.club_id:
        raise no_such_player("player")
    is_entered = EntryPlayer.objects.filter(tournament=tournament, player=player).exists()
    standing = tournament.signups.exclude(status=Status.CANCELLED)
    if (is_entered and signup.entry_id) or standing.filter(links__player=player).exists():
        raise InvalidInput(_("%(player)s is already entered.") % {"player": player}, "player")


def _replace(
    signup: Signup, index: int, former: Player | None, player: Player | None, *, by: Actor
) -> None:
    if player:
        Player.objects.filter(pk=player.pk).update(is_from_signup=False)
    if signup.entry and former:
        player = player or new_guest(signup, index)
        substitute(signup.entry, former, player, by=by)
    signup.links.filter(index=index).delete()
    if player:
        SignupPlayer.objects.create(signup=signup, index=index, player=player)
    drop_idle_guests([former] if former else [])
