from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.admin.base import Changes, ClubAdmin, own
from league.admin.long_lists import SearchForOne
from league.admin.site import site
from league.errors import InvalidInput, Refused
from league.models import ClubRuleBook, Entry, Role, Tournament
from league.queries.access import Actor, clubs_of
from league.queries.dates_of_play import latest_tournaments
from league.queries.rules_in_words.tournaments import setup_rules
from league.services.rulebooks.saving import remove_rule_book, save_rule_book, update_rule_book
from league.services.setups import Setup
from league.services.tournaments import rehearsed_tournament
from league.web.shared.problems import in_words

MOST_LISTED = 30  # tournaments. A weekly club soon has hundreds, which are searched by name


class SourceField(forms.ModelChoiceField[Tournament]):
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj} · {date_format(obj.played_on)}" if obj.played_on else str(obj)


class RuleBookForm(forms.ModelForm[ClubRuleBook]):
    source = SourceField(Tournament.objects.none(), label=_("Take the set-up of"))


@admin.register(ClubRuleBook, site=site)
class ClubRuleBookAdmin(ClubAdmin[ClubRuleBook]):
    form = RuleBookForm
    list_display = ("name", "club")
    list_filter = (own("club"),)
    list_select_related = ("club",)
    search_fields = ("name",)
    fixed_once_added = ("club", "rules")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("name", "source", *self.get_readonly_fields(request, obj))

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, *args, **kwargs)
        clubs = [obj.club_id] if obj else clubs_of(request.user, Role.ORGANISER)
        sources = latest_tournaments(Tournament.objects.filter(club__in=clubs))
        is_long = Tournament.objects.filter(club__in=clubs).count() > MOST_LISTED
        form.base_fields["source"] = SourceField(
            sources,
            widget=SearchForOne(Entry.tournament.field, site) if is_long else None,
            label=form.base_fields["source"].label,
            required=obj is None,
        )
        return form

    @admin.display(description=_("Rules"))
    def rules(self, book: ClubRuleBook) -> str:
        setup = Setup.from_json(book.setup)
        try:
            sections = setup_rules(
                *rehearsed_tournament(setup.stages, book.club_id, **setup.fields)
            )
        except (InvalidInput, Refused) as refusal:
            return gettext("It can't be used now. %(reason)s") % {"reason": in_words(refusal)}
        text = render_to_string("league/rulebooks/sections.html", {"sections": sections})
        return format_html('<div class="rules">{}</div>', text)

    def create(self, values: Changes, inlines: Any, by: Actor) -> ClubRuleBook:
        return save_rule_book(by=by, **values)

    def update(self, stored: ClubRuleBook, changes: Changes, inlines: Any, by: Actor) -> None:
        update_rule_book(stored, by=by, **changes)

    def remove(self, stored: ClubRuleBook, by: Actor) -> None:
        remove_rule_book(stored, by=by)
