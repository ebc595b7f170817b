"""Two phones and the desk keep one sheet, on wifi that loses requests and answers.

A hand's first figure is its number in the match. Its second is 0, or a slip of the finger that no
other hand has. So the test can tell what became of each hand without knowing how they are merged.
"""

import random
from collections import Counter
from itertools import count, pairwise
from urllib.parse import parse_qsl

import pytest

from tests.support.phones import PHONE, slip_link, type_hand

pytestmark = pytest.mark.slow

STEPS = 24
WIFI = ["up", "loses requests", "loses answers", "loses answers", "holds requests"]
# What each seed is there for. A change to the steps may call for other seeds.
SEEDS = {
    1: {"lost request", "lost answer", "sent again", "reload before the answer", "late request"},
    2: {"differs", "adrift"},
    3: {"correction under a queue", "confirmed"},
    54: {"taken back after arriving"},
    131: {"stays"},
}
# The test says when a phone looks again, and waits until its requests have come to rest.
WATCH_REQUESTS = """
  const send = window.fetch;
  window.setInterval = () => 0;
  window.busy = 0;
  window.fetch = async (...request) => {
    busy += 1;
    try {
      const response = await send(...request);
      const text = await response.text();
      return { status: response.status, redirected: response.redirected, text: () => text };
    } finally {
      setTimeout(() => { busy -= 1; });
    }
  };
"""
READ_PAGE = """() => {
  const texts = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent);
  return {
    sheet: texts(".hands td b"),
    unsent: texts("#unsent li:not(.taken-back) [data-figures]").flatMap((e) => e.split(" – ")),
    clash: document.querySelector("#clash")?.dataset.clash,
    asked: texts("#clash dd"),
    waiting: localStorage.length,
  };
}"""


def times_played(number):
    """Every fourth hand is followed by one with the very same figures."""
    return 2 if number % 4 == 0 else 1


def pairs(figures):
    return list(zip(map(int, figures[::2]), map(int, figures[1::2]), strict=True))


def with_fault(route, right, wrong):
    script = route.fetch().text()
    if right not in script:
        raise LookupError(right)
    route.fulfill(body=script.replace(right, wrong), content_type="text/javascript")


class Phone:
    def __init__(self, page, link, met, fault):
        self.page, self.link, self.wifi, self.held = page, link, "up", []
        self.met, self.unanswered, self.taken_back = met, set(), set()
        if fault:
            page.route("**/results/outbox*.js", lambda route: with_fault(route, *fault))
        page.add_init_script(WATCH_REQUESTS)
        page.on("dialog", lambda warning: warning.accept())
        page.route(f"{link}*", self.carry)
        page.goto(link)

    def carry(self, route):
        request = route.request
        form = dict(parse_qsl(request.post_data or ""))
        if form and self.wifi in ("up", "loses answers") and form["identity"] in self.unanswered:
            self.met.add("sent again" if form["do"] == "add" else "taken back after arriving")
        if self.wifi == "up" or request.is_navigation_request():
            self.unanswered.discard(form.get("identity"))
            return route.continue_()
        if form and self.wifi == "loses answers":
            if route.fetch(max_redirects=0).status == 302 and form["do"] == "add":
                self.met.add("lost answer")
                self.unanswered.add(form["identity"])
        elif form and self.wifi == "holds requests":
            self.held.append(request.post_data)
        elif form:
            self.met.add("lost request")
        return route.abort()

    def deliver_late(self):
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        while self.held:
            late = self.page.request.post(
                self.link, data=self.held.pop(), headers=form, max_redirects=0
            )
            assert late.status in (302, 409)
            self.met.add("late request")

    def read(self):
        self.page.wait_for_function("() => !busy")
        return self.page.evaluate(READ_PAGE)

    def look_again(self):
        self.page.evaluate("dispatchEvent(new Event('online'))")

    def press(self, label, nth=0):
        self.page.locator("#clash").get_by_role("button", name=label).nth(nth).click()


