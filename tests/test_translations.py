"""The catalogues are whole, and a browser gets its own language."""

import os
import re
import subprocess
import sys
from datetime import UTC, date, datetime
from functools import cache
from gettext import GNUTranslations
from typing import Literal

import pytest
from babel.messages import Catalog
from django import forms
from django.conf import settings
from django.template import Context, Template
from django.test import Client
from django.urls import reverse
from django.utils import translation
from django.utils.html import strip_tags
from pydantic import Field

from gameplugins.contract import Options
from gameplugins.registry import registry
from league.engine.formats import FORMATS
from league.engine.online_settings import OnlineSettings
from league.engine.seasons.presets import PRESETS
from league.engine.seasons.settings import SeasonSettings
from league.engine.tiebreak_names import TIEBREAKS
from league.models import Match, Stage, Tournament
from league.queries.access import SYSTEM
from league.queries.schemas import field_schemas
from league.services.entries import EntryDetails, add_entries
from league.services.players import PlayerDetails, add_players
from league.services.sessions.planning import create_session
from scripts.catalogues import LANGUAGES, PROJECT, catalogue_path, marked_in, read, sources
from tests.browser import fit
from tests.support import wording
from tests.support.api import Api
from tests.support.factories import draw, new_tournament, ready_matches, report
from tests.support.online import online_cup, running_match, turn_at
from tests.support.unmarked import unmarked_strings

SOURCES = sources()
APP = PROJECT / "league/locale"
DUTCH = {"Accept-Language": "nl-NL,nl;q=0.9,en;q=0.8"}
SPANISH = {"Accept-Language": "es-ES,es;q=0.9"}
# For programmers and operators, or no words at all: the demo's names and the product's.
IN_ENGLISH = (
    *("gameplugins/testing/", "gameplugins/registry.py", "league/cli.py", "league/config/"),
    *("league/apps.py", "league/services/demo/roster.py"),
)
API_REFERENCE = ("help_text", "description", "BODY")
GLOSSARY = "See the English glossary in docs/developers/translations.md."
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


@cache
def marked_for(folder):
    return marked_in(SOURCES[folder])


@cache
def catalogue_in(folder, language):
    return read(catalogue_path(folder, language))


def lacking(texts, folder):
    known = {each.id for each in marked_for(folder)}
    return [text for text in texts if text and text not in known]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("folder", SOURCES, ids=lambda folder: folder.parent.name)
class TestEachCatalogue:
    def test_it_translates_what_is_marked_and_nothing_else(self, folder, language):
        marked, catalogue = marked_for(folder), catalogue_in(folder, language)

        assert len(marked) > 10
        assert wording.untranslated(marked, catalogue) == [], SYNC
        assert wording.stale(marked, catalogue) == [], SYNC

    def test_placeholders_and_markup_match(self, folder, language):
        assert wording.with_other_placeholders(catalogue_in(folder, language)) == []

    def test_it_is_compiled_as_it_stands(self, folder, language):
        with catalogue_path(folder, language).with_suffix(".mo").open("rb") as file:
            compiled = GNUTranslations(file)
        catalogue = catalogue_in(folder, language)
        plain = [each for each in catalogue if each.id and not (each.pluralizable or each.context)]

        assert [each.id for each in plain if compiled.gettext(each.id) != each.string] == [], SYNC


@pytest.mark.parametrize("folder", SOURCES, ids=lambda folder: folder.parent.name)
def test_the_english_keeps_to_its_glossary(folder):
    assert wording.with_rejected_words(marked_for(folder)) == [], GLOSSARY


