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
        parser.add_argument("--read-only", action="store_true", help="refuse every write with it")

    def handle(self, *args: Any, email: str, name: str, read_only: bool, **options: Any) -> None:
        name = name or _("From the command line")
        user = account_named(email)
        _token, secret = create_token(user, name=name, is_read_only=read_only, by=SYSTEM)
        self.stdout.write(secret)
