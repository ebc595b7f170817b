"""What every board's template can use without loading it. See docs/developers/plugins.md."""

import json
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from gameplugins.contract import Move
from league.queries.online.piece_names import whole_pieces

register = template.Library()
register.filter(whole_pieces)

# Each face's pips, as places in a grid of three by three.
_FACES = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")
_PITCH = 0.25


@register.filter(name="json")
def as_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


@register.simple_tag
def sends(move: Move) -> SafeString:
    """The attributes of a button that makes this move."""
    return format_html('name="move" value="{}"', as_json(move))


@register.simple_tag
def composes(move: Move) -> SafeString:
    """The same, once the controls named `TYPE.FIELD` have filled in the move."""
    return format_html('name="compose" value="{}"', as_json(move))


@register.simple_tag(takes_context=True)
def label(context: template.Context, move: Move) -> str:
    return str(context["describe_move"](move))


@register.simple_tag
def pips(face: int | str) -> SafeString:
    """SVG circles for 0 to 9, within a unit square around the origin."""
    cells = (divmod(int(cell), 3) for cell in _FACES[int(face)])
    centres = (((column - 1) * _PITCH, (row - 1) * _PITCH) for row, column in cells)
    return format_html_join("", '<circle cx="{}" cy="{}" r=".095"/>', centres)


@register.simple_tag
def die(face: int | str) -> SafeString:
    return format_html(
        '<svg class="die" viewBox="-.5 -.5 1 1" role="img" aria-label="{}">'
        '<rect x="-.5" y="-.5" width="1" height="1" rx=".18"/>{}</svg>',
        face,
        pips(face),
    )
