import os
import sys
from getpass import getpass
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from league.errors import InvalidInput
from league.management.arguments import account_named
from league.queries.access import SYSTEM
from league.services.accounts import account_with, weakness_of
from league.services.site import found_club, found_club_with_account

PASSWORD_VARIABLE = "CLUBNIGHT_OWNER_PASSWORD"


class Command(BaseCommand):
    help = (
        "Set up a club and its owner without a browser. "
        f"A new account's password comes from {PASSWORD_VARIABLE} or a prompt."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--club", required=True, metavar="NAME", help="the club's name")
        parser.add_argument(
            "--owner", required=True, metavar="EMAIL", help="a new account, or an existing one"
        )
        parser.add_argument("--name", default="", help="a new owner's name, as players see it")
        parser.add_argument(
            "--time-zone", default="UTC", help="such as Europe/Amsterdam (default: %(default)s)"
        )

    def handle(self, *args: Any, club: str, owner: str, **options: Any) -> None:
        user = account_named(owner) if account_with(owner) else None
        password = "" if user else _chosen_password()
        name = options["name"] or _("Club owner")
        zone = options["time_zone"]
        try:
            if user:
                founded = found_club(club, owner=user, time_zone=zone, by=SYSTEM)
            else:
                user, founded = found_club_with_account(
                    club, email=owner, password=password, name=name, time_zone=zone, allow_weak=True
                )
        except InvalidInput as invalid:
            raise CommandError(str(invalid)) from None
        self._warn_about(password)
        message = _("%(club)s is ready, with the short name %(slug)s. Its owner is %(email)s.")
        self.stdout.write(message % {"club": founded, "slug": founded.slug, "email": user.email})

    def _warn_about(self, password: str) -> None:
        if not password:
            self.stderr.write(_("This account exists already, and keeps its password."))
        elif weakness := weakness_of(password):
            message = _("Warning: the password is easy to guess. %(reason)s")
            self.stderr.write(message % {"reason": weakness})


def _chosen_password() -> str:
    if password := os.environ.get(PASSWORD_VARIABLE):
        return password
    if not sys.stdin.isatty():
        if password := sys.stdin.readline().rstrip("\r\n"):
            return password
        message = _("Put the owner's password in %(variable)s, or run this in a terminal.")
        raise CommandError(message % {"variable": PASSWORD_VARIABLE})
    password = getpass(_("A password for the owner:") + " ")
    if password != getpass(_("The same again:") + " "):
        raise CommandError(_("The two passwords differ. Nothing was set up."))
    return password
