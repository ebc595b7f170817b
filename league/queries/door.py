"""Who is expected at the door, what that means for the first draw, and the sign's secret."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet, TextChoices
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext_lazy as _

from league.engine.names import search_key
from league.models import AuditEvent, Bye, Entry, EntryPlayer, Mode, Signup, Tournament
from league.models.entries import joined
from league.queries.entries import entry_names
from league.queries.ids import id_in_secret
from league.queries.sections import sections_of, whole_field
from league.queries.signups import is_door_open, places_of, without_entry

SIGN_REPLACED = "door.sign_replaced"  # in the audit log, which alone keeps count

_LINE = re.compile(r"(entry|signup)-([0-9]{1,18})")


class Standing(TextChoices):
    """In the order of the list."""

    ENTERED = "entered", _("Entries")
    LEFT_OUT = "left_out", _("Left out of the draw")
    WAITING = "waiting", _("On the waiting list")
    NO_PARTNER = "no_partner", _("Without a partner")
    PENDING = "pending", _("To be approved")
    WITHDRAWN = "withdrawn", _("Withdrawn")


@dataclass(frozen=True, slots=True)
class DoorLine:
    """An entry, or a sign-up that has none yet."""

    id: str  # "entry-12" or "signup-5"
    name: str
    players: str  # where the name doesn't give them
    standing: Standing
    has_arrived: bool
    has_paid: bool
    section: str = ""  # of an entry in a field that is split

    @property
    def is_behind_sign(self) -> bool:
        """Not those who have withdrawn, nor names that no organiser has approved yet."""
        return self.standing not in (Standing.PENDING, Standing.WITHDRAWN)


@dataclass(frozen=True)
class DoorCounts:
    """Of those who have a place."""

    entries: int
    arrived: int
    paid: int


@dataclass(frozen=True)
class FieldChange:
    """What it takes to draw the first round among those who are there."""

    left_out: Sequence[Entry] = ()
    let_in: Sequence[Entry | Signup] = ()

    def __bool__(self) -> bool:
        return bool(self.left_out or self.let_in)


def has_door(tournament: Tournament) -> bool:
    """Whether everyone comes to one place at one time, as online and in a league they don't."""
    return tournament.mode == Mode.TABLE and not hasattr(tournament, "division")


def expects_arrivals(tournament: Tournament) -> bool:
    return tournament.status == Tournament.Status.OPEN and has_door(tournament)


def uses_the_door(tournament: Tournament) -> bool:
    """A club's ordinary evening is not offered it, until someone is ticked off."""
    ticked = tournament.entries.exclude(has_arrived=False, has_paid=False)
    return has_door(tournament) and (tournament.is_event or ticked.exists())


def door_lines(tournament: Tournament) -> list[DoorLine]:
    """By standing and then by name, but the waiting list in its own order."""
    lines = [*_entry_lines(tournament), *map(_signup_line, without_entry(tournament))]
    rank = {standing: index for index, standing in enumerate(Standing)}
    return sorted(
        lines,
        key=lambda x: (rank[x.standing], x.standing != Standing.WAITING and search_key(x.name)),
    )


def counts_of(lines: Sequence[DoorLine]) -> DoorCounts:
    entered = [line for line in lines if line.standing == Standing.ENTERED]
    arrived, paid = sum(x.has_arrived for x in entered), sum(x.has_paid for x in entered)
    return DoorCounts(len(entered), arrived, paid)


def line_id(holder: Entry | Signup) -> str:
    return f"{holder._meta.model_name}-{holder.pk}"


def holder_of(tournament: Tournament, line: str) -> Entry | Signup | None:
    """What keeps a line's marks now. A sign-up may have become an entry since it was listed."""
    found = _LINE.fullmatch(line)
    if found is None:
        return None
    if found[1] == "entry":
        return tournament.entries.filter(pk=found[2], bot="").first()
    signups = tournament.signups.exclude(status=Signup.Status.CANCELLED)
    signup = signups.filter(pk=found[2]).first()
    return signup and (tournament.entries.filter(signups=signup).first() or signup)


