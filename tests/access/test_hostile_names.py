"""Whatever is in a name, it stays text."""

import csv
import io
import re
from html.parser import HTMLParser

import openpyxl
import pytest
from django.core import mail
from django.utils import timezone
from icalendar import Calendar

from league.models import Appointment, OnlineRound, OutgoingMail, PlayState
from league.services.online import reminders
from tests.access.table import LINES

pytestmark = pytest.mark.django_db

SHOWN = "שלום"


@pytest.fixture(scope="module")
def answers(walk):
    """Each line's, for the highest role that it allows."""
    return [(line, walk(line.allowed[-1])[line]) for line in LINES if line.allowed]


def of_type(answers, kind):
    found = [each for each in answers if kind in each[1].headers.get("Content-Type", "")]
    assert found
    return found


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.words, self.scripts = set(), set(), "", ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _value in attributes}
        self.is_code = tag == "script" and "json" not in (dict(attributes).get("type") or "")

    def handle_data(self, text):
        self.words += text
        if self.cdata_elem == "script" and self.is_code:
            self.scripts += text.strip()


@pytest.fixture(scope="module")
def pages(answers):
    return [(line, Page(answer.content.decode())) for line, answer in of_type(answers, "html")]


@pytest.mark.slow
def test_no_name_becomes_markup(pages):
    assert [str(line) for line, page in pages if "pwn" in page.tags | page.attributes] == []
    assert sum("<pwn>{{7*7}}%s{0},;\\🎲\u202eשלום" in page.words for _line, page in pages) > 100


@pytest.mark.slow
def test_no_name_is_escaped_twice(pages):
    """The pages for sharing have HTML to copy."""
    twice = [line.path for line, page in pages if "&lt;pwn" in page.words]

    assert twice == ["/tournaments/$cup/hall/", "/seasons/$season/share/?table=$extra_table"]


@pytest.mark.slow
def test_no_page_has_what_the_content_security_policy_blocks(pages):
    blocked = [
        str(line)
        for line, page in pages
        if page.scripts
        or "style" in page.tags | page.attributes
        or any(name.startswith("on") for name in page.attributes)
    ]

    assert blocked == []


@pytest.mark.slow
def test_a_file_is_named_in_letters_and_digits(answers):
    headers = [answer.headers.get("Content-Disposition", "") for _line, answer in answers]
    names = [each for each in headers if each.startswith("attachment")]

    assert len(names) > 10
    for each in names:
        assert re.fullmatch(r"""attachment; filename(\*=utf-8''|=")[\w%-]+\.\w+"?""", each)


@pytest.mark.slow
def test_no_cell_of_a_csv_file_is_a_formula(answers):
    for _line, answer in of_type(answers, "csv"):
        text = answer.content.decode("utf-8-sig")
        dialect = {"delimiter": re.search("[,;]", text)[0]}
        header, *rows = csv.reader(io.StringIO(text), **dialect)
        names = [cell for row in rows for cell in row if SHOWN in cell]

        assert {len(row) for row in rows} == {len(header)}
        assert names
        assert not any(name.startswith("=") for name in names)


@pytest.mark.slow
def test_no_cell_of_a_workbook_is_a_formula(answers):
    for _line, answer in of_type(answers, "spreadsheet"):
        sheet = openpyxl.load_workbook(io.BytesIO(answer.content)).active
        names = [cell for row in sheet for cell in row if SHOWN in str(cell.value)]

        assert {cell.data_type for cell in names} == {"s"}


@pytest.mark.slow
def test_a_calendar_has_one_event_for_each_session(site, answers):
    (answer,) = (x for line, x in of_type(answers, "calendar") if "calendar_key" in line.names)
    events = Calendar.from_ical(answer.content).walk("VEVENT")

    assert [(str(each["summary"]), str(each["location"])) for each in events] == [
        (f"{site.club.club.name}: {each.name}", each.place)
        for each in site.club.club.sessions.all()
    ]


def test_a_teams_calendar_has_one_event_for_each_fixture(site, client):
    team = site.club.team
    feed = client.get(f"/teams/{team.pk}/calendar.ics").content
    events = Calendar.from_ical(feed).walk("VEVENT")

    assert [team.name in each["summary"] for each in events] == [True, True]
    assert {str(each["location"]) for each in events} == {f"{team.venue}, {team.venue.address}"}


@pytest.mark.slow
def test_a_mail_goes_to_one_person_under_one_line(site):
    club, now = site.club, timezone.now()
    OutgoingMail.objects.exclude(club=club.club).delete()
    about_signups = OutgoingMail.objects.count()
    PlayState.objects.update(remind_at=now)
    Appointment.objects.update(is_mail_owed=True)
    OnlineRound.objects.update(play_by=now)
    reminders.remind_of_turn(club.running.pk)
    reminders.remind_of_match(club.lobby.pk)
    club.online.matches.update(status="ready")
    reminders.report_unplayed(club.online_round.pk)

    assert len(mail.outbox) == 4 + about_signups > 4
    for sent in mail.outbox:
        message = sent.message()
        assert SHOWN in sent.subject
        assert len(sent.recipients()) == 1
        assert "Bcc" not in message
        assert message.get_content_type() == "text/plain"
