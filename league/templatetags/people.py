from django import template
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

register = template.Library()


@register.filter
def outcome_word(letter: str) -> str:
    return {
        "W": pgettext("a match", "Won"),
        "D": pgettext("a match", "Drawn"),
        "L": pgettext("a match", "Lost"),
        "-": _("No winner"),
    }.get(letter, _("Place %(place)s") % {"place": letter})


@register.filter
def outcome_letter(letter: str) -> str:
    return {
        "W": pgettext("one letter for won", "W"),
        "D": pgettext("one letter for drawn", "D"),
        "L": pgettext("one letter for lost", "L"),
    }.get(letter, letter)