class TestNothingIsLeftOut:
    def test_each_language_on_offer_has_catalogues(self):
        assert {*LANGUAGES, "en"} == set(dict(settings.LANGUAGES)) == set(fit.LANGUAGES)

    @pytest.mark.parametrize("language", LANGUAGES)
    def test_catalogues_agree_on_the_strings_that_they_share(self, language):
        assert wording.translated_two_ways(catalogue_in(each, language) for each in SOURCES) == []

    def test_python_marks_all_its_text(self):
        found = {}
        for path in (path for files in SOURCES.values() for path in files if path.suffix == ".py"):
            name = path.relative_to(PROJECT).as_posix()
            if not name.startswith(IN_ENGLISH):
                in_english = API_REFERENCE if name.startswith("league/api/") else ()
                found[name] = unmarked_strings(path.read_text("utf-8"), in_english=in_english)

        assert len(found) > 300
        assert {name: texts for name, texts in found.items() if texts} == {}

    def test_templates_mark_all_their_text(self):
        templates = [path for files in SOURCES.values() for path in files if path.suffix != ".py"]
        found = {path: wording.unmarked_text(path.read_text("utf-8")) for path in templates}

        assert len(found) > 100
        assert {path: texts for path, texts in found.items() if texts} == {}

    @pytest.mark.parametrize("key", registry().games)
    def test_a_games_own_catalogue_has_its_name_options_and_bots(self, key):
        game = registry().get(key)
        package = PROJECT.joinpath(*type(game).__module__.split(".")[:2])
        folder = package / "locale"
        if folder not in SOURCES:
            pytest.skip("Not a built-in game.")
        texts = [game.name, game.rules, game.credits, *(game.play.bots if game.play else ())]
        for model in (game.options_type, game.hand_type):
            texts += wording.labels_in(field_schemas(model))

        assert lacking(texts, folder) == []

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

    def test_on_a_word_that_the_glossary_rejects(self):
        rejected = ["When a team folds", "Return", "Remove this season"]
        allowed = ["In this folder", "The return fixture", "They earn the %(walkover)s."]
        catalogue = catalogue_of(*((text, "") for text in rejected + allowed))

        assert wording.with_rejected_words(catalogue) == rejected

    def test_on_two_translations_of_one_string(self):
        catalogues = [catalogue_of(("Pass", "Pas")), catalogue_of(("Pass", "Passen"))]

        assert wording.translated_two_ways(catalogues) == ["Pass"]

    def test_on_unmarked_text_in_a_template(self):
        template = """{# A note #}<h1 class="big">{% translate "Table" %} {{ number }}</h1>
            {% blocktranslate %}Marked{% endblocktranslate %}
            <button aria-label="Close">{% if saved %}Saved{% endif %}</button>"""

        assert wording.unmarked_text(template) == ["Close", "Saved"]

    @pytest.mark.parametrize(
        ("careless", "careful"),
        [
            ('raise Conflict("full", "Full")', 'raise Conflict("full", _("Full"))'),
            ('raise InvalidInput("too long", "name")', 'raise InvalidInput(_("Long"), "name")'),
            ('messages.success(request, "Saved")', 'messages.success(request, _("Saved"))'),
            ('form.add_error("name", "taken")', 'form.add_error("name", _("taken"))'),
            ('CharField(label="Name")', 'CharField(label=_("Name"), initial="name")'),
            ('box.help_text = _("Fee") if n else "Free"', 'box.help_text = "<b>%(n)s</b>"'),
            ('said = {1: f"Table {n} is free."}', 'logger.info(f"Table {n} is free.")'),
            ('return "Not yet"', '"""Not yet."""'),
            ('_(f"Table {n}")', '_("Table %(n)s") % {"n": n}'),
            ('_("Table %s" % n)', "_(label)"),
            ('ngettext("a", "{} b".format(n), n)', 'ngettext("a", "b", n + 1)'),
        ],
    )
    def test_on_unmarked_text_in_python(self, careless, careful):
        assert len(unmarked_strings(careless)) == 1
        assert unmarked_strings(careful) == []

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
            assert sorted(names, key=strip_tags(browser.get(path).text).index) == names, path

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


