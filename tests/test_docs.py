import re
from pathlib import Path

import pytest

from scripts import route_tables, screenshots

PROJECT = Path(__file__).parent.parent
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/**/*.md"))]
GUIDE = sorted(PROJECT.glob("docs/guide/*.md"))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    found = re.findall(r'(?:\]\(|<img src=")([^)"]+)', prose(page))
    return [each for each in found if "://" not in each]


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(PROJECT).as_posix())
def test_every_link_leads_somewhere(page):
    for link in links(page):
        name, _hash, anchor = link.partition("#")
        target = page.parent / name if name else page

        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    assert {PROJECT / link for link in links(PAGES[0])} >= set(PAGES[1:])


def test_the_guide_is_short():
    assert 0 < sum(len(page.read_text("utf-8").split()) for page in GUIDE) < 6000


@pytest.mark.parametrize("page", GUIDE, ids=lambda page: page.name)
def test_the_guide_has_no_code_or_json(page):
    assert not re.findall(r"[`{}].*", page.read_text("utf-8"))


def test_the_pictures_on_show_are_those_that_the_script_makes():
    shown = {Path(link).stem for page in PAGES for link in links(page) if link.endswith(".png")}

    assert shown == {shot.name for shot in screenshots.SHOTS}


def test_the_table_of_routes_is_up_to_date():
    assert route_tables.PAGE.read_text("utf-8") == route_tables.page(), "Run `make routes`."
