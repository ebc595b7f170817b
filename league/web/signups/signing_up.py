"""The form that anyone fills in, and the private page that says what came of it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league.errors import TooOften
from league.models import Signup, Tournament
from league.queries.access import may_see
from league.queries.signups import (
    own_entry,
    own_signup,
    places_of,
    signup_of_token,
    token_of,
)
from league.services.signups.cancelling import cancel_signup, check_cancelling
from league.services.signups.letters import status_in_words
from league.services.signups.members import enter_myself
from league.services.signups.signing_up import sign_up
from league.services.signups.waiting_list import moves_by_itself
from league.services.site import mail_is_set_up
from league.web.door.arriving import own_code
from league.web.shared.links import shared_url
from league.web.shared.offers import why_not
from league.web.shared.problems import problems_on, reporting
from league.web.shared.rendering import club_page, tournament_page, viewer_in
from league.web.shared.requests import shows_a_form, tournament_for
from league.web.signups.forms import SignupForm


def by_private_link(view: Callable[[HttpRequest, Signup], HttpResponse]) -> Callable[..., Any]:
    """Finds the sign-up, and keeps its address out of caches, referrers and search engines."""

    @never_cache
    @wraps(view)
    def private(request: HttpRequest, token: str) -> HttpResponse:
        found = signup_of_token(token)
        if found is None:
            raise Http404
        response = view(request, found)
        # With `no-referrer` a browser would also hide the origin, which the CSRF check needs.
        response["Referrer-Policy"] = "strict-origin"
        response["X-Robots-Tag"] = "noindex"
        return response

    return private


@shows_a_form
def signup(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    viewer = viewer_in(request, tournament.club_id)
    as_member = viewer.member and request.GET.get("for") != "another"
    places, form, wait = places_of(tournament), None, 0
    if places.is_open or request.method == "POST":
        for_another = viewer.member and not as_member
        form = SignupForm(request, tournament, as_member=as_member, for_another=for_another)
    if form and form.is_valid():
        try:
            with problems_on(form):
                return _send(request, tournament, form, as_member=as_member)
        except TooOften as refused:
            form.add_error(None, str(refused))
            wait = refused.wait
    mine = own_signup(tournament, request.user) if as_member else None
    response = tournament_page(
        request,
        "league/signups/signup.html",
        tournament,
        viewer=viewer,
        form=form,
        places=places,
        settings=tournament.signup_settings,
        as_member=as_member,
        own_token=mine and token_of(mine),
        own_status=mine and status_in_words(mine),
        own_entry=own_entry(tournament, request.user) if as_member else None,
    )
    if wait:
        response.status_code, response["Retry-After"] = 429, str(wait)
    return response


def _send(
    request: HttpRequest, tournament: Tournament, form: SignupForm, *, as_member: bool
) -> HttpResponse:
    made: Signup | None
    if as_member:
        partner = form.cleaned_data.get("partner")
        enter_myself(
            tournament, partner=partner, details=form.details, sender=form.sender, by=request.user
        )
        made = own_signup(tournament, request.user)
    else:
        made = sign_up(tournament, form.details, form.sender)
    return redirect("signup-status", token_of(made)) if made else redirect("signup", tournament.pk)


@require_safe
@by_private_link
def status(request: HttpRequest, signup: Signup) -> HttpResponse:
    tournament = signup.tournament
    partners = signup.entry.signups.exclude(pk=signup.pk) if signup.entry else ()
    is_shown = may_see(request.user, tournament)
    return club_page(
        request,
        "league/signups/status.html",
        tournament.club,
        frame="league/in_tournament.html" if is_shown else "league/in_club.html",
        tournament=tournament if is_shown else None,
        event=tournament,
        signup=signup,
        token=token_of(signup),
        link=shared_url(request, request.path),
        words=status_in_words(signup),
        partners=partners if signup.needs_partner else (),
        moves_up=moves_by_itself(tournament),
        is_mailed=bool(signup.email) and mail_is_set_up(),
        why_no_cancel=why_not(check_cancelling, signup),
        door_code=own_code(request, signup),
        is_asking="cancel" in request.GET,
    )


@require_POST
@by_private_link
def cancel(request: HttpRequest, signup: Signup) -> HttpResponse:
    with reporting(request):
        cancel_signup(signup)
    return redirect("signup-status", token_of(signup))
