"""What all pages do in one way, so that none of them comes to look like an exception."""

import re
from pathlib import Path

import pytest

TEMPLATES = Path(__file__).parents[3] / "templates"
LAPSES = {
    "a link to a thing's form says Edit": r'{% translate "Change" %}(<span.*</span>)?</a>',
    "an empty state is headed by an h2": r'class="empty">\s*<h3',
    "removing is never the primary button": r'class="primary">{% translate "(Remove|Delete)',
    "a copy button comes from its tag": r"data-copy=",
}


@pytest.mark.parametrize("habit", LAPSES)
def test_every_template_keeps_the_habit(habit):
    sources = {path: path.read_text("utf-8") for path in TEMPLATES.rglob("*.html")}

    assert sources
    assert [path for path, text in sources.items() if re.search(LAPSES[habit], text)] == []
