"""One person who was entered twice becomes one player."""

from dataclasses import dataclass
from enum import Enum, auto

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.errors import Conflict, InvalidInput
from league.models import Attendance, AuditEvent, Player, Role, Season, Signup, Tournament
from league.queries.access import Actor
from league.queries.matches import matches_of
from league.queries.people.relations import Relation, relations_to
from league.services.audit import audit
from league.services.changes import changing
from league.services.events import HistoryChanged, emit
from league.services.fixtures.cards import hand_over_cards
from league.services.locks import lock_club
from league.services.people.cached_tables import outdate_cached_tables
from league.services.people.joining_entries import double_entries, join_entries, why_not_joined
from league.services.permissions import require_role
from league.services.seasons.seasons import close_season, reopen_season
from league.services.teams.squads import join_spells


class MergeRule(Enum):
    MOVE = auto()  # where the one who stays has a row in the same place, that row stands
    DROP = auto()  # it is worked out again


RULES = {
    "Attendance.player": MergeRule.MOVE,
    "Champion.player": MergeRule.MOVE,
    "CheckIn.player": MergeRule.MOVE,
    "EntryPlayer.player": MergeRule.MOVE,
    "FrozenTurnout.player": MergeRule.MOVE,
    "HostEvent.player": MergeRule.MOVE,
    "Invitation.player": MergeRule.MOVE,
    "Rating.player": MergeRule.DROP,
    "Remark.player": MergeRule.MOVE,
    "SeasonAdjustment.player": MergeRule.MOVE,
    "SeasonPlayer.player": MergeRule.MOVE,
    "Seat.player": MergeRule.MOVE,
    "SignupPlayer.player": MergeRule.MOVE,
    "SquadMember.player": MergeRule.MOVE,
}
"""Every relation to a player. One that is missing here moves, and fails a test until it's added."""

TAKEN_OVER = ("email", "external_id", "user_id")


@dataclass(frozen=True)
class MergePreview:
    keep: Player
    duplicate: Player
    matches: int  # that move
    tournaments: int
    joined: list[Tournament]  # in which two entries become one
    notes: list[str]
    obstacles: list[str]


def preview_merge(keep: Player, duplicate: Player, *, by: Actor) -> MergePreview:
    require_role(by, keep.club_id, Role.ORGANISER)
    if keep == duplicate or keep.club_id != duplicate.club_id:
        raise InvalidInput(_("Choose another player of this club."), "duplicate")
    pairs = double_entries(keep, duplicate)
    reasons = [why_not_joined(stays, goes, {keep, duplicate}) for stays, goes in pairs]
    return MergePreview(
        keep=keep,
        duplicate=duplicate,
        matches=duplicate.seats.count(),
        tournaments=duplicate.entered.count(),
        joined=[pair[0].tournament for pair, why in zip(pairs, reasons, strict=True) if not why],
        notes=_notes(keep, duplicate),
        obstacles=[*_obstacles(keep, duplicate), *filter(None, reasons)],
    )


@transaction.atomic
def merge_players(keep: Player, duplicate: Player, *, by: Actor) -> MergePreview:
    """All that was the duplicate's goes to `keep`, and the duplicate is deleted."""
    require_role(by, keep.club_id, Role.ORGANISER)
    lock_club(keep.club_id)
    if Player.objects.filter(pk__in=[keep.pk, duplicate.pk]).count() < len({keep, duplicate}):
        raise Conflict("stale_version", _("One of them has just been merged or deleted."))
    keep.refresh_from_db()
    duplicate.refresh_from_db()
    outdate_cached_tables(keep.club)
    preview = preview_merge(keep, duplicate, by=by)
    if preview.obstacles:
        raise Conflict("cannot_merge", " ".join(preview.obstacles), reasons=preview.obstacles)
    closed = _closed_seasons_of_both(keep, duplicate)
    for season in closed:
        reopen_season(season, by=by)
    for stays, goes in double_entries(keep, duplicate):
        with changing(stays.tournament, by=by):
            join_entries(stays, goes)
    for game in matches_of(duplicate).order_by("game").values_list("game", flat=True).distinct():
        emit(HistoryChanged(keep.club_id, game))
    _take_details(keep, duplicate)
    _keep_best_attendance(keep, duplicate)
    _take_season_details(keep, duplicate)
    join_spells(keep, duplicate)
    hand_over_cards(keep, duplicate)
    for relation in relations_to(Player):
        _hand_over(relation, keep, duplicate)
    _settle_signups(keep, by)
    for season in closed:
        close_season(season, by=by)
    AuditEvent.objects.filter(subject_type="player", subject_id=duplicate.pk).update(
        subject_id=keep.pk
    )
    audit(by, "player.merged", keep, duplicate=duplicate.pk)
    Player.objects.filter(pk=duplicate.pk).delete()
    return preview


