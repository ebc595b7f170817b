"""The catalogues are whole, and a Dutch browser gets Dutch."""

import os
import re
import subprocess
import sys
from datetime import UTC, date, datetime
from gettext import GNUTranslations
from typing import Literal

import pytest
from babel.messages import Catalog
from django.template import Context, Template
from django.test import Client
from django.utils import translation
from pydantic import Field

from gameplugins.contract import Options
from gameplugins.registry import registry
from league.engine.formats import FORMATS
from league.engine.online_settings import OnlineSettings
from league.engine.seasons.presets import PRESETS
from league.engine.seasons.settings import SeasonSettings
from league.engine.tiebreak_names import TIEBREAKS
from league.queries.access import SYSTEM
from league.queries.schemas import field_schemas
from league.services.entries import EntryDetails, add_entries
from league.services.players import PlayerDetails, add_players
from league.services.sessions.planning import create_session
from scripts.catalogues import PROJECT, marked_in, read, sources
from tests.support import wording
from tests.support.api import Api
from tests.support.factories import draw, new_tournament, ready_matches, report
from tests.support.online import online_cup, running_match, turn_at

SOURCES = sources()
APP = PROJECT / "league/locale/nl/LC_MESSAGES/django.po"
DUTCH = {"Accept-Language": "nl-NL,nl;q=0.9,en;q=0.8"}
SYNC = "Run `make messages`, and fill in the empty translations."


@pytest.fixture(autouse=True)
def _back_to_english():
    """A request leaves its language active in the thread."""
    yield
    translation.deactivate()


def catalogue_of(*pairs):
    catalogue = Catalog("nl")
    for english, dutch in pairs:
        catalogue.add(english, dutch)
    return catalogue


def lacking(texts, *paths):
    known = {each.id for path in paths for each in read(path) if each.string}
    return [text for text in texts if text and text not in known]


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.parts[-5])
class TestEachCatalogue:
    def test_it_translates_what_is_marked_and_nothing_else(self, path):
        marked, catalogue = marked_in(SOURCES[path]), read(path)

        assert len(marked) > 10
        assert wording.untranslated(marked, catalogue) == [], SYNC
        assert wording.stale(marked, catalogue) == [], SYNC

    def test_placeholders_and_markup_match(self, path):
        assert wording.with_other_placeholders(read(path)) == []

    def test_it_is_compiled_as_it_stands(self, path):
        with path.with_suffix(".mo").open("rb") as file:
            compiled = GNUTranslations(file)
        plain = [each for each in read(path) if each.id and not (each.pluralizable or each.context)]

        assert [each.id for each in plain if compiled.gettext(each.id) != each.string] == [], SYNC


class TestNothingIsLeftOut:
    def test_catalogues_agree_on_the_strings_that_they_share(self):
        assert wording.translated_two_ways(map(read, SOURCES)) == []

    def test_templates_mark_all_their_text(self):
        templates = [path for files in SOURCES.values() for path in files if path.suffix == ".html"]
        found = {path: wording.unmarked_text(path.read_text("utf-8")) for path in templates}

        assert len(found) > 100
        assert {path: texts for path, texts in found.items() if texts} == {}

    @pytest.mark.parametrize("key", registry().games)
    def test_a_games_own_catalogue_has_its_name_options_and_bots(self, key):
        game = registry().get(key)
        package = PROJECT.joinpath(*type(game).__module__.split(".")[:2])
        path = package / "locale/nl/LC_MESSAGES/django.po"
        if path not in SOURCES:
            pytest.skip("Not a built-in game.")
        texts = [game.name, game.rules, game.credits, *(game.play.bots if game.play else ())]
        for model in (game.options_type, game.hand_type):
            texts += wording.labels_in(field_schemas(model))

        assert lacking(texts, path) == []

    def test_formats_tie_breaks_and_settings_are_in_the_apps_catalogue(self):
        named = [*FORMATS.values(), *TIEBREAKS.values(), *PRESETS]
        texts = [each.name for each in named] + [each.description for each in FORMATS.values()]
        for model in (OnlineSettings, SeasonSettings, *(e.settings_type for e in FORMATS.values())):
            texts += wording.labels_in(field_schemas(model))

        assert lacking(texts, APP) == []


