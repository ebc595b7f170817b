"""Who has asked for a place in a tournament, and how many places there are."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import permutations
from math import ceil

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from league.engine.names import likely_duplicates, search_key
from league.engine.online_settings import OnlineSettings
from league.engine.settings import MAX_ENTRIES
from league.errors import Conflict
from league.files import ExportTable
from league.models import Entry, EntryPlayer, Mode, Player, Signup, SignupPlayer, Tournament
from league.queries.access import Actor, account_of
from league.queries.games import players_per_entry
from league.queries.ids import id_in_secret
from league.queries.sections import sections_of, whole_field

Status = Signup.Status


@dataclass(frozen=True)
class Places:
    limit: int | None
    entries: int  # that are playing, however they were made
    looking: int  # people who have a place and no partner yet
    waiting: int
    pending: int
    size: int  # players in an entry
    closed_because: str  # empty while people can sign up

    @property
    def taken(self) -> int:
        """Two who look for a partner share a place, and the first of them holds it."""
        return self.entries + ceil(self.looking / self.size)

    @property
    def left(self) -> int | None:
        return None if self.limit is None else max(self.limit - self.taken, 0)

    @property
    def is_open(self) -> bool:
        return not self.closed_because

    @property
    def wants_a_partner(self) -> bool:
        """Whether a place is held that still has room for one more player."""
        return self.looking % self.size > 0

    def has_room(self, *, needs_partner: bool = False) -> bool:
        shares_a_place = needs_partner and self.wants_a_partner
        return shares_a_place or self.taken < (self.limit or MAX_ENTRIES)


def places_of(tournament: Tournament) -> Places:
    try:
        size, closed_because = players_per_entry(tournament), why_closed(tournament)
    except Conflict as fault:  # its game is no longer installed
        size, closed_because = 1, str(fault)
    counts = tournament.signups.aggregate(
        looking=Count("pk", filter=Q(status=Status.ACCEPTED, entry=None)),
        waiting=Count("pk", filter=Q(status=Status.WAITING)),
        pending=Count("pk", filter=Q(status=Status.PENDING)),
    )
    field = whole_field(tournament)  # the limit is for all sections together
    return Places(
        limit=tournament.signup_settings.limit,
        entries=Entry.objects.filter(tournament__in=field, status=Entry.Status.ACTIVE).count(),
        size=size,
        closed_because=closed_because,
        **counts,
    )


def why_closed(tournament: Tournament) -> str:
    settings = tournament.signup_settings
    if not settings.open:
        return _("Sign-up is not open.")
    if tournament.status != Tournament.Status.OPEN:
        return _("Sign-up has closed, because play has begun.")
    if settings.closes_at and settings.closes_at <= timezone.now():
        return _("Sign-up has closed.")
    if tournament.is_for_teams():
        return _("This tournament is for teams, so players can't enter it.")
    return ""


def without_entry(tournament: Tournament) -> QuerySet[Signup]:
    """Those who wait, are to be approved or look for a partner."""
    return tournament.signups.filter(entry=None).exclude(status=Status.CANCELLED)


def is_door_open(tournament: Tournament) -> bool:
    """Once people are arriving, a free place is for someone who is there."""
    arrived = Q(has_arrived=True)
    return (
        tournament.entries.filter(arrived).exists()
        or without_entry(tournament).filter(arrived).exists()
    )


def signups_of(tournament: Tournament) -> QuerySet[Signup]:
    links = Prefetch("links", SignupPlayer.objects.select_related("player"))
    return tournament.signups.select_related("entry").prefetch_related(links)


def token_of(signup: Signup) -> str:
    """The secret in its private link. It is worked out, so that a later mail can repeat it.

    It needs no key of the site's, which a backup lacks: people keep their link for weeks.
    """
    proof = salted_hmac("league.signup", "link", secret=signup.digest, algorithm="sha256")
    return f"{signup.pk}-{proof.hexdigest()[:32]}"


def signup_of_token(token: str) -> Signup | None:
    if (number := id_in_secret(token)) is None:
        return None
    signup = Signup.objects.select_related("tournament__club", "entry").filter(pk=number).first()
    return signup if signup and constant_time_compare(token, token_of(signup)) else None


def position_of(signup: Signup) -> int | None:
    """On the waiting list, from 1."""
    if signup.status != Status.WAITING:
        return None
    return signup.tournament.signups.filter(status=Status.WAITING, pk__lte=signup.pk).count()


def is_open_to_members(tournament: Tournament) -> bool:
    """Whether they can enter themselves, and take that back. An open sign-up may still refuse."""
    if tournament.status != Tournament.Status.OPEN:
        return False
    is_online = tournament.mode == Mode.ONLINE
    self_entry = is_online and OnlineSettings.parse(tournament.online).self_entry
    return (self_entry and not sections_of(tournament)) or tournament.signup_settings.open


def own_entry(tournament: Tournament, actor: Actor) -> Entry | None:
    user = account_of(actor)
    return tournament.entries.filter(members__player__user=user).first() if user else None


def own_signup(tournament: Tournament, actor: Actor) -> Signup | None:
    user = account_of(actor)
    standing = tournament.signups.exclude(status=Status.CANCELLED)
    return standing.filter(links__player__user=user).first() if user else None


def free_players(tournament: Tournament, actor: Actor) -> QuerySet[Player]:
    """Whom a member could enter with."""
    entered = EntryPlayer.objects.filter(tournament=tournament).values("player")
    free = tournament.club.players.exclude(pk__in=entered)
    user = account_of(actor)
    return free.exclude(user=user) if user else free


def known_players(tournament: Tournament) -> dict[int, Player]:
    """For organisers: the club's players, but for the guests that these sign-ups brought."""
    linked = SignupPlayer.objects.filter(signup__tournament=tournament).values("player")
    elsewhere = EntryPlayer.objects.exclude(tournament=tournament).filter(player=OuterRef("pk"))
    new = Q(is_from_signup=True, pk__in=linked) & ~Exists(elsewhere)
    return {each.pk: each for each in tournament.club.players.exclude(new)}