def _obstacles(keep: Player, duplicate: Player) -> list[str]:
    found = []
    if keep.user_id and duplicate.user_id:
        found.append(_("Each has an account. Remove one of the two members from the club first."))
    if shared := (matches_of(keep) & matches_of(duplicate)).count():
        message = ngettext(
            "They sat at the same table in %(n)s match.",
            "They sat at the same table in %(n)s matches.",
            shared,
        )
        found.append(message % {"n": shared})
    return found


def _notes(keep: Player, duplicate: Player) -> list[str]:
    notes = []
    if duplicate.user_id and not keep.user_id:
        notes.append(_("The account of %(name)s moves along.") % {"name": duplicate})
    if keep.email and duplicate.email not in ("", keep.email):
        notes.append(_("The address %(email)s is not kept.") % {"email": duplicate.email})
    if keep.external_id and duplicate.external_id:
        message = _("The id %(id)s is not kept, so a list that has it would add the player again.")
        notes.append(message % {"id": duplicate.external_id})
    for season in _closed_seasons_of_both(keep, duplicate):
        message = _("%(season)s is closed, and is added up again. Its champion may change.")
        notes.append(message % {"season": season})
    return notes


def _hand_over(relation: Relation, keep: Player, duplicate: Player) -> None:
    if RULES.get(str(relation)) == MergeRule.DROP:
        relation.rows(duplicate).delete()
    else:
        relation.clashes(keep, duplicate).delete()
        relation.rows(duplicate).update(**{relation.field: keep})


def _settle_signups(keep: Player, by: Actor) -> None:
    """One who waited under one name may be entered under the other. Any change finds that out."""
    in_line = Signup.objects.filter(links__player=keep, entry=None).values("tournament")
    for tournament in Tournament.objects.filter(pk__in=in_line, status=Tournament.Status.OPEN):
        with changing(tournament, by=by):
            pass


def _take_details(keep: Player, duplicate: Player) -> None:
    for name in TAKEN_OVER:
        setattr(keep, name, getattr(keep, name) or getattr(duplicate, name))
    keep.is_guest &= duplicate.is_guest
    keep.is_from_signup = False  # an organiser has now said who this is
    keep.is_retired &= duplicate.is_retired
    Player.objects.filter(pk=duplicate.pk).update(external_id="", user=None)  # both are unique
    keep.save()


def _take_season_details(keep: Player, duplicate: Player) -> None:
    for noted in duplicate.season_details.all():
        own = keep.season_details.filter(season=noted.season_id)
        for name in ("season_class", "starting_average", "couple"):
            own.filter(**{name: None}).update(**{name: getattr(noted, name)})


def _closed_seasons_of_both(keep: Player, duplicate: Player) -> list[Season]:
    """Their two lines become one there, so these have to be added up again."""
    return list(_closed_seasons_of(keep) & _closed_seasons_of(duplicate))


def _keep_best_attendance(keep: Player, duplicate: Player) -> None:
    """Someone who came under either name was there."""
    status = Attendance.Status
    rising = [status.COMING, status.EXCUSED, status.LEFT, status.PRESENT]
    for index, better in enumerate(rising):
        sessions = duplicate.attendances.filter(status=better).values("session")
        worse = keep.attendances.filter(session__in=sessions, status__in=rising[:index])
        worse.update(status=better)


def _closed_seasons_of(player: Player) -> QuerySet[Season]:
    played = Q(pk__in=player.frozen_turnouts.values("session__season"))
    adjusted = Q(pk__in=player.season_adjustments.values("season"))
    noted = Q(pk__in=player.season_details.values("season"))
    return Season.objects.filter(played | adjusted | noted, closed_at__isnull=False)
