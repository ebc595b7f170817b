"""Links that are meant for other people, and their QR codes."""

from ipaddress import ip_address
from typing import Any

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from league.server.addresses import phone_addresses, phones_can_connect

_SITE = "clubnight.shared_site"


def shared_url(request: HttpRequest, path: str) -> str:
    """`path` at an address that works on someone else's phone, which 127.0.0.1 does not."""
    # Finding the address reads the network adapters, and a page of slips has hundreds of links.
    if _SITE not in request.META:
        request.META[_SITE] = _shared_site(request).rstrip("/")
    return f"{request.META[_SITE]}{path}"


def others_can_connect(request: HttpRequest) -> bool:
    """False while a `shared_url` is still waiting for an owner to allow phones."""
    return not _is_on_this_computer(request) or phones_can_connect()


def has_public_address() -> bool:
    """Whether a `shared_url` also works away from this network."""
    return bool(settings.PUBLIC_URL)


def reach_of_links(request: HttpRequest) -> dict[str, Any]:
    """The context for `league/parts/only_here.html`, which goes beside a link to send away."""
    return {
        "has_public_address": has_public_address(),
        "phones_are_out": not others_can_connect(request),
    }


def qr_code(url: str) -> SafeString:
    """An inline `<svg class="qr">` that fills its container's width, dark on white in any theme."""
    svg = segno.make_qr(url, error="m").svg_inline(
        omitsize=True, light="#fff", svgclass="qr", lineclass=None, title=_("QR code")
    )
    return mark_safe(svg.replace("<svg ", '<svg role="img" ', 1))  # segno escapes the title


def _shared_site(request: HttpRequest) -> str:
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    for_phones = phone_addresses() if _is_on_this_computer(request) else []
    return for_phones[0] if for_phones else request.build_absolute_uri("/")


def _is_on_this_computer(request: HttpRequest) -> bool:
    host = split_domain_port(request.get_host())[0].strip("[]")
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
