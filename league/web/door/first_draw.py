"""What the first draw asks and reports once the door has been used."""

from collections.abc import Mapping

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from league.models import Club, Entry, Round, Signup, Tournament
from league.queries.door import FieldChange, field_change, left_out_of
from league.queries.entries import entry_names, with_players
from league.queries.sections import whole_field
from league.services.door import draw_those_present
from league.web.shared.offers import ask_first
from league.web.shared.problems import some_names, warn

EVERYONE = "everyone"


def draw_after_the_door(
    request: HttpRequest, tournament: Tournament
) -> HttpResponse | Round | None:
    """The page that asks, or else the draft. None where the field stays, and the caller draws."""
    change = field_change(tournament)
    if not change or EVERYONE in request.POST:
        return None
    if asking := ask_about_the_door(request, {tournament: change}, within=tournament):
        return asking
    draft, done = draw_those_present(tournament, by=request.user)
    messages.success(request, " ".join(_effects(tournament, done)))
    return draft


def ask_about_the_door(
    request: HttpRequest, changes: Mapping[Tournament, FieldChange], within: Club | Tournament
) -> HttpResponse | None:
    """The admin draws several at once, and asks `within` their club."""
    is_one = isinstance(within, Tournament)
    is_leaving = any(change.left_out for change in changes.values())
    return ask_first(
        request,
        within,
        question=_("Leave out those who aren't here?")
        if is_leaving
        else _("Fill the free places first?"),
        effects=[
            line if is_one else f"{tournament}: {line}"
            for tournament, change in changes.items()
            for line in (
                *_effects(tournament, change),
                *_still_waiting(tournament, change),
                *_still_alone(tournament),
            )
        ],
        way_back=_("Whoever comes late can be let in at the door."),
        button=_("Leave them out and draw") if is_leaving else _("Fill them and draw"),
        instead=(EVERYONE, _("Draw with everyone") if is_leaving else _("Draw without them")),
        back=reverse("door", args=[within.pk]) if is_one else request.get_full_path(),
    )


def remind_of_those_alone(request: HttpRequest, draft: Round) -> None:
    if draft.number == 1:
        warn(request, _still_alone(draft.tournament))


def remind_of_left_out(request: HttpRequest, tournament: Tournament) -> None:
    """After the first round is taken back, which changes nobody's place."""
    left_out = list(with_players(left_out_of(tournament)))
    if left_out and tournament.status == Tournament.Status.OPEN:
        message = _("Still left out, until you let them in at the door: %(names)s.")
        messages.warning(request, message % {"names": some_names(left_out)})


def _effects(tournament: Tournament, change: FieldChange) -> list[str]:
    names = entry_names(tournament)

    def name_of(holder: Entry | Signup) -> str:
        return names[holder.pk] if isinstance(holder, Entry) else str(holder)

    sentences = (
        (_("Not here, and so left out (%(n)s): %(names)s."), change.left_out),
        (_("Here, and so given a place (%(n)s): %(names)s."), change.let_in),
    )
    return [
        sentence % {"n": len(who), "names": ", ".join(map(name_of, who))}
        for sentence, who in sentences
        if who
    ]


def _still_waiting(tournament: Tournament, change: FieldChange) -> list[str]:
    top = whole_field(tournament)[0]  # which keeps the waiting list
    here = top.signups.filter(status=Signup.Status.WAITING, has_arrived=True)
    waiting = [each for each in here if each not in change.let_in]
    message = _("Here, but still on the waiting list: %(names)s.")
    return [message % {"names": some_names(waiting)}] if waiting else []


def _still_alone(tournament: Tournament) -> list[str]:
    alone = list(tournament.signups.filter(status=Signup.Status.ACCEPTED, entry=None))
    message = _("Still without a partner, and so not in the draw: %(names)s.")
    return [message % {"names": some_names(alone)}] if alone else []