class TestASpanishBrowser:
    @pytest.fixture
    def browser(self, organiser):
        client = Client(headers=SPANISH)
        client.force_login(organiser)
        return client

    def test_gets_spanish_words_figures_and_dates(self, club, browser):
        cup = new_tournament(club, "round_robin", 2)
        draw(cup)
        report(ready_matches(cup)[0], totals=[12.5, 3])
        session = create_session(club, date=date(2026, 3, 13), by=SYSTEM)
        export = f"/api/v1/tournaments/{cup.pk}/export/results/"

        standings = browser.get(f"/tournaments/{cup.pk}/standings/").text

        assert "Clasificación" in standings
        assert ">12,5<" in standings
        assert "vie 13 mar 2026" in browser.get(f"/sessions/{session.pk}/").text
        assert "Acciones recientes" in browser.get("/admin/").text
        assert "Contraseña" in Client(headers=SPANISH).get("/accounts/login/").text
        assert ";12,5" in browser.get(export).text
        assert ",12.5" in browser.get(export, headers={"Accept-Language": "es-DO"}).text

    @pytest.mark.parametrize(
        ("field", "typed", "error"),
        [
            (forms.IntegerField(min_value=2), "1", "Escribe 2 o más."),
            (forms.IntegerField(max_value=2), "3", "Escribe 2 o menos."),
            (forms.IntegerField(), "x", "Escribe un número entero."),
            (forms.CharField(max_length=2), "abc", "Usa como máximo 2 caracteres (hay 3)."),
            (forms.DateField(), "x", "Escribe una fecha válida."),
            (forms.DateTimeField(), "x", "Escribe una fecha y una hora válidas."),
            (forms.TimeField(), "x", "Escribe una hora válida."),
            (forms.EmailField(), "x", "Escribe una dirección de correo válida."),
            (forms.RegexField("a"), "x", "Escribe un valor válido."),
            (forms.ChoiceField(), "x", "Elige una opción de la lista. x no está en ella."),
        ],
    )
    def test_is_called_tu_by_djangos_own_errors(self, field, typed, error):
        with translation.override("es"), pytest.raises(forms.ValidationError) as refusal:
            field.clean(typed)

        with translation.override("es"):
            assert refusal.value.messages == [error]

    def test_is_called_tu_when_changing_a_password(self, browser):
        typed = {"oldpassword": "wrong", "password1": "tres gatos grises", "password2": "otra"}

        page = browser.post(reverse("account_change_password"), typed).text

        assert "Escribe tu contraseña actual." in page
        assert "Escribe la misma contraseña las dos veces." in page

    def test_files_two_surnames_for_every_reader_and_can_correct_that(self, club, browser):
        add_players(club, [PlayerDetails("Mary Zoe Adams")], by=SYSTEM)
        typed = "Iñaki Urrutia Bengoa\nGarcía López, María José\nJan Willem Claes"
        browser.post(f"/clubs/{club.slug}/players/", {"names": typed})
        cup = new_tournament(club, "round_robin")
        add_entries(cup, [EntryDetails([each.pk]) for each in club.players.all()], by=SYSTEM)
        draw(cup)
        jan = club.players.get(name="Jan Willem Claes")

        def on_paper():
            page = browser.get(f"/tournaments/{cup.pk}/print/seating/", headers=DUTCH).text
            return re.findall(r"<b>([^<\d]+)</b>", page)

        def edit(name, surname):
            return browser.post(f"/players/{jan.pk}/edit/", {"name": name, "surname": surname})

        others = ["García López, María José", "Urrutia Bengoa"]
        assert on_paper() == ["Adams", *others, "Willem Claes"]
        assert "como está en el nombre" in edit(jan.name, "Klaas").text
        edit(jan.name, "claes")
        edit("Jan Wim Claes", "Claes")
        assert on_paper() == ["Adams", "Claes", *others]


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", "11 December 2026, 19:30 / 19:30"),
        ("es", "11 de diciembre de 2026, 19:30 / 19:30"),
        ("nl", "11 december 2026, 19:30 / 19:30"),
    ],
)
def test_dates_have_the_day_first_and_a_24_hour_clock(language, written):
    moment = datetime(2026, 12, 11, 19, 30, tzinfo=UTC)
    template = Template("{{ moment }} / {{ moment|time }}")

    with translation.override(language):
        assert template.render(Context({"moment": moment}, use_tz=False)) == written


def test_no_date_spells_out_its_own_month():
    """Django's "M" has a capital, and Spanish needs "de". league/formats has names to use."""
    spelt_out = re.compile(r"""(date:|date_format\(.*)["'][^"']*\b[MF]\b""")

    assert spelt_out.search('{{ day|date:"j M" }}')
    assert [path for path in SOURCES[APP] if spelt_out.search(path.read_text("utf-8"))] == []


@pytest.mark.slow
def test_a_dutch_site_speaks_dutch_where_no_browser_asks():
    dutch_site = os.environ | {"CLUBNIGHT_LANGUAGE": "nl"}
    dutch_site.pop("DJANGO_SETTINGS_MODULE", None)
    command = [sys.executable, "-m", "league", "games"]

    said = subprocess.run(command, env=dutch_site, capture_output=True, check=True).stdout

    assert b"Alleen aan echte tafels te spelen." in said


@pytest.mark.django_db
def test_the_footer_names_each_language_in_that_language(client):
    page = client.get("/", headers={"Accept-Language": "es"}).text

    assert re.findall(r'name="language".*>(.*)</button>', page) == [
        "English",
        "Español",
        "Nederlands",
    ]


def test_finished_agrees_with_its_noun_in_spanish():
    with translation.override("es"):
        labels = [str(each.Status.FINISHED.label) for each in (Tournament, Stage, Match)]

    assert labels == ["Finalizado", "Finalizada", "Finalizada"]
