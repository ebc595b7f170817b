"""What a command's arguments name: an account, a club, a season, a tournament or an option."""

import json
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from league.models import Club, Season, Tournament, User
from league.services.accounts import account_with

TARGETS = ("club", "season", "tournament")


def club_in(options: dict[str, Any]) -> Club:
    slug = _required(options, "club")
    if club := Club.objects.filter(slug=slug).first():
        return club
    known = ", ".join(Club.objects.values_list("slug", flat=True)[:20]) or "-"
    message = _('There is no club "%(slug)s". The clubs are: %(known)s')
    raise CommandError(message % {"slug": slug, "known": known})


def tournament_in(options: dict[str, Any]) -> Tournament:
    number = _required(options, "tournament")
    if tournament := Tournament.objects.filter(pk=number).first():
        return tournament
    raise CommandError(_("There is no tournament %(id)s.") % {"id": number})


def season_in(options: dict[str, Any]) -> Season:
    number = _required(options, "season")
    if season := Season.objects.filter(pk=number).first():
        return season
    raise CommandError(_("There is no season %(id)s.") % {"id": number})


def _required(options: dict[str, Any], name: str) -> Any:
    others = [each for each in TARGETS if each != name and options.get(each) is not None]
    if options[name] is None and not others:
        message = _("For %(kind)s, give --%(option)s.")
        raise CommandError(message % {"kind": options["kind"], "option": name}, returncode=2)
    if others:
        message = _("For %(kind)s, give --%(option)s and not --%(other)s.")
        words = {"kind": options["kind"], "option": name, "other": others[0]}
        raise CommandError(message % words, returncode=2)
    return options[name]


def account_named(email: str) -> User:
    user = account_with(email)
    if user is None:
        raise CommandError(_("There is no account for %(email)s.") % {"email": email})
    if not user.is_active:
        raise CommandError(_("The account for %(email)s is switched off.") % {"email": email})
    return user


def option_value(text: str) -> object:
    """Numbers, true, null and lists are read as JSON, and anything else is text."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
