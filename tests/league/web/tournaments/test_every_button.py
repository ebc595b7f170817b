"""Whatever an organiser is offered works, in every format and at every turn of the evening."""

import re

import pytest
from django.contrib import messages
from django.core.cache import cache
from django.urls import reverse

from league.models import Stage
from league.queries.access import SYSTEM
from league.queries.progress import draft_of, next_step
from league.services.draws import draw_evening
from league.services.hall import start_clock
from league.services.rounds import publish_round
from league.services.stages import close_stage
from league.services.withdrawals import withdraw
from tests.league.web.tournaments.reading import Page, client_of
from tests.support.factories import (
    draw,
    let_top_seed_win,
    new_tournament,
    ready_matches,
    report,
)
from tests.support.whole_club import rolled_back

pytestmark = pytest.mark.slow

FINAL = {"advance": 2, "then": [("single_elimination", {})]}
EVENINGS = {
    "knockout": ("single_elimination", 4, {}),
    "double knockout": ("double_elimination", 3, {}),
    "swiss, then a final": ("swiss", 5, {"rounds": 2, **FINAL}),
    "round robin that voids": ("round_robin", 4, {"on_withdrawal": "void"}),
    "ladder": ("ladder", 5, {}),
    "social": ("social", 6, {"rounds": 2, "table_size": 3}),
    "rotating": ("rotating_partners", 5, {"rounds": 2, "fields": {"options": {"partners": True}}}),
    "by hand": ("manual", 4, {}),
}
TYPED = {
    "Enter them": {"typed": "Newcomer"},
    "Substitute": {"newcomer": "Newcomer"},
    "Start the clock": {"minutes": "30"},
    "Delete it": {"sure": "on"},
    "Give the penalty": {"penalty-side": "0", "penalty-points": "-1"},
    "Save the forfeit": {"forfeit-sides": "0"},
}


def addresses(tournament):
    """The tournament's own pages, and those of an entry and a match of each status."""
    names = ("tournament", "entries", "tournament-settings", "hall")
    entries = {entry.status: entry.pk for entry in tournament.entries.all()}
    matches = {match.status: match for match in tournament.matches.all()}
    draft = draft_of(tournament)
    return [
        *(reverse(name, args=[tournament.pk]) for name in names),
        *(reverse("entry", args=[pk]) for pk in entries.values()),
        *(each.get_absolute_url() for each in (*matches.values(), draft) if each),
    ]


def typed_for(button):
    typed = dict(TYPED.get(button.text, {}))
    for number, box in enumerate(button.form.all()):
        name = box.attrs.get("name", "")
        if name == "other":
            typed[name] = box.all("option")[-1].attrs["value"]
        elif re.fullmatch(r"places-\d", name):
            typed[name] = str(int(name[-1]) + 1)
        elif re.fullmatch(r"(totals|hand)-.*\d", name):
            typed[name] = "100" if name == "totals-0" else str(number)
    return typed


def ticks_for(button):
    """Each tie at the cut says how many to tick."""
    if button.text == "These go on":
        ties = button.form.all("fieldset")
        return [x.text for tie in ties for x in tie.all("label")[: int(tie.text.split()[2])]]
    labels = [each.text for each in button.form.all("label")]
    return {"Swap the two": labels[1:3], "Save the correction": labels[:-1]}.get(button.text, [])


def refusal_of(page, button):
    """After agreeing to whatever is asked."""
    response = page.send(button, typed_for(button), tick=ticks_for(button))
    if response.status_code == 302:
        said = messages.get_messages(response.wsgi_request)
        page.client.cookies.pop("messages", None)
        return " ".join(each.message for each in said if each.level == messages.ERROR)
    answer = Page(page.client, response)
    errors = [*answer.main.all(cls="errorlist"), *answer.main.all(cls="error")]
    if shown := [each.text for each in errors if "hidden" not in each.attrs]:
        return " ".join(shown)
    if answer.status != 200:
        return answer.text
    for each in buttons_on(answer):
        if each.text == "Save the correction" or "ask-first" in each.form.attrs.get("class", ""):
            return refusal_of(answer, each)
    return ""


def buttons_on(page):
    forms = [form for form in page.main.all("form") if form.attrs.get("method") == "post"]
    found = [each for form in forms for each in form.all("button")]
    return {each.text: each for each in found if each.attrs.get("type") != "button"}.values()


def turns(tournament):
    """Moves the evening on, and stops wherever the pages may offer something else."""
    yield "entered"
    round_ = draw(tournament, publish=False)
    yield "a draft"
    publish_round(round_, by=SYSTEM)
    first, *_others = ready_matches(tournament)
    withdraw(tournament.entries.get(pk=first.entry_ids[-1][0]), by=SYSTEM)
    yield "running, with a leaver"
    for match in ready_matches(tournament):
        let_top_seed_win(match)
    yield "a round played"
    while ready := ready_matches(tournament):
        let_top_seed_win(ready[0])
    if tournament.stages.filter(status=Stage.Status.RUNNING).exists():
        close_stage(tournament, by=SYSTEM)
    yield "the stage over"


def level_at_the_cut(tournament):
    draw(tournament)
    for match in ready_matches(tournament):
        report(match, totals=[1, 1])
    assert next_step(tournament).stage.number == 2
    yield "level"


def emptied(tournament):
    draw(tournament, publish=False)
    for entry in tournament.entries.all()[1:]:
        withdraw(entry, by=SYSTEM)
    yield "an outdated draft, and one entry left"


def printed_ahead(tournament):
    first, *_later = draw_evening(tournament, by=SYSTEM)
    start_clock(first, minutes=30, by=SYSTEM)
    report(ready_matches(tournament)[0], hands=[{"pips": [0, 40]}])
    withdraw(tournament.entries.get(pk=ready_matches(tournament)[0].entry_ids[0][0]), by=SYSTEM)
    yield "every round out, a hand in, and a leaver"


def press_everything(user, tournament, evening):
    client, refused, pressed = client_of(user), [], set()
    for turn in evening(tournament):
        for address in addresses(tournament):
            page = Page(client, client.get(address))
            for button in buttons_on(page):
                with rolled_back():
                    if words := refusal_of(page, button):
                        refused.append(f"{turn}: {address}: {button.text}: {words}")
                cache.clear()
                pressed.add(button.text)
    assert not refused, "\n".join(refused)
    return pressed


@pytest.mark.parametrize("kind", EVENINGS)
def test_no_button_is_refused(club, organiser, kind):
    format, entries, settings = EVENINGS[kind]

    pressed = press_everything(organiser, new_tournament(club, format, entries, **settings), turns)

    assert {"Make the draw", "Discard", "Withdraw", "Bring back", "Save the forfeit"} <= pressed


@pytest.mark.parametrize(
    ("evening", "expected"), [(level_at_the_cut, "These go on"), (emptied, "Bring back")]
)
def test_nor_when_the_next_draw_cannot_be_made(club, organiser, evening, expected):
    then = [("round_robin", {})]
    tournament = new_tournament(club, "social", 4, rounds=1, table_size=2, advance=3, then=then)

    assert expected in press_everything(organiser, tournament, evening)


def test_nor_in_an_evening_that_was_printed_ahead(club, organiser):
    tournament = new_tournament(club, "round_robin", 4, game="domino")

    pressed = press_everything(organiser, tournament, printed_ahead)

    assert {"Pause", "End the match now", "Bring back, keeping forfeits"} <= pressed
