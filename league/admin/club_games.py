from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from league.admin.base import Changes, ClubAdmin, own
from league.admin.site import site
from league.models import ClubGame
from league.queries.access import Actor
from league.services.club_games import create_game, delete_game, settings_of, update_game
from league.web.club_games.game_form import GameForm


class ClubGameForm(GameForm, forms.ModelForm[ClubGame]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial = {**self.initial, **settings_of(self.instance)}


@admin.register(ClubGame, site=site)
class ClubGameAdmin(ClubAdmin[ClubGame]):
    form = ClubGameForm
    list_display = ("name", "club", "key")
    list_filter = (own("club"),)
    list_select_related = ("club",)
    search_fields = ("name",)
    fixed_once_added = ("club", "key")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("club", *GameForm.base_fields, *(("key",) if obj else ()))

    def create(self, values: Changes, inlines: Any, by: Actor) -> ClubGame:
        return create_game(values.pop("club"), by=by, **values)

    def update(self, stored: ClubGame, changes: Changes, inlines: Any, by: Actor) -> None:
        update_game(stored, by=by, **changes)

    def remove(self, stored: ClubGame, by: Actor) -> None:
        delete_game(stored, by=by)
