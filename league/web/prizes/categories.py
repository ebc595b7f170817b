"""Giving many entries their categories and ratings at once."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.errors import InvalidInput
from league.models import Role, Tournament
from league.queries.entries import entry_names
from league.queries.ratings import club_ratings
from league.services.entries import classify_entries
from league.web.shared.rendering import page_of, tournament_page
from league.web.shared.requests import shows_a_form, tournament_for

ENTRIES_A_PAGE = 200


@dataclass(slots=True)
class CategoryRow:
    """An entry's boxes, which keep what was typed."""

    entry: int
    name: str
    categories: str
    rating: str
    is_ticked: bool = False
    problem: str = ""

    def take(self, data: QueryDict) -> None:
        self.categories = str(data.get(f"categories-{self.entry}", self.categories))
        self.rating = str(data.get(f"rating-{self.entry}", self.rating)).strip()
        self.is_ticked = str(self.entry) in data.getlist("ticked")


@shows_a_form
def categories(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    page = page_of(request, _rows(tournament), ENTRIES_A_PAGE, lambda row: row.name)
    rows, in_club = list(page), club_ratings(tournament)
    common = request.POST.get("common", "").strip()
    for row in rows:
        row.take(request.POST)
    if "from_club" in request.POST:
        for row in rows:
            row.rating = row.rating or str(in_club.get(row.entry, ""))
        messages.warning(request, _("The club's ratings are filled in. Save to keep them."))
    elif request.method == "POST" and _save(request, tournament, rows, common):
        return redirect(request.get_full_path())
    return tournament_page(
        request,
        "league/prizes/categories.html",
        tournament,
        tab="entries",
        page=page,
        common=common,
        offers_club_ratings=any(row.entry in in_club and not row.rating for row in rows),
    )


def _rows(tournament: Tournament) -> list[CategoryRow]:
    names = entry_names(tournament)
    return [
        CategoryRow(entry, names[entry], ", ".join(tags), "" if rating is None else str(rating))
        for entry, tags, rating in tournament.entries.values_list("id", "categories", "rating")
    ]


def _save(
    request: HttpRequest, tournament: Tournament, rows: list[CategoryRow], common: str
) -> bool:
    if bool(common) != any(row.is_ticked for row in rows):
        messages.error(request, _("Tick the entries and name the category that they all get."))
        return False
    changes = {
        row.entry: {
            "categories": [row.categories, common if row.is_ticked else ""],
            "rating": row.rating or None,
        }
        for row in rows
    }
    try:
        count = len(classify_entries(tournament, changes, by=request.user))
    except InvalidInput as invalid:
        problem = invalid.problems[0]
        row = rows[int(problem.path[0])]
        row.problem = problem.message
        messages.error(request, f"{row.name}: {row.problem}")
        return False
    done = ngettext("%(n)s entry is changed.", "%(n)s entries are changed.", count)
    messages.success(request, done % {"n": count})
    return True
