"""Adding, changing and removing a season's further tables."""

from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.engine.seasons.presets import TABLE_PRESETS
from league.engine.seasons.settings import SeasonSettings
from league.errors import InvalidInput
from league.models import Role, Season
from league.services.seasons import tables
from league.services.seasons.checks import require_season_open
from league.web.seasons.forms import TableForm
from league.web.seasons.previews import preview_of
from league.web.seasons.rules_form import RulesForm
from league.web.shared.problems import problems_on, reporting
from league.web.shared.rendering import club_page
from league.web.shared.requests import SignedInRequest, season_for


@login_required
def table_settings(request: SignedInRequest, pk: int, table: int | None = None) -> HttpResponse:
    """Without a `table`, for a new one, which starts as the season's first."""
    season = season_for(request, pk, Role.ORGANISER)
    extra = None if table is None else get_object_or_404(season.extra_tables, pk=table)
    if extra is None:
        require_season_open(season)
    data, presets = request.POST or None, {} if extra else _presets_for(season)
    name, shown, preview = str(extra or ""), (extra or season).config, None
    offered = [each for each in TABLE_PRESETS if each.key in presets]
    if preset := next((each for each in offered if each.key == request.GET.get("preset")), None):
        name, shown = _(preset.name), presets[preset.key]
        preview = preview_of(season, shown)
    form = TableForm(data, initial={"name": name})
    rules = RulesForm(season, shown, data, is_extra=True)
    if form.is_valid() and rules.is_valid():
        if "preview" in request.POST:
            preview = preview_of(season, SeasonSettings.parse(rules.values))
        else:
            fields = form.cleaned_data | ({} if season.is_closed else {"settings": rules.values})
            with problems_on(form):
                if extra:
                    tables.update_table(extra, by=request.user, **fields)
                saved = extra or tables.add_table(season, by=request.user, **fields)
                messages.success(request, _("Saved."))
                return redirect(saved)
    return club_page(
        request,
        "league/seasons/table_settings.html",
        season.club,
        tab="seasons",
        season=season,
        extra=extra,
        form=form,
        rules=rules,
        presets=offered,
        preset=preset and preset.key,
        preview=preview,
    )


@login_required
@require_POST
def remove_table(request: SignedInRequest, pk: int, table: int) -> HttpResponse:
    season = season_for(request, pk)
    extra = get_object_or_404(season.extra_tables, pk=table)
    with reporting(request, _("Deleted.")):
        tables.remove_table(extra, by=request.user)
    return redirect(season)


def _presets_for(season: Season) -> dict[str, SeasonSettings]:
    """Those that go with the first table's settings, and would give another table."""
    found = {}
    for preset in TABLE_PRESETS:
        with suppress(InvalidInput):
            found[preset.key] = SeasonSettings.parse(season.settings | preset.settings)
    return {key: settings for key, settings in found.items() if settings != season.config}
