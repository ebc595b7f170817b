"""Kerno's bots. `steady` plays for points, and `hard` for the win."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import lru_cache

from gameplugins.contract import Json, Move, Rng, View
from gameplugins.kerno import odds
from gameplugins.kerno.cards import Card, without
from gameplugins.kerno.odds import COLUMN, Priced, Table
from gameplugins.kerno.options import HAND_SIZE, RETHROWS
from gameplugins.kerno.win_chance import WinEstimate

GUESSED_HANDS = 4
_EPSILON = 1e-9


class _Thinker(ABC):
    """Never bids more than its chips, but can finish the turn of a player who did."""

    @abstractmethod
    def worth_bidding(self, view: View, amount: int) -> bool: ...

    @abstractmethod
    def worth_of_throws(self, view: View) -> Table:
        """The worth of each throw, after paying for one more rethrow."""

    @abstractmethod
    def worth_of_ending(self, view: View, move: Move) -> float:
        """The worth of a claim or a theft."""

    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        match view["phase"]:
            case "bidding":
                return self._bid(view, legal_moves)
            case "playing":
                return self._play(view, legal_moves)
            case "paying":
                laid = dict(_priced(_me(view)["laid"]))
                return {"type": "pay", "card": cheapest_payment(laid, view["debt"])}
        return {"type": "keep", "card": view["offered"][0]["id"]}

    def _bid(self, view: View, legal_moves: Sequence[Move]) -> Move:
        equals = {"type": "kerno"} in legal_moves
        amount = view["bid"] if equals else view["bid"] + 1
        if amount > _me(view)["chips"] or not self.worth_bidding(view, amount):
            return {"type": "pass"}
        return {"type": "kerno"} if equals else {"type": "bid", "amount": amount}

    def _play(self, view: View, legal_moves: Sequence[Move]) -> Move:
        rethrows = [move for move in legal_moves if move["type"] == "rethrow"]
        endings = [move for move in legal_moves if move["type"] != "rethrow"]
        ending = max(endings, key=lambda move: self.worth_of_ending(view, move))
        if not rethrows:
            return ending
        on_keeping = odds.on_keeping(self.worth_of_throws(view))

        def worth(move: Move) -> float:
            return float(on_keeping[COLUMN[without(tuple(view["dice"]), move["dice"]) or ()]])

        rethrow = max(rethrows, key=worth)
        return rethrow if worth(rethrow) > self.worth_of_ending(view, ending) + _EPSILON else ending


class SteadyBot(_Thinker):
    """Gets the most points out of its dice, and bids up to half of what it expects."""

    def worth_bidding(self, view: View, amount: int) -> bool:
        rethrows = min(RETHROWS, _me(view)["chips"] - amount)
        expected = self._net_points(view, rethrows)[0][COLUMN[tuple(view["dice"])]]
        return bool(amount <= expected / 2 + _EPSILON)

    def worth_of_throws(self, view: View) -> Table:
        return self._net_points(view, min(view["rethrows_left"], _me(view)["chips"]))[1]

    def worth_of_ending(self, view: View, move: Move) -> float:
        return _points_of(view, move)

    def _net_points(self, view: View, rethrows: int) -> list[Table]:
        cards = _priced(view["hand"] + view["middle"])
        return _net_points(cards, _stealable(view, view["seat"]), rethrows)


@lru_cache(maxsize=64)
def _net_points(cards: Priced, stealable: Priced, rethrows: int) -> list[Table]:
    points = odds.claim_points(cards, stealable).max(axis=0)
    return odds.with_rethrows(points - spent for spent in range(rethrows + 1))


class HardBot(_Thinker):
    """Weighs buying a throw against leaving it to the top bidder, by its chance of winning.

    It counts the cards to guess at the other's hand, and ends the game only when that wins.
    """

    def worth_bidding(self, view: View, amount: int) -> bool:
        me, start, estimate = view["seat"], view["start"], WinEstimate.of(view)
        throw = COLUMN[tuple(view["dice"])]
        hand = _priced(view["hand"])
        buying = _chances(view, estimate.paying(me, amount, start), me, [hand], RETHROWS)[0]
        rival = start if view["bidder"] is None else view["bidder"]
        sold = estimate.paying(rival, view["bid"], start)
        theirs = _chances(view, sold, rival, _guessed_hands(view), RETHROWS)[0]
        passing = (1 - theirs[:, throw].mean()) * sold.share_of_the_rest(me, rival)
        return bool(buying[0, throw] > passing)

    def worth_of_throws(self, view: View) -> Table:
        hands = [_priced(view["hand"])]
        tables = _chances(view, WinEstimate.of(view), view["seat"], hands, view["rethrows_left"])
        return tables[1][0, :]

    def worth_of_ending(self, view: View, move: Move) -> float:
        points, cards = _points_of(view, move), len(move.get("cards", [None]))
        if move["type"] == "steal":
            points *= _theft_weight(view)
        return WinEstimate.of(view).chance(view["seat"], points, cards)


def _chances(
    view: View, estimate: WinEstimate, buyer: int, hands: Sequence[Priced], rethrows: int
) -> list[Table]:
    """For each number of rethrows used, each hand and each throw: the buyer's chance to win."""
    middle = _priced(view["middle"])
    loot = tuple((card, _theft_weight(view) * points) for card, points in _stealable(view, buyer))
    claims = [odds.claim_points(hand + middle, loot) for hand in hands]
    affordable = min(rethrows, estimate.chips[buyer])
    return odds.with_rethrows(
        estimate.paying(buyer, spent).best_chances(buyer, claims) for spent in range(affordable + 1)
    )


def _guessed_hands(view: View) -> list[Priced]:
    """Hands that between them spread evenly over the unseen cards, cheap to dear."""
    unseen = sorted(view["unseen"].items(), key=lambda card: card[1])
    size = min(HAND_SIZE, len(unseen))
    step = len(unseen) / max(1, size * GUESSED_HANDS)
    return [
        tuple(unseen[int((card * GUESSED_HANDS + hand + 0.5) * step)] for card in range(size))
        for hand in range(GUESSED_HANDS)
    ]


def cheapest_payment(laid: Mapping[Card, float], debt: int) -> Card:
    """The lowest card that settles the debt, or failing that the highest."""
    cards = sorted(laid, key=laid.__getitem__)
    return next((card for card in cards if laid[card] >= debt), cards[-1])


def _me(view: View) -> Json:
    me: Json = view["players"][view["seat"]]
    return me


def _priced(cards: Sequence[Json]) -> Priced:
    return tuple((card["id"], card["points"]) for card in cards)


def _stealable(view: View, thief: int) -> Priced:
    victims = [player for player in view["players"] if view["steal"] and player["seat"] != thief]
    return _priced([card for player in victims for card in player["laid"]])


def _theft_weight(view: View) -> float:
    """A stolen card also sets one of the others back."""
    return 1 + 1 / (len(view["players"]) - 1)


def _points_of(view: View, move: Move) -> float:
    points = dict(_priced(view["hand"] + view["middle"]) + _stealable(view, view["seat"]))
    return sum(points[card] for card in move.get("cards", [move.get("card")]))
