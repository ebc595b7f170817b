from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from league.queries.access import is_an_owner
from league.services import accounts
from league.services.permissions import require_an_owner
from league.services.site import found_club
from league.web.accounts.forms import FoundClubForm, NameForm, TokenForm
from league.web.shared.problems import problems_on, reporting
from league.web.shared.requests import SignedInRequest


@login_required
def account(request: SignedInRequest) -> HttpResponse:
    form = NameForm(request.POST or None, initial={"name": request.user.name})
    if form.is_valid():
        with problems_on(form):
            accounts.rename_account(request.user, form.cleaned_data["name"], by=request.user)
            messages.success(request, _("Saved."))
            return redirect("account")
    return _account_page(request, form=form)


@never_cache
@login_required
@require_POST
def new_token(request: SignedInRequest) -> HttpResponse:
    """Answers with the secret itself: a redirect would have to store it somewhere."""
    user, form = request.user, TokenForm(request.POST, auto_id="token_%s")
    if form.is_valid():
        with problems_on(form):
            token, secret = accounts.create_token(user, by=user, **form.cleaned_data)
            return render(request, "league/accounts/token.html", {"token": token, "secret": secret})
    return _account_page(request, token_form=form)


@login_required
@require_POST
def revoke_token(request: SignedInRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(request.user.api_tokens, pk=pk)
    with reporting(request, _("That token no longer works.")):
        accounts.revoke_token(token, by=request.user)
    return redirect("account")


@login_required
def new_club(request: SignedInRequest) -> HttpResponse:
    user, form = request.user, FoundClubForm(request.POST or None)
    require_an_owner(user)
    if form.is_valid():
        with problems_on(form):
            name, zone = form.cleaned_data["club"], form.cleaned_data["time_zone"]
            return redirect(found_club(name, owner=user, time_zone=zone, by=user))
    return render(request, "league/accounts/new_club.html", {"form": form})


def _account_page(request: SignedInRequest, **forms: Any) -> HttpResponse:
    user = request.user
    context = {
        "form": NameForm(initial={"name": user.name}),
        "token_form": TokenForm(auto_id="token_%s"),
        "tokens": user.api_tokens.filter(revoked_at=None),
        "memberships": user.memberships.select_related("club").order_by("club__name"),
        "is_an_owner": is_an_owner(user),
    }
    return render(request, "league/accounts/account.html", context | forms)
