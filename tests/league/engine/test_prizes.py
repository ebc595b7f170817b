"""The worked examples of the reference, and what holds for any list and any finish."""

import random
from collections import Counter

import pytest

from league.engine.prize_settings import PrizeSettings
from league.engine.prizes import Contender, Finish, distribute
from league.engine.sections import split_at, split_evenly
from league.errors import InvalidInput

PODIUM = [{"place": place, "share": share} for place, share in enumerate((50, 30, 20), start=1)]


def finish(order, veterans="", ratings=()):
    """In "A B>C D=E" a tie-break parts B from C, and none parts D from E."""
    contenders = []
    for level, run in enumerate(order.split()):
        for tied in run.split(">"):
            rank = len(contenders) + 1
            contenders += [
                Contender(x, rank, level, ["Veterans"] * (x in veterans), dict(ratings).get(x))
                for x in tied.split("=")
            ]
    return Finish(contenders)


def won(main, prizes, *, consolation="", paying=0, **rules):
    settings = PrizeSettings.parse({"prizes": prizes, **rules})
    result = distribute(settings, paying, main, finish(consolation))
    taken = {}
    for winner in (winner for award in result.awards for winner in award.winners):
        things = [settings.prizes[x].thing + "?" * winner.draws_lots for x in winner.things]
        taken.setdefault(winner.entry, []).extend(filter(None, [winner.cents, *things]))
    return taken


def test_fixed_amounts_come_out_of_the_pot_and_shares_divide_the_rest():
    prizes = [*PODIUM, {"consolation": True, "amount": 10}]

    result = won(finish("A B C D E"), prizes, consolation="E D", paying=16, pot_per_entry=6)

    assert result == {"A": [4300], "B": [2580], "C": [1720], "E": [1000]}


def test_level_entries_share_the_places_they_fill_to_the_cent():
    result = won(finish("A>B>C D"), PODIUM, pot=100, ties="shared")

    assert result == {"A": [3334], "B": [3333], "C": [3333]}


def test_tiebreaks_decide_and_those_still_level_share():
    result = won(finish("A>B C=D"), PODIUM, pot=100)

    assert result == {"A": [5000], "B": [3000], "C": [1000], "D": [1000]}


def test_a_thing_goes_by_tiebreaks_and_then_by_lot():
    prizes = [{"amount": 20, "thing": "ham"}, {"place": 3, "thing": "wine"}]

    result = won(finish("A>B C=D"), prizes, ties="shared")

    assert result == {"A": [1000, "ham"], "B": [1000], "C": ["wine?"], "D": ["wine?"]}


@pytest.mark.parametrize(
    ("veterans", "expected"),
    [
        ("AE", {"A": [5000], "B": [3000], "C": [2000], "E": [2500]}),
        ("CE", {"A": [5000], "B": [3000], "C": [2500], "D": [2000]}),
    ],
)
def test_with_one_prize_each_the_lesser_passes_down(veterans, expected):
    prizes = [*PODIUM, {"category": "veterans", "amount": 25}]

    assert won(finish("A B C D E", veterans), prizes, pot=125, one_each=True) == expected


def test_a_winner_keeps_the_ham_that_heads_the_list():
    prizes = [{"thing": "ham"}, {"category": "Veterans", "amount": 5}]

    assert won(finish("A B", "AB"), prizes, one_each=True) == {"A": ["ham"], "B": [500]}


def test_a_prize_further_down_stays_with_its_place():
    prizes = [{"category": "Veterans", "amount": 5}, {"place": 3, "amount": 1}]

    assert won(finish("A B C D", "A"), prizes, one_each=True) == {"A": [500], "C": [100]}


@pytest.mark.parametrize(
    ("amount", "expected"), [(5, {"C": [1000], "D": [500]}), (15, {"C": [1500], "D": [1000]})]
)
def test_one_prize_each_holds_across_the_consolation(amount, expected):
    prizes = [{"category": "Veterans", "amount": 10}, {"consolation": True, "amount": amount}]

    assert won(finish("A B C D", "CD"), prizes, consolation="C D", one_each=True) == expected


