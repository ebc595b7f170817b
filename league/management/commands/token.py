from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.utils.translation import gettext as _

from league.management.arguments import account_named
from league.queries.access import SYSTEM
from league.services.accounts import create_token


class Command(BaseCommand):
    help = "Print a new API token for an account. Its holder can revoke it on the account page."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", help="the account's email address")
        parser.add_argument("--name", default="", help="what the token is for")

    def handle(self, *args: Any, email: str, name: str, **options: Any) -> None:
        name = name or _("From the command line")
        _token, secret = create_token(account_named(email), name=name, by=SYSTEM)
        self.stdout.write(secret)