class Evening:
    def __init__(self, site, new_page, seed, fault=None):
        self.site, self.random, self.slips = site, random.Random(seed), count(1)
        tournament = site.tournament(entries=2, game="domino", options={"target": 1000})
        match = site.draw(tournament)["matches"][0]
        self.path = f"matches/{match['id']}/"
        self.lingering = set()  # taken back and still there, though a later step may tidy it
        self.met = set()  # the situations that came up
        links = [slip_link(site, match, side) for side in (0, 1)]
        self.phones = [Phone(new_page(**PHONE), link, self.met, fault) for link in links]
        for phone in self.phones:
            phone.read()
            phone.wifi = self.random.choice(WIFI)
        self.typed = set()
        self.given_up = set()  # in answer to a clash, or by a correction at the desk
        self.kept = set()  # taken back, but the phone said that it stays

    @property
    def sheet(self):
        answer = self.site.send("GET", f"{self.path}scoresheet/")
        hands = answer.json()["written"]["hands"] if answer.is_success else []
        return [tuple(hand["pips"]) for hand in hands]

    @property
    def taken_back(self):
        return {hand for phone in self.phones for hand in phone.taken_back}

    def step(self):
        phone = self.random.choice(self.phones)
        actions = {
            self.type_next: 6,
            self.mistype_and_take_back: 3 if phone.wifi != "up" else 0,
            self.change_wifi: 5,
            self.reload: 4 if phone.unanswered else 1,
            self.answer: 10 if phone.read()["clash"] else 0,
            self.write_at_the_desk: 3,
        }
        (action,) = self.random.choices(list(actions), list(actions.values()))
        action(phone)
        phone.read()

    def next_number(self, phone):
        shown = phone.read()
        return (pairs(shown["unsent"] or shown["sheet"]) or [(0, 0)])[-1][0] + 1

    def type(self, phone, hand):
        self.typed.add(hand)
        for _time in range(times_played(hand[0])):
            type_hand(phone.page, *hand)
            sheet = pairs(phone.read()["sheet"])
            if sheet.count(hand) > 1 or any(number > hand[0] for number, _slip in sheet):
                return  # the answer shows that someone else is further on

    def type_next(self, phone):
        number = self.next_number(phone)
        is_wrong = times_played(number) == 1 and self.random.random() < 0.3
        self.type(phone, (number, next(self.slips) if is_wrong else 0))

    def mistype_and_take_back(self, phone):
        number = self.next_number(phone)
        if times_played(number) > 1:
            return
        hand = (number, next(self.slips))
        gets_through = phone.wifi == "loses answers" and not phone.read()["waiting"]
        self.type(phone, hand)
        if hand in pairs(phone.read()["unsent"]):
            if self.random.random() < 0.3:
                self.write_at_the_desk(phone)
            phone.page.get_by_role("button", name="Take back").last.click()
            phone.taken_back.add(hand)
            phone.read()
            if gets_through and hand in self.sheet:
                self.lingering.add(hand)
            self.type(phone, (number, 0))

    def change_wifi(self, phone):
        phone.wifi = self.random.choice(WIFI)
        phone.look_again()
        phone.read()
        if self.random.random() < 0.5:
            phone.deliver_late()

    def reload(self, phone):
        if phone.unanswered:
            self.met.add("reload before the answer")
        phone.page.reload()

    def write_at_the_desk(self, _phone):
        hands = self.sheet
        if wrong := [hand for hand in hands if hand[1]]:
            if any(phone.read()["unsent"] for phone in self.phones):
                self.met.add("correction under a queue")
            self.given_up.add(wrong[0])
            at = hands.index(wrong[0])
            hands[at : at + 1] = self.random.choice([[(wrong[0][0], 0)], []])
        else:
            number = hands[-1][0] + 1 if hands else 1
            hands += [(number, 0)] * times_played(number)
        self.typed |= set(hands)
        self.put(hands)

    def put(self, hands, **more):
        match = self.site.call("GET", self.path)
        self.site.report(match, hands=[{"pips": hand} for hand in hands], **more)

    def answer(self, phone):
        """As someone would who remembers the hands."""
        shown = phone.read()
        if shown["clash"]:
            self.met.add(shown["clash"])
        if shown["clash"] == "differs":
            self.lingering |= phone.taken_back.intersection(pairs(shown["asked"])) - self.kept
            self.choose(phone, *pairs(shown["asked"]))
        elif shown["clash"] == "adrift":
            (mine,) = pairs(shown["asked"])
            if all(number < mine[0] for number, _slip in pairs(shown["sheet"])):
                phone.press("Add it as hand")
            else:
                self.given_up.add(mine)
                phone.press("Leave it out")
        elif shown["clash"] in ("stays", "counted"):
            self.kept |= set(pairs(shown["asked"]))
            phone.press("I understand")
        elif shown["clash"]:
            assert shown["clash"] == "confirmed"
            self.given_up |= set(pairs(shown["unsent"]))
            phone.press("Leave out my unsent hands")

    def choose(self, phone, theirs, mine):
        if mine[0] != theirs[0]:
            phone.press("Mine came first" if mine < theirs else "Mine came later")
        else:
            self.given_up.add(max(mine, theirs))
            phone.press("This is right", nth=int(mine < theirs))

    def settle(self):
        for phone in self.phones:
            phone.wifi = "up"
            phone.look_again()
            for _question in range(STEPS):
                self.answer(phone)
                if not phone.read()["waiting"]:
                    break
            assert not phone.read()["waiting"]
            phone.deliver_late()

    def play(self, *, is_cut_short=False):
        for _step in range(STEPS):
            self.step()
        if is_cut_short:  # the desk ends the match over the phones' heads
            self.put(self.sheet, stopped=True)
        self.settle()

    def miscounted(self):
        sheet = self.sheet
        numbers, counted = [number for number, _slip in sheet], Counter(sheet)
        unwanted = set(sheet) - (self.typed - (self.taken_back - self.kept))
        wanted = self.typed - self.taken_back - self.given_up
        found = {
            "out of order": [hand for before, hand in pairwise(sheet) if hand[0] < before[0]],
            "doubled": [hand for hand in sheet if numbers.count(hand[0]) > times_played(hand[0])],
            "counted though taken back": sorted(unwanted | self.lingering),
            "lost": [hand for hand in wanted if counted[hand] < times_played(hand[0])],
        }
        return {how: hands for how, hands in found.items() if hands}


@pytest.mark.parametrize("seed", SEEDS)
def test_each_typed_hand_is_counted_once_taken_back_or_shown_as_a_clash(site, new_page, seed):
    evening = Evening(site, new_page, seed)

    evening.play(is_cut_short="confirmed" in SEEDS[seed])

    assert evening.miscounted() == {}
    assert evening.met >= SEEDS[seed]


@pytest.mark.parametrize(
    ("right", "wrong", "found"),
    [
        ('{ do: "take_back" }', '{ do: "leave_out" }', "counted though taken back"),
        ("hand.id !== sent.id ||", "false &&", "lost"),
    ],
    ids=["taking back only forgets", "one answer empties the queue"],
)
def test_a_faulty_script_is_found_out(site, new_page, right, wrong, found):
    evening = Evening(site, new_page, 54, fault=(right, wrong))

    evening.play()

    assert found in evening.miscounted()
