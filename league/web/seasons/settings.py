"""Starting a season, its settings, and closing it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.engine.seasons.presets import PRESETS, Preset
from league.engine.seasons.settings import SeasonSettings
from league.models import ClubSession, Role
from league.queries.seasons.seasons import season_to_copy
from league.queries.seasons.visibility import visibility_warnings
from league.queries.sessions.planning import has_begun, still_to_come, today_at
from league.services.seasons import seasons
from league.web.seasons.forms import LIKE_LAST, NewSeasonForm, SeasonForm
from league.web.seasons.previews import example_of, preview_of
from league.web.seasons.rules_form import RulesForm
from league.web.shared.problems import problems_on, reporting, show_notes
from league.web.shared.rendering import club_page
from league.web.shared.requests import SignedInRequest, club_for, season_for, whole_number

_PRESETS = {preset.key: preset for preset in PRESETS}
_PRESET_SETTINGS = {preset.key: preset.settings for preset in PRESETS if not preset.tables}


@login_required
def new_season(request: SignedInRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.ORGANISER)
    asked = request.GET.get("session")
    first = get_object_or_404(club.sessions, pk=whole_number(asked)) if asked else None
    name = _("Season %(year)s") % {"year": today_at(club).year}
    last = season_to_copy(club)
    form = NewSeasonForm(last, request.POST or None, initial={"name": name})
    if form.is_valid():
        with problems_on(form):
            fields = dict(form.cleaned_data)
            chosen = fields.pop("preset")
            fields |= {"like": last} if chosen == LIKE_LAST else _fields_of(_PRESETS[chosen])
            season = seasons.create_season(club, first_session=first, by=request.user, **fields)
            return _back_to_session(request, first) if first else redirect(season)
    return club_page(
        request,
        "league/seasons/season_new.html",
        club,
        tab="seasons",
        form=form,
        first_session=first,
        last=last,
        presets=[(each, example_of(SeasonSettings.parse(each.settings))) for each in PRESETS],
        has_planned=still_to_come(club).filter(season=None).exists(),
    )


def _fields_of(preset: Preset) -> dict[str, object]:
    tables = [{"name": _(x.name), "settings": preset.settings | x.settings} for x in preset.tables]
    return {"settings": preset.settings, "tables": tables}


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
    extra_tables = season.extra_tables.all()
    if not extra_tables:
        del form.fields["table_name"]
    shown = SeasonSettings.parse(_PRESET_SETTINGS.get(preset, season.settings))
    rules = RulesForm(season, shown, data, is_extra=False)
    preview = None
    if data is None and preset in _PRESET_SETTINGS:
        preview = preview_of(season, shown)
    elif form.is_valid() and rules.is_valid():
        if "preview" in request.POST:
            preview = preview_of(season, SeasonSettings.parse(rules.values))
        else:
            with problems_on(rules):
                fields = form.cleaned_data | (
                    {} if season.is_closed else {"settings": rules.values}
                )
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
        presets=[each for each in PRESETS if not each.tables],
        extra_tables=extra_tables,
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
    with reporting(request, _("The season is deleted. Its sessions and results stay.")):
        seasons.delete_season(season, by=request.user)
    return redirect("seasons", season.club.slug)
