from typing import Any

from django.contrib.auth.tokens import default_token_generator
from django.core.management.base import BaseCommand, CommandParser
from django.urls import reverse
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode

from league.management.accounts import account_named
from league.server.addresses import site_url


class Command(BaseCommand):
    help = "Print a one-time link for choosing a new password. It is good for three days."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", help="the account's email address")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        user = account_named(email)
        who = urlsafe_base64_encode(force_bytes(user.pk))
        path = reverse("reset-password", args=[who, default_token_generator.make_token(user)])
        self.stdout.write(site_url().rstrip("/") + path)
