from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from league.models import Invitation, User
from league.services.invitations import accept_invitation, invitation_for, sign_up
from league.web.accounts.forms import NewAccountForm
from league.web.shared.problems import problems_on, reporting


@never_cache
@sensitive_post_parameters("password")
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a POST uses the link up, since chat apps fetch every link for a preview."""
    invited = invitation_for(secret)
    if invited is None:
        return render(request, "league/accounts/invitation_over.html", status=404)
    if isinstance(request.user, User):
        return _with_account(request, invited, request.user)
    form = NewAccountForm(request.POST or None, initial={"name": invited.player or ""})
    if form.is_valid():
        with problems_on(form):
            login(request, sign_up(invited, **form.cleaned_data))
            return _welcome(request, invited)
    return render(request, "league/accounts/invitation.html", {"invitation": invited, "form": form})


def _with_account(request: HttpRequest, invited: Invitation, user: User) -> HttpResponse:
    if request.method == "POST":
        with reporting(request):
            accept_invitation(invited, user)
            return _welcome(request, invited)
    # An organiser who tries their own link should not use it up.
    context = {"invitation": invited, "is_own": invited.created_by == user}
    return render(request, "league/accounts/invitation.html", context)


def _welcome(request: HttpRequest, invited: Invitation) -> HttpResponse:
    messages.success(request, _("Welcome to %(club)s.") % {"club": invited.club})
    return redirect(invited.club)
