"""Filters and tags that every template has, with no need to load them."""

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from league.models import ClubSession, Match, Tournament
from league.queries.event_page import start_in_words
from league.queries.figures import typeset_figure
from league.queries.games import game_line, game_name
from league.queries.results.scoresheets import forfeit_word

register = template.Library()
register.filter("figure", typeset_figure)
register.filter(forfeit_word)
register.filter(game_line)
register.filter(game_name)
register.filter(start_in_words)


@register.simple_tag
def copy_button(field: str, label: str = "", *, primary: bool = False) -> SafeString:
    """Copies what is in the field with this id."""
    return format_html(
        '<button type="button"{} data-copy="#{}" data-copied="{}">{}</button>',
        SafeString(' class="primary"' if primary else ""),
        field,
        _("Copied"),
        label or _("Copy"),
    )


@register.simple_tag(takes_context=True)
def address_of(context: template.Context, thing: Match | Tournament | ClubSession) -> str:
    """Its page, in the admin if that is where the reader is."""
    if context.get("in_admin"):
        return reverse(f"admin:league_{thing._meta.model_name}_change", args=[thing.pk])
    return thing.get_absolute_url()
