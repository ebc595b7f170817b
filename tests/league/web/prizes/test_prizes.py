"""Prizes, from the form to the list, in tournaments of each shape."""

import pytest
from django.utils import translation

from league.queries.access import SYSTEM
from league.queries.prizes import Money, prize_list
from league.services.entries import update_entry
from league.services.follow_ups import tournament_from_entries
from league.services.prizes import set_prizes
from league.services.stages import StagePlan
from league.services.tournaments import update_tournament
from league.services.withdrawals import disqualify, withdraw
from tests.league.web.tournaments.reading import visit
from tests.support.api import Api
from tests.support.factories import (
    draw,
    let_top_seed_win,
    new_tournament,
    play_out,
    play_round,
    report,
)

SAVE = "Save the prizes"
PODIUM = [{"place": n, "amount": amount} for n, amount in enumerate((30, 20, 10), start=1)]


def offer(tournament, prizes=PODIUM, **rules):
    settings = {"prizes": prizes, **rules}
    set_prizes(tournament, settings, consolation=tournament.consolation, by=SYSTEM)


def winners(tournament):
    tournament.refresh_from_db()
    return [f"{x.name} {x.money}" for line in prize_list(tournament).lines for x in line.winners]


def test_the_first_three_and_the_consolations_winner(club, organiser):
    finals = [("single_elimination", {"third_place": True})]
    cup = new_tournament(club, "round_robin", 6, then=finals, advance=4)
    typed = {f"prize{n}-money": share for n, share in enumerate(["50%", "30 %", "20%", "€10"])}
    typed |= {"prize0-thing": "A ham", "prize3-place": "1", "prize3-consolation": "on"}
    form = visit(organiser, "prize-settings", cup.pk)
    page = form.press(SAVE, {"pot_per_entry": "6,50", "currency": "€", **typed})
    assert page.texts("li")[0] == "First prize A share of 50% €14.50 A ham"
    assert "There is no consolation yet." in page.text

    play_out(cup)
    out = [entry.pk for entry in cup.entries.all()[4:]]
    plate = tournament_from_entries(
        cup, out, name="Plate", stages=[StagePlan("single_elimination")], by=SYSTEM
    )
    assert "Provisional" in visit(None, "prizes", cup.pk).text
    play_out(plate)

    paper = visit(None, "print-prizes", cup.pk)
    assert paper.texts("li") == [
        "First prize P1 €14.50 A ham",
        "Second prize P2 €8.70",
        "Third prize P3 €5.80",
        "Consolation · First prize P5 €10",
    ]
    assert "Provisional" not in paper.text
    before = Api().get(f"tournaments/{cup.pk}/prizes/")
    assert (before["pot"], before["left"], before["is_final"]) == ("39.00", "0.00", True)
    visit(organiser, "prize-settings", cup.pk).press(SAVE)
    assert Api().get(f"tournaments/{cup.pk}/prizes/") == before

    update_tournament(plate, visibility="members", by=SYSTEM)
    page = visit(None, "prizes", cup.pk)
    assert page.texts("li")[3] == "Consolation · First prize Members only €10"
    assert "Not paid out" not in page.text
    assert Api().get(f"tournaments/{cup.pk}/prizes/")["results"][3]["winners"] == []
    assert "Plate" not in visit(None, "event", cup.pk).text


def test_the_form_keeps_what_was_typed_and_says_where_it_is_wrong(club, organiser):
    cup = new_tournament(club)
    typed = {"pot": "1.000", "prize1-money": "60%", "prize3-money": "60%"}

    page = visit(organiser, "prize-settings", cup.pk).press(SAVE, typed)
    assert page.texts(cls="errorlist") == ["Write an amount like 1500 or 12.50."]
    page = page.press("More prizes", {"pot": "1000"}).press(SAVE, {"prize6-thing": "Wine"})

    (wrong,) = page.main.all(cls="invalid")
    assert wrong.all("input")[0].attrs["name"] == "prize3-money"
    assert "more than the whole pot" in wrong.text
    assert page.value("prize6-thing") == ["Wine"]
    cup.refresh_from_db()
    assert cup.prizes == {}


def test_losing_semi_finalists_share_and_a_correction_changes_the_list(club):
    cup = new_tournament(club, "single_elimination", 4)
    offer(cup)
    play_out(cup)
    assert winners(cup) == ["P1 30", "P2 20", "P4 5", "P3 5"]

    report(cup.matches.order_by("round__number").last(), totals=[0, 9], reason="Swapped")

    assert winners(cup)[:2] == ["P2 30", "P1 20"]


def test_who_left_was_disqualified_or_never_came(club):
    cup = new_tournament(club, "round_robin", 6)
    first, second, *_rest, paid, absent = cup.entries.all()
    update_entry(paid, has_paid=True, by=SYSTEM)
    for entry in (paid, absent):
        withdraw(entry, by=SYSTEM)
    play_out(cup)
    disqualify(first, by=SYSTEM)
    cup.entries.filter(pk=second.pk).update(status="withdrawn")

    offer(cup, pot_per_entry=12)
    assert winners(cup) == ["P2 30", "P3 20", "P4 10"]
    assert (prize_list(cup).paying, str(prize_list(cup).left)) == (5, "0")

    offer(cup, withdrawn_can_win=False)
    assert winners(cup) == ["P3 30", "P4 20"]


