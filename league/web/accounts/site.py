"""Setting the site up, and letting phones in."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from league.models import Club, Job, SiteSettings
from league.queries.access import is_an_owner
from league.queries.jobs import jobs_of
from league.server.addresses import phone_addresses, phones_can_connect
from league.services.jobs.asking import ask_for_demo
from league.services.jobs.pulse import Pulse
from league.services.site import allow_phones, is_setup_token, set_up, setup_token
from league.web.accounts.forms import SetupForm
from league.web.shared.links import qr_code
from league.web.shared.problems import problems_on
from league.web.shared.rendering import club_page
from league.web.shared.requests import SignedInRequest
from league.web.shared.waiting import while_waiting


@never_cache
@sensitive_post_parameters("password")
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not is_setup_token(token):
        context = {"is_set_up": setup_token() is None}
        return render(request, "league/accounts/setup_over.html", context, status=404)
    form = SetupForm(request.POST or None)
    if form.is_valid():
        with problems_on(form):
            owner, club = set_up(token, **form.cleaned_data)
            login(request, owner)
            if "demo" in request.POST:
                ask_for_demo(club, by=owner)
                return redirect("demo-wait")
            return redirect(club)
    return render(request, "league/accounts/setup.html", {"form": form})


@require_safe
@login_required
def wait_for_demo(request: SignedInRequest) -> HttpResponse:
    job = jobs_of(request.user, Job.Kind.DEMO).first()
    if job is None:
        return redirect("/")

    def page(pulse: Pulse | None) -> HttpResponse:
        words = {"title": _("The demo club"), "doing": _("Playing its matches…")}
        frame = "league/in_club.html"
        return club_page(
            request, "league/waiting.html", job.club, frame=frame, pulse=pulse, **words
        )

    if waiting := while_waiting(request, job, page):
        return waiting
    if demo := Club.objects.filter(pk=job.outcome.get("club")).first():
        message = _("Try anything here. %(club)s is waiting on the home page.")
        messages.success(request, message % {"club": job.club})
        return redirect(demo)
    if job.status == Job.Status.FAILED:
        messages.error(request, job.outcome["error"])
    return redirect(job.club)


@login_required
def phones(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        allow_phones(request.POST.get("allow") == "yes", by=request.user)
        return redirect("phones")
    addresses = phone_addresses() if phones_can_connect() else []
    context = {
        "addresses": addresses,
        "qr": qr_code(addresses[0]) if addresses else "",
        "allowed": SiteSettings.load().allow_phones and not settings.PUBLIC_URL,
        "may_switch": is_an_owner(request.user),
    }
    return render(request, "league/accounts/phones.html", context)