class TestTheChecksCanFail:
    def test_on_a_string_that_is_new_empty_or_half_done(self):
        tiles = ("tile", "tiles")
        marked = catalogue_of(("Table", ""), ("Round", ""), ("Hand", ""), (tiles, ""))
        catalogue = catalogue_of(("Table", "Tafel"), ("Round", ""), (tiles, ("steen", "")))

        assert wording.untranslated(marked, catalogue) == ["Round", "Hand", "tile"]

    def test_on_a_string_that_is_gone(self):
        catalogue = catalogue_of(("Table", "Tafel"), ("Round", "Ronde"))

        assert wording.stale(catalogue_of(("Table", "")), catalogue) == ["Round"]

    @pytest.mark.parametrize(
        "dutch",
        ["<b>%(m)s</b>", "<b>%(n)d</b>", "<b></b>", "%(n)s", "<b>%(n)s<b>", "<b>%(n)s</b>%"],
    )
    def test_on_other_placeholders_or_markup(self, dutch):
        catalogue = catalogue_of(("<b>%(n)s</b>", dutch), ("%(a)s, %(b)s", "%(b)s en %(a)s"))

        assert wording.with_other_placeholders(catalogue) == ["<b>%(n)s</b>"]

    def test_on_two_translations_of_one_string(self):
        catalogues = [catalogue_of(("Pass", "Pas")), catalogue_of(("Pass", "Passen"))]

        assert wording.translated_two_ways(catalogues) == ["Pass"]

    def test_on_unmarked_text_in_a_template(self):
        template = """{# A note #}<h1 class="big">{% translate "Table" %} {{ number }}</h1>
            {% blocktranslate %}Marked{% endblocktranslate %}
            <button aria-label="Close">{% if saved %}Saved{% endif %}</button>"""

        assert wording.unmarked_text(template) == ["Close", "Saved"]

    def test_on_an_option_that_is_not_marked(self):
        class Careless(Options):
            size: Literal["tiny", "huge"] = Field(
                "tiny",
                description="How large it is.",
                json_schema_extra={"x-labels": {"huge": "Huge"}},
            )
            rounds: int = Field(1, title="Rounds")

        texts = wording.labels_in(field_schemas(Careless))

        assert lacking(texts, APP) == ["Size", "How large it is.", "tiny", "Huge"]


class TestADutchBrowser:
    @pytest.fixture
    def browser(self, organiser):
        client = Client(headers=DUTCH)
        client.force_login(organiser)
        return client

    def test_gets_dutch_and_decimal_commas_whoever_filled_the_cache(self, club, browser):
        cup = new_tournament(club, "round_robin", 2)
        draw(cup)
        report(ready_matches(cup)[0], totals=[12.5, 3])
        path = f"/tournaments/{cup.pk}/standings/"

        english, dutch, again = (each.get(path).text for each in (Client(), browser, Client()))

        assert '<html lang="nl"' in dutch
        for words, translated in ((">Played<", ">Gespeeld<"), (">12.5<", ">12,5<")):
            assert [words in page for page in (english, dutch, again)] == [True, False, True]
            assert translated in dutch

    def test_gets_dutch_dates(self, club, browser):
        session = create_session(club, date=date(2026, 3, 13), by=SYSTEM)

        assert "vr 13 mrt 2026" in browser.get(f"/sessions/{session.pk}/").text

    def test_finds_van_den_berg_under_b(self, club, browser):
        names = ["Zoë Aarts", "Piet van den Berg", "Anna Claes", "Bram Visser"]
        players = add_players(club, [PlayerDetails(name) for name in names[::-1]], by=SYSTEM)
        cup = new_tournament(club, "single_elimination")
        add_entries(cup, [EntryDetails([each.pk]) for each in players], by=SYSTEM)
        draw(cup)
        at = f"/tournaments/{cup.pk}"

        for path in (f"/clubs/{club.slug}/players/", f"{at}/where/", f"{at}/stages/1/bracket/"):
            assert sorted(names, key=browser.get(path).text.index) == names, path

    def test_gets_the_bots_names_in_dutch(self, club, browser):
        cup = online_cup(club, 0)
        add_entries(cup, [EntryDetails(bot="hard")], by=SYSTEM)

        page = browser.get(f"/tournaments/{cup.pk}/entries/").text

        assert "Bot (sterk)" in page
        assert 'value="hard">Bot toevoegen (sterk)' in page

    def test_gets_the_apis_errors_in_dutch(self, db):
        problem = Api().get("tournaments/404/", status=404, **DUTCH)

        assert problem["detail"] == "Hier is niets wat jij mag zien."

    def test_hears_from_the_games_own_catalogue_why_a_move_is_illegal(self, club):
        match = running_match(club)
        user, shown = turn_at(match)
        body = {"seq": shown.seq, "move": {**shown.legal_moves[0], "tile": [7, 7]}}

        answer = Api(user).send("post", f"matches/{match.pk}/moves/", body, **DUTCH)

        assert "Een steen is twee getallen van 0 tot en met 6" in answer.text


@pytest.mark.parametrize(
    ("language", "written"),
    [("en", "11 December 2026, 19:30 / 19:30"), ("nl", "11 december 2026, 19:30 / 19:30")],
)
def test_dates_have_the_day_first_and_a_24_hour_clock(language, written):
    moment = datetime(2026, 12, 11, 19, 30, tzinfo=UTC)
    template = Template("{{ moment }} / {{ moment|time }}")

    with translation.override(language):
        assert template.render(Context({"moment": moment}, use_tz=False)) == written


def test_no_date_gives_a_dutch_month_a_capital():
    """Django's "M" does. league/formats has names to use instead."""
    spelt_out = re.compile(r"""(date:|date_format\(.*)["'][^"']*\bM\b""")

    assert spelt_out.search('{{ day|date:"j M" }}')
    assert [path for path in SOURCES[APP] if spelt_out.search(path.read_text("utf-8"))] == []


@pytest.mark.slow
def test_a_dutch_site_speaks_dutch_where_no_browser_asks():
    dutch_site = os.environ | {"CLUBNIGHT_LANGUAGE": "nl"}
    dutch_site.pop("DJANGO_SETTINGS_MODULE", None)
    command = [sys.executable, "-m", "league", "games"]

    said = subprocess.run(command, env=dutch_site, capture_output=True, check=True).stdout

    assert b"Alleen aan echte tafels te spelen." in said
