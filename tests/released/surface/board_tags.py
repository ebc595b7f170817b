"""What a game's board template may use, as seen by a board that the site is drawing."""

import inspect
from pathlib import Path
from unittest.mock import patch

from django.template import Engine, Template

from gameplugins.registry import registry
from tests.released.surface.facts import Facts

GIVEN = {"view", "moves", "names", "seconds_left"}


def board_tags(club):
    engine, names = _drawing(club)
    stock = Engine().template_builtins
    offers = [f"variable {name}" for name in GIVEN & names]
    offers += [f"library {name}" for name in engine.template_libraries]
    requires = []
    for library in (each for each in engine.template_builtins if each not in stock):
        offers += [f"filter {name}" for name in library.filters]
        for name, tag in library.tags.items():
            offers.append(f"tag {name}")
            for position, each in enumerate(_arguments(tag), start=1):
                offers.append(f"tag {name} argument {position}")
                requires += [f"tag {name}.{position}"] if each.default is each.empty else []
    return {"boards": Facts(offers, requires)}


def _drawing(club):
    board = registry().games["domino"].play.board.template
    render, drawn = Template.render, []

    def watched(template, context):
        if Path(template.origin.name).resolve() == board.resolve():
            drawn.append((template.engine, set(context.flatten())))
        return render(template, context)

    with patch.object(Template, "render", watched):
        club.browser.get(f"/matches/{club.friendly['id']}/play/")
    assert drawn, "The page of a game in progress drew no board."
    return drawn[0]


def _arguments(tag):
    parameters = inspect.signature(tag).parameters.values()
    return [each for each in parameters if each.name not in ("context", "parser", "token")]