def test_a_rating_prize_is_for_those_rated_under_the_limit():
    main = finish("A B C", ratings={"A": 1600, "C": 1599})

    assert won(main, [{"rating_under": 1600, "amount": 1}]) == {"C": [100]}


def test_without_a_winner_first_prize_is_not_given():
    main = Finish(finish("A B").contenders, has_winner=False)

    assert won(main, PODIUM, pot=100) == {"A": [3000], "B": [2000]}


@pytest.mark.parametrize(
    ("settings", "path"),
    [
        ({"prizes": PODIUM}, ("pot",)),
        ({"pot": 9, "prizes": [*PODIUM, {"place": 4, "share": 0.01}]}, ("prizes", 3, "share")),
        ({"prizes": [{"amount": 1.005}]}, ("prizes", 0, "amount")),
        ({"prizes": [{"amount": -1}]}, ("prizes", 0, "amount")),
        ({"prizes": [{"thing": " "}]}, ("prizes", 0, "amount")),
        ({"prizes": [{"amount": 1}, {"thing": "ham"}]}, ("prizes", 1, "place")),
    ],
)
def test_a_list_that_cannot_be_paid_is_refused(settings, path):
    with pytest.raises(InvalidInput) as refusal:
        PrizeSettings.parse(settings)

    assert refusal.value.problems[0].path == path


def random_case(rng):
    places = [(x, n) for x in ("", "category", "consolation") for n in range(1, 5)]
    prizes = [
        {"place": place}
        | {"": {}, "category": {"category": "Veterans"}, "consolation": {"consolation": True}}[kind]
        | rng.choice(
            [
                {"share": rng.randint(1, 1400) / 100},
                {"amount": rng.randint(1, 999) / 100},
                {"thing": "x"},
            ]
        )
        for kind, place in rng.sample(places, rng.randint(1, 7))
    ]
    rules = {"ties": rng.choice(["tiebreaks", "shared"]), "one_each": rng.random() < 0.5}
    settings = PrizeSettings.parse(
        {"pot_per_entry": rng.randint(1, 999) / 100, "prizes": prizes, **rules}
    )
    veterans = rng.sample("ABCDEFGHI", 4)
    orders = [rng.sample("ABCDEFGHI", rng.randint(0, 9)) for _ in range(2)]
    texts = ["".join(rng.choice(" >=") + x for x in order)[1:] for order in orders]
    return settings, *(finish(text, veterans) for text in texts)


def test_any_list_adds_up_to_the_cent():
    rng = random.Random(17)
    for _ in range(1000):
        settings, main, consolation = random_case(rng)

        result = distribute(settings, 9, main, consolation)

        assert result.pot == settings.pot_per_entry * 900
        assert sorted(x for award in result.awards for x in award.prizes) == [
            *range(len(settings.prizes))
        ]
        unwon = 0
        for award in result.awards:
            worth, cents = (
                sum(result.worth[x] for x in award.prizes),
                [x.cents for x in award.winners],
            )
            assert not cents or (sum(cents) == worth and max(cents) - min(cents) <= 1)
            unwon += 0 if cents else worth
        fixed = sum(prize.amount or 0 for prize in settings.prizes) * 100
        rest, shares = max(0, result.pot - fixed), sum(x.share or 0 for x in settings.prizes)
        assert result.added == max(0, fixed - result.pot)
        assert result.left == unwon + rest - rest * shares // 100
        times = Counter(x.entry for award in result.awards for x in award.winners)
        assert not settings.one_each or set(times.values()) <= {1}


def test_sections_are_whole_tables_with_the_unrated_last():
    ratings = {1: None, 2: 1500, 3: 1900, 4: 1500, 5: 0, 6: 1800, 7: 1700}

    assert split_evenly(ratings, 2, per_table=2) == [[3, 6, 7, 2], [4, 5, 1]]
    assert split_at(ratings, [1500, 1800]) == [[3, 6], [7, 2, 4], [5, 1]]
