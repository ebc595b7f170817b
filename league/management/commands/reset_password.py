from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.management.base import BaseCommand, CommandParser
from django.urls import reverse
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode

from league.management.arguments import account_named
from league.models import SiteSettings
from league.server.addresses import DEFAULT_HOST, DEFAULT_PORT, site_url
from league.server.listeners import lan_addresses, url_of


class Command(BaseCommand):
    help = "Print a one-time link for choosing a new password. It is good for three days."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", help="the account's email address")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        user = account_named(email)
        who = urlsafe_base64_encode(force_bytes(user.pk))
        path = reverse("reset-password", args=[who, default_token_generator.make_token(user)])
        self.stdout.write(_site_for_anyone().rstrip("/") + path)


def _site_for_anyone() -> str:
    """The link is usually for someone else, whose phone can't open 127.0.0.1."""
    site = urlsplit(site_url())
    is_local = site.hostname == DEFAULT_HOST and not settings.PUBLIC_URL
    if is_local and SiteSettings.load().allow_phones and (addresses := lan_addresses()):
        return url_of(addresses[0], site.port or DEFAULT_PORT)
    return site.geturl()
