from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_GET

from league.downloads import download
from league.services.people.privacy import anonymise_player, export_person, require_may_anonymise
from league.web.shared.problems import problems_on
from league.web.shared.rendering import club_page
from league.web.shared.requests import player_for, shows_a_form


class ConsentForm(forms.Form):
    understood = forms.BooleanField(label=gettext_lazy("I understand that this can't be undone"))


@require_GET
def personal_data(request: HttpRequest, pk: int) -> HttpResponse:
    player = player_for(request, pk)
    return download(export_person(player, by=request.user), player.name, "json")


@shows_a_form
def anonymise(request: HttpRequest, pk: int) -> HttpResponse:
    player = player_for(request, pk)
    require_may_anonymise(request.user, player)
    is_own = player.user_id == request.user.pk
    form = ConsentForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with problems_on(form):
            anonymise_player(player, by=request.user)
            messages.success(request, _("The name is gone, and the results stand."))
            return redirect(player.club if is_own else player)
    return club_page(
        request,
        "league/people/anonymise.html",
        player.club,
        tab="players",
        player=player,
        form=form,
    )