def section_with(tournament: Tournament, line: str) -> Tournament:
    """The section that has this line now, or else `tournament`. A code may predate a split."""
    return next((each for each in whole_field(tournament) if holder_of(each, line)), tournament)


def line_of(tournament: Tournament, line: str) -> DoorLine | None:
    holder = holder_of(tournament, line)
    if holder is None:
        return None
    return next((each for each in door_lines(tournament) if each.id == line_id(holder)), None)


def field_change(tournament: Tournament) -> FieldChange:
    """Nothing once play has begun, or if nobody was ticked off: then the door isn't in use.

    Free places go first to those whom an earlier draw left out and who have come since.
    Two who are here and only need pairing up keep theirs.
    """
    if not expects_arrivals(tournament) or not is_door_open(tournament):
        return FieldChange()
    active = tournament.entries.filter(status=Entry.Status.ACTIVE)
    excused = Bye.objects.filter(entry__tournament=tournament, is_awarded=True).values("entry")
    absent = list(active.filter(has_arrived=False).exclude(pk__in=excused))
    here = without_entry(tournament).filter(has_arrived=True)
    hopeful: list[Entry | Signup] = [
        *left_out_of(tournament).filter(has_arrived=True),
        *here.filter(status=Signup.Status.WAITING, needs_partner=False),
    ]
    places = places_of(tournament)
    if places.limit is not None:
        to_be_paired = here.filter(status=Signup.Status.ACCEPTED).count() // places.size
        taken = places.entries - len(absent) + to_be_paired
        hopeful = hopeful[: max(places.limit - taken, 0)]
    return FieldChange(absent, hopeful)


def left_out_of(tournament: Tournament) -> QuerySet[Entry]:
    return tournament.entries.filter(status=Entry.Status.WITHDRAWN, is_left_out=True)


def sign_secret(tournament: Tournament) -> str:
    """An id and 80 bits. It is not stored, so the sign can be printed again.

    Sections share the top one's, since people don't know theirs when they come in.
    """
    top = whole_field(tournament)[0]
    log = AuditEvent.objects.filter(tournament_id=top.pk, club=top.club_id)
    times_replaced = log.filter(action=SIGN_REPLACED).count()
    which = f"{top.pk} {int(top.created_at.timestamp())} {times_replaced}"
    signature = salted_hmac("league.door-sign", which, algorithm="sha256").hexdigest()
    return f"{top.pk}-{signature[:20]}"


def tournament_of_sign(secret: str) -> Tournament | None:
    pk = id_in_secret(secret)
    found = Tournament.objects.filter(pk=pk).first() if pk else None
    return found if found and constant_time_compare(sign_secret(found), secret) else None


def lines_behind_sign(tournament: Tournament) -> list[DoorLine]:
    lines = (line for section in whole_field(tournament) for line in door_lines(section))
    return sorted((x for x in lines if x.is_behind_sign), key=lambda x: search_key(x.name))


def _entry_lines(tournament: Tournament) -> list[DoorLine]:
    entries = list(tournament.entries.filter(bot=""))
    names, players = entry_names(tournament), defaultdict(list)
    named = EntryPlayer.objects.filter(tournament=tournament).exclude(entry__name="")
    for pk, player in named.values_list("entry_id", "player__name"):
        players[pk].append(player)
    section = tournament.section if sections_of(tournament) else ""
    return [
        DoorLine(
            line_id(x),
            names[x.pk],
            joined(players[x.pk]),
            _standing(x),
            x.has_arrived,
            x.has_paid,
            section,
        )
        for x in entries
        if x.pk in names  # unless it was removed in between
    ]


def _standing(entry: Entry) -> Standing:
    if entry.is_active:
        return Standing.ENTERED
    is_left_out = entry.is_left_out and entry.status == Entry.Status.WITHDRAWN
    return Standing.LEFT_OUT if is_left_out else Standing.WITHDRAWN


def _signup_line(signup: Signup) -> DoorLine:
    if signup.status == Signup.Status.PENDING:
        standing = Standing.PENDING
    else:
        standing = Standing.NO_PARTNER if signup.needs_partner else Standing.WAITING
    return DoorLine(line_id(signup), str(signup), "", standing, signup.has_arrived, signup.has_paid)