def lookalikes(
    signups: Iterable[Signup], known: Mapping[int, Player]
) -> dict[tuple[int, int], list[Player]]:
    """By sign-up and index, for names that are not matched yet: whom each might be."""
    typed = [
        ((signup.pk, index), (name, "" if index else signup.email))
        for signup in signups
        if signup.status != Status.CANCELLED
        for index, (name, player) in enumerate(signup.people)
        if player is None or player.pk not in known
    ]
    players = list(known.values())
    people = [*((each.name, each.email) for each in players), *(person for _key, person in typed)]
    found = defaultdict(list)
    for one, other in likely_duplicates(dict(enumerate(people))):
        if one < len(players) <= other:
            found[typed[other - len(players)][0]].append(players[one])
    return found


def repeated_names(signups: Iterable[Signup]) -> dict[int, list[str]]:
    """By sign-up, its names that came earlier too. Namesakes exist, so only organisers are told."""
    seen, repeated = set(), defaultdict(list)
    for signup in signups:
        for name in signup.names if signup.current_status != Status.CANCELLED else ():
            if search_key(name) in seen:
                repeated[signup.pk].append(name)
            seen.add(search_key(name))
    return repeated


def given_partners(signups: Iterable[Signup]) -> dict[int, list[str]]:
    """By sign-up, the names of the others that share its entry."""
    by_entry, partners = defaultdict(list), defaultdict(list)
    for signup in signups:
        if signup.entry_id and signup.status == Status.ACCEPTED:
            by_entry[signup.entry_id].append(signup)
    for together in by_entry.values():
        for one, other in permutations(together, 2):
            partners[one.pk].append(str(other))
    return partners


def signups_table(tournament: Tournament) -> ExportTable:
    """For organisers. It also has the answers to questions that are no longer asked."""
    signups = list(signups_of(tournament))
    asked = (question for each in signups for question in each.answers)
    questions = list(dict.fromkeys([*tournament.signup_settings.questions, *asked]))
    columns = ["names", "status", "needs_partner", "email", "category", "paid", "signed_up_at"]
    with timezone.override(tournament.club.time_zone):
        rows = [
            (
                str(each),
                str(each.current_status),
                "yes" if each.needs_partner and each.entry is None else "no",
                each.email,
                each.category,
                "yes" if (each.entry or each).has_paid else "no",
                f"{timezone.localtime(each.created_at):%Y-%m-%d %H:%M}",
                *(each.answers.get(question, "") for question in questions),
            )
            for each in signups
        ]
    headings = [f"{each}?" if each in columns else each for each in questions]
    return ExportTable(_("Sign-ups"), [*columns, *headings], rows)
