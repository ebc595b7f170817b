"""What the organiser reads in the window where Clubnight runs."""

from io import StringIO

import segno
from django.conf import settings
from django.core.management.color import supports_color
from django.utils.translation import gettext as _

WHITE_ON_BLACK, RESET = "\x1b[97;40m", "\x1b[0m"


def welcome(url: str, setup_link: str | None) -> str:
    lines = [
        _("Clubnight is running at %(url)s") % {"url": url},
        _("Your data is in %(folder)s") % {"folder": settings.DATA_FOLDER},
    ]
    if setup_link:
        invitation = _(
            "To set up your club, open this link. It works once, so keep it to yourself:"
        )
        lines += ["", invitation, f"  {setup_link}"]
    return "\n".join([*lines, "", _("Keep this window open. Press Ctrl-C to stop.")])


def phones(urls: list[str]) -> str:
    if not urls:
        return "\n" + _("Phones can no longer connect.")
    first, *others = urls
    lines = ["", _("Phones on the same wifi can open %(url)s") % {"url": first}, *_qr_code(first)]
    lines += [_("If that does not work, try %(url)s") % {"url": url} for url in others]
    return "\n".join(lines)


def _qr_code(url: str) -> list[str]:
    drawing = StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    rows = drawing.getvalue().splitlines()
    # The blocks are the code's light squares, so a light window would show it as a negative.
    return [f"{WHITE_ON_BLACK}{row}{RESET}" for row in rows] if supports_color() else rows
