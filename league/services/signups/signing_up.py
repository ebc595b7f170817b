"""Making a sign-up. What it answers never depends on whom the club knows."""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from league.errors import Conflict, InvalidInput, TooOften
from league.models import NAME_LENGTH, Player, Signup, SignupPlayer, Tournament
from league.queries.access import SYSTEM, Actor
from league.queries.games import players_per_entry
from league.queries.signups import why_closed, without_entry
from league.services.audit import audit
from league.services.changes import changing
from league.services.entries import check_entering
from league.services.input_checks import check_fields, check_length, one_line
from league.services.secrets import digest_of
from league.services.signups.letters import mail_status
from league.services.signups.waiting_list import place_or_queue
from league.services.throttling import count_in_window

Status = Signup.Status

ANSWER_LENGTH = 500
MOST_IN_LINE = 500  # waiting, to be approved or looking for a partner
MOST_CANCELLED = 500
# For one tournament. A whole hall may share an address.
FROM_ONE_ADDRESS, WINDOW_SECONDS = 150, 600


@dataclass(frozen=True)
class SignupDetails:
    names: Sequence[str] = ()
    needs_partner: bool = False
    email: str = ""
    answers: Mapping[str, str] = field(default_factory=dict)  # by question
    category: str = ""


@dataclass(frozen=True)
class Sender:
    address: str = ""  # on the network, which is counted and never stored
    key: str = ""  # the same when a request is sent again
    site: str = ""  # where they reached us


def check_signing_up(tournament: Tournament) -> None:
    if reason := why_closed(tournament):
        raise Conflict("signup_closed", reason)


def sign_up(tournament: Tournament, details: SignupDetails, sender: Sender | None = None) -> Signup:
    """For anyone who may see the tournament. The same key and details give the same sign-up."""
    sender = sender or Sender()
    with changing(tournament, by=SYSTEM):
        digest, earlier = _identify(tournament, details, sender.key)
        return earlier or ask_for_place(tournament, details, sender, digest=digest, by=SYSTEM)


def add_signup(
    tournament: Tournament, details: SignupDetails, sender: Sender, *, by: Actor
) -> Signup:
    """An organiser takes one down. It needs no approval and no open sign-up, but waits its turn."""
    with changing(tournament, by=by):
        digest, earlier = _identify(tournament, details, sender.key)
        if earlier:
            return earlier
        check_entering(tournament)
        signup = _checked(tournament, details, digest)
        signup.save()
        place_or_queue(signup)
        audit(by, "signup.added", signup)
        mail_status(signup, site=sender.site)
    return signup


def ask_for_place(
    tournament: Tournament,
    details: SignupDetails,
    sender: Sender,
    *,
    known: Sequence[Player] = (),  # whom the first names stand for
    digest: str = "",
    by: Actor,
) -> Signup:
    """The step inside `sign_up`, for a caller that holds the tournament's lock."""
    check_signing_up(tournament)
    signup = _checked(tournament, details, digest or secrets.token_hex(32))
    _keep_within_bounds(tournament, sender.address)
    signup.save()
    SignupPlayer.objects.bulk_create(
        SignupPlayer(signup=signup, index=index, player=each) for index, each in enumerate(known)
    )
    if not tournament.signup_settings.needs_approval:
        place_or_queue(signup)
    audit(by, "signup.made", signup)
    mail_status(signup, site=sender.site)
    return signup


def _identify(
    tournament: Tournament, details: SignupDetails, key: str
) -> tuple[str, Signup | None]:
    """A digest for the request, and the sign-up that it already made, unless that is cancelled."""
    sent = [tournament.pk, key or secrets.token_hex(), asdict(details)]
    digest = digest_of(json.dumps(sent, sort_keys=True))
    while (earlier := tournament.signups.filter(digest=digest).first()) is not None:
        if earlier.status != Status.CANCELLED:
            break
        digest = digest_of(digest)
    return digest, earlier


def _checked(tournament: Tournament, details: SignupDetails, digest: str) -> Signup:
    settings = tournament.signup_settings
    signup = Signup(
        tournament=tournament,
        names=_checked_names(details, players_per_entry(tournament)),
        needs_partner=details.needs_partner,
        email=details.email.strip().lower(),
        answers=_checked_answers(details.answers, settings.questions),
        category=details.category,
        language=get_language() or "",
        status=Status.PENDING,
        digest=digest,
    )
    if signup.category and signup.category not in settings.categories:
        raise InvalidInput(_("There is no such category in this tournament."), "category")
    check_fields(signup)
    return signup


def _checked_names(details: SignupDetails, size: int) -> list[str]:
    names = [one_line(name) for name in details.names]
    if details.needs_partner and size == 1:
        raise InvalidInput(_("Everyone enters this tournament alone."), "needs_partner")
    if len(names) != 1 and (details.needs_partner or size == 1):
        raise InvalidInput(_("Give one name."), "names")
    if len(names) != size and not details.needs_partner:
        message = _("Give %(n)s names, or say that you are looking for a partner.")
        raise InvalidInput(message % {"n": size}, "names")
    for index, name in enumerate(names):
        if not any(letter.isalnum() for letter in name):
            raise InvalidInput(_("Enter a name."), "names", index)
        check_length(name, NAME_LENGTH, "names", index)
    return names


def _checked_answers(given: Mapping[str, str], questions: Sequence[str]) -> dict[str, str]:
    if not set(given) <= set(questions):
        raise InvalidInput(_("One of these questions is not asked here."), "answers")
    answers = {question: one_line(answer) for question, answer in given.items()}
    for question, answer in answers.items():
        check_length(answer, ANSWER_LENGTH, "answers", question)
    return {question: answer for question, answer in answers.items() if answer}


def _keep_within_bounds(tournament: Tournament, address: str) -> None:
    if without_entry(tournament).count() >= MOST_IN_LINE:
        raise Conflict("waiting_list_full", _("The waiting list is full."))
    if address:
        key = f"signups:{tournament.pk}:{digest_of(address)}"
        count, wait = count_in_window(key, WINDOW_SECONDS)
        if count > FROM_ONE_ADDRESS:
            message = _("There have been too many sign-ups from this network. Wait ten minutes.")
            raise TooOften("too_many_signups", message, wait)
    cancelled = tournament.signups.filter(status=Status.CANCELLED).order_by("-pk")
    if oldest := list(cancelled.values_list("pk", flat=True)[MOST_CANCELLED:]):
        cancelled.filter(pk__in=oldest).delete()
