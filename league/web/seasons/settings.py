"""Starting a season, its settings, and closing it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.engine.seasons.example import NAMES, example_rows
from league.engine.seasons.presets import PRESETS
from league.engine.seasons.settings import SeasonSettings
from league.errors import Conflict
from league.models import ClubSession, Role, Season
from league.queries.rules_in_words.seasons import season_rules
from league.queries.seasons.table import SeasonLine, table_with
from league.queries.seasons.visibility import visibility_warnings
from league.queries.sessions.planning import has_begun, still_to_come, today_at
from league.services.seasons import seasons
from league.web.seasons.forms import NewSeasonForm, SeasonForm
from league.web.shared.problems import problems_on, reporting, show_notes
from league.web.shared.rendering import club_page
from league.web.shared.requests import SignedInRequest, club_for, season_for, whole_number
from league.web.shared.values_forms import ValuesForm

PREVIEW_LINES = 10
_PRESET_SETTINGS = {preset.key: preset.settings for preset in PRESETS}


@login_required
def new_season(request: SignedInRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.ORGANISER)
    asked = request.GET.get("session")
    first = get_object_or_404(club.sessions, pk=whole_number(asked)) if asked else None
    name = _("Season %(year)s") % {"year": today_at(club).year}
    form = NewSeasonForm(request.POST or None, initial={"name": name})
    if form.is_valid():
        with problems_on(form):
            fields = dict(form.cleaned_data)
            fields["settings"] = _PRESET_SETTINGS[fields.pop("preset")]
            season = seasons.create_season(club, first_session=first, by=request.user, **fields)
            return _back_to_session(request, first) if first else redirect(season)
    return club_page(
        request,
        "league/seasons/season_new.html",
        club,
        tab="seasons",
        form=form,
        first_session=first,
        presets=[(each, _example(SeasonSettings.parse(each.settings))) for each in PRESETS],
        has_planned=still_to_come(club).filter(season=None).exists(),
    )


def _back_to_session(request: SignedInRequest, session: ClubSession) -> HttpResponse:
    moved = _("This session now counts for %(season)s.") % {"season": session.season}
    show_notes(request, [moved], visibility_warnings(session))
    is_due = session.date == today_at(session.club) and not has_begun(session)
    return redirect("session-start" if is_due else "session", session.pk)


@login_required
def season_settings(request: SignedInRequest, pk: int) -> HttpResponse:
    season = season_for(request, pk, Role.ORGANISER)
    data, preset = request.POST or None, request.GET.get("preset", "")
    form = SeasonForm(data, initial=model_to_dict(season))
    shown = SeasonSettings.parse(_PRESET_SETTINGS.get(preset, season.settings))
    fixed = SeasonSettings.model_fields if season.is_closed else ()
    rules = ValuesForm(SeasonSettings, data, current=shown.as_json(), leave_out=fixed)
    preview = None
    if data is None and preset in _PRESET_SETTINGS:
        preview = _preview(season, shown)
    elif form.is_valid() and rules.is_valid():
        if "preview" in request.POST:
            preview = _preview(season, SeasonSettings.parse(rules.values))
        else:
            with problems_on(rules):
                fields = {**form.cleaned_data, "settings": rules.values}
                seasons.update_season(season, by=request.user, **fields)
                messages.success(request, _("Saved."))
                return redirect(season)
            season.refresh_from_db()
    return club_page(
        request,
        "league/seasons/season_settings.html",
        season.club,
        tab="seasons",
        season=season,
        form=form,
        rules=rules,
        presets=PRESETS,
        preset=preset,
        preview=preview,
    )


@login_required
@require_POST
def close(request: SignedInRequest, pk: int) -> HttpResponse:
    season = season_for(request, pk)
    with reporting(request, _("The season is closed.")):
        seasons.close_season(season, by=request.user)
    return redirect(season)


@login_required
@require_POST
def reopen(request: SignedInRequest, pk: int) -> HttpResponse:
    season = season_for(request, pk)
    with reporting(request, _("The season is open again.")):
        seasons.reopen_season(season, by=request.user)
    return redirect(season)


@login_required
@require_POST
def remove(request: SignedInRequest, pk: int) -> HttpResponse:
    season = season_for(request, pk)
    with reporting(request, _("The season is removed. Its sessions and results stay.")):
        seasons.delete_season(season, by=request.user)
    return redirect("seasons", season.club.slug)


def _preview(season: Season, settings: SeasonSettings) -> dict[str, object]:
    """On the season's own results, or else on invented ones."""
    try:
        table = table_with(season, settings.as_json())
    except Conflict as conflict:
        return {"refusal": str(conflict)}
    if not table.sessions:
        return _example(settings)
    lines = table.lines[:PREVIEW_LINES]
    return {"lines": lines, "sessions": table.sessions, "rules": season_rules(settings)}


def _example(settings: SeasonSettings) -> dict[str, object]:
    lines = [SeasonLine(x.rank, x.player, NAMES[x.player], x) for x in example_rows(settings)]
    return {"lines": lines, "rules": season_rules(settings), "is_invented": True}