def test_the_pot_keeps_the_fee_of_an_entry_whose_results_are_voided(club):
    cup = new_tournament(club, "round_robin", 4, on_withdrawal="void")
    offer(cup, pot_per_entry=15)
    draw(cup)
    play_round(cup)

    withdraw(cup.entries.first(), by=SYSTEM)

    cup.refresh_from_db()
    assert str(prize_list(cup).pot) == "60"


@pytest.mark.parametrize(
    ("third_place", "paid"),
    [(False, ["P1 10", "P2 10", "P3 5", "P4 5"]), (True, ["P3 20", "P4 10"])],
)
def test_prizes_follow_the_standings_when_nobody_comes_for_the_final(club, third_place, paid):
    cup = new_tournament(club, "single_elimination", 4, third_place=third_place)
    offer(cup)

    def play(match):
        if {"P1", "P2"} == {str(x.entry) for side in match.sides.all() for x in side.seats.all()}:
            return report(match, forfeit=[0, 1])
        return let_top_seed_win(match)

    play_out(cup, play)

    assert sorted(winners(cup)) == paid


def test_a_bot_neither_pays_nor_wins(club):
    cup = new_tournament(club, "round_robin", 3)
    play_out(cup)
    cup.entries.filter(seed=1).update(bot="random")
    offer(cup, pot_per_entry=30)

    assert (winners(cup), str(prize_list(cup).pot)) == (["P2 30", "P3 20"], "60")


def test_sharing_goes_by_points_and_across_groups_by_rank(club):
    swiss = new_tournament(club, "swiss", 4, rounds=2)
    offer(swiss, ties="shared")
    draw(swiss)
    assert winners(swiss) == []
    play_round(swiss)
    assert winners(swiss) == ["P1 25", "P2 25", "P3 5", "P4 5"]

    groups = new_tournament(club, "round_robin", 4, groups=2)
    offer(groups, ties="shared")
    play_out(groups)
    assert winners(groups) == ["P5 25", "P6 25", "P8 5", "P7 5"]


def test_drawn_partners_win_as_individuals(club):
    drive = new_tournament(club, "swiss", 4, partners="drawn", rounds=1)
    offer(drive, ties="shared")
    play_out(drive)

    assert [each.split()[1] for each in winners(drive)] == ["25", "25", "5", "5"]


def test_a_script_sets_prizes_and_is_told_what_is_wrong(club, organiser):
    cup, api = new_tournament(club), Api(organiser)
    path = f"tournaments/{cup.pk}/prizes/settings/"

    stored = api.put(path, {"pot": 10.1, "prizes": [{"share": 33.33, "thing": " A\tham "}]})

    assert (stored["pot"], stored["prizes"][0]["thing"]) == (10.1, "A ham")
    assert api.put(path, stored) == stored
    assert "another tournament" in str(api.put(path, stored | {"consolation": cup.pk}, status=400))


def test_money_is_written_as_the_reader_writes_it():
    assert [str(Money(123450, sign)) for sign in ("€", "kr")] == ["€1,234.50", "1,234.50\xa0kr"]
    with translation.override("nl"):
        assert str(Money(123450, "€")) == "€\xa01.234,50"


def test_a_plain_tournament_shows_visitors_nothing_of_this(club):
    cup = new_tournament(club, "round_robin", 2)

    for page in ("standings", "entries", "print-standings", "hall"):
        text = visit(None, page, cup.pk).text
        assert not {"Prizes", "Everyone", "Categories", "Sections"} & set(text.split())


def test_a_plain_tournaments_organiser_reaches_it_all_from_one_link(club, organiser):
    cup = new_tournament(club, "round_robin", 2)
    assert "Categories" not in visit(organiser, "entries", cup.pk).text
    assert "The door" not in visit(organiser, "hall", cup.pk).text
    details = visit(organiser, "event-settings", cup.pk).text
    assert all(link in details for link in ("Categories and ratings", "The door", "Prizes"))

    update_entry(cup.entries.first(), rating=1500, has_paid=True, by=SYSTEM)

    assert "Categories and ratings" in visit(organiser, "entries", cup.pk).text
    assert "The door" in visit(organiser, "hall", cup.pk).text


@pytest.mark.parametrize(
    ("pot", "second", "printed"),
    [
        ({"pot": 100}, {"thing": "A ham"}, ["€60, A cup", "A ham"]),
        ({"pot_per_entry": 6}, {"share": 40}, ["60% of the pot, A cup", "40% of the pot"]),
        ({"pot_per_entry": 6}, {"amount": 10}, ["A share of 60%, A cup", "€10"]),
    ],
)
def test_the_poster_prints_no_amount_that_may_still_change(club, pot, second, printed):
    cup = new_tournament(club, entries=2)
    prizes = [{"place": 1, "share": 60, "thing": "A cup"}, {"place": 2, **second}]
    offer(cup, prizes, currency="€", **pot)

    poster = visit(None, "event-poster", cup.pk)

    assert poster.texts("li") == [f"First prize: {printed[0]}", f"Second prize: {printed[1]}"]


def test_an_empty_pot_says_what_each_entry_adds(club):
    cup = new_tournament(club)
    offer(cup, [{"place": 1, "share": 100}], pot_per_entry=6.5, currency="€")

    text = visit(None, "prizes", cup.pk).text

    assert "Each entry adds €6.50 to the pot." in text
    assert "€0" not in text
