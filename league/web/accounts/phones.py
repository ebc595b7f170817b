from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render

from league.models import SiteSettings
from league.queries.access import is_an_owner
from league.server.addresses import phone_addresses, phones_can_connect
from league.services.site import allow_phones
from league.web.shared.links import qr_code
from league.web.shared.requests import SignedInRequest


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
