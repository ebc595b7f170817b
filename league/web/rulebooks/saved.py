"""The list of a club's own rule books."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from league.engine.formats import get_format
from league.models import ClubRuleBook, Role, Tournament
from league.queries.access import clubs_of
from league.queries.games import game_line
from league.services.rulebooks.offering import checked, key_of
from league.services.rulebooks.saving import remove_rule_book
from league.services.setups import Setup
from league.web.shared.offers import why_not
from league.web.shared.problems import reporting
from league.web.shared.rendering import club_page
from league.web.shared.requests import club_for


@dataclass(frozen=True)
class RuleBookLine:
    book: ClubRuleBook
    key: str
    summary: str
    why_unusable: str


@require_safe
def rule_books(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.ORGANISER)
    setups = ((book, Setup.from_json(book.setup)) for book in club.rule_books.all())
    lines = [
        RuleBookLine(book, key_of(book), _summary(setup), why_not(checked, setup, club.pk))
        for book, setup in setups
    ]
    return club_page(request, "league/rulebooks/saved.html", club, tab="club-settings", lines=lines)


@require_POST
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    book = get_object_or_404(ClubRuleBook.objects.filter(club__in=clubs_of(request.user)), pk=pk)
    with reporting(request, _("The rule book %(name)s is deleted.") % {"name": book}):
        remove_rule_book(book, by=request.user)
    return redirect("rulebooks", book.club.slug)


def _summary(setup: Setup) -> str:
    """The game, its options and the formats, in a few words."""
    formats = ", ".join(_(get_format(plan.format).name) for plan in setup.stages)
    return f"{game_line(Tournament(**setup.fields))} · {formats}"
