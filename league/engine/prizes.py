"""Who wins what: a function of the prizes and the standings. Money is counted in whole cents."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from league.engine.names import name_key
from league.engine.prize_settings import Prize, PrizeSettings

_key = lru_cache(maxsize=256)(name_key)  # a few categories are compared for every entry


@dataclass(frozen=True, slots=True)
class Contender:
    entry: int
    rank: int  # after the tie-breaks
    level: Hashable  # the same for neighbours whom only a tie-break parts
    categories: Sequence[str] = ()
    rating: int | None = None

    def may_win(self, prize: Prize) -> bool:
        if prize.category and _key(prize.category) not in map(_key, self.categories):
            return False
        limit = prize.rating_under
        return limit is None or (self.rating is not None and self.rating < limit)


@dataclass(frozen=True, slots=True)
class Finish:
    """Those who can win a prize in one tournament, best first."""

    contenders: Sequence[Contender] = ()
    has_winner: bool = True  # without one, the first prize for everyone is not given

    def without(self, entries: set[int]) -> "Finish":
        return replace(self, contenders=[x for x in self.contenders if x.entry not in entries])


@dataclass(frozen=True, slots=True)
class Winner:
    entry: int
    cents: int
    things: tuple[int, ...] = ()  # the prizes whose thing it gets
    draws_lots: bool = False  # for those things, since no tie-break parts it from another


@dataclass(frozen=True, slots=True)
class Award:
    """One prize, or those that level entries share. A prize is its index in the settings."""

    prizes: tuple[int, ...]
    winners: tuple[Winner, ...]


@dataclass(frozen=True, slots=True)
class Distribution:
    """What the winners get, and `left`, add up to `pot` and `added`."""

    pot: int
    added: int  # what the fixed amounts need beyond the pot
    left: int
    worth: tuple[int, ...]  # of each prize
    awards: tuple[Award, ...]  # in the order of the prizes; with no winners if nobody won it


def distribute(
    settings: PrizeSettings, paying: int, main: Finish, consolation: Finish
) -> Distribution:
    """`paying` entries fill the pot. An entry in both tournaments has one id in both."""
    pot = _cents(settings.pot) + paying * _cents(settings.pot_per_entry)
    worth = _worth_of(settings.prizes, pot)
    won = _in_both(settings, worth, main, consolation)
    given = {prize for award in won for prize in award.prizes}
    unwon = [Award((prize,), ()) for prize in range(len(worth)) if prize not in given]
    added = max(0, sum(worth) - pot)
    paid = sum(winner.cents for award in won for winner in award.winners)
    awards = sorted([*won, *unwon], key=lambda award: min(award.prizes))
    return Distribution(pot, added, pot + added - paid, tuple(worth), tuple(awards))


def _cents(amount: Fraction | None) -> int:
    return int((amount or 0) * 100)


def _worth_of(prizes: Sequence[Prize], pot: int) -> list[int]:
    """The fixed amounts come out of the pot first, and the shares divide the rest."""
    fixed = [_cents(prize.amount) for prize in prizes]
    rest = max(0, pot - sum(fixed))
    shares = _whole([Fraction(prize.share or 0) * rest / 100 for prize in prizes])
    return [amount + share for amount, share in zip(fixed, shares, strict=True)]


def _whole(parts: Sequence[Fraction]) -> list[int]:
    """Rounds down, and gives the odd cents to the parts that lost most, the earlier first."""
    cents = [int(part) for part in parts]
    by_loss = sorted(range(len(parts)), key=lambda index: cents[index] - parts[index])
    for index in by_loss[: int(sum(parts)) - sum(cents)]:
        cents[index] += 1
    return cents


def _in_both(
    settings: PrizeSettings, worth: Sequence[int], main: Finish, consolation: Finish
) -> list[Award]:
    """With one prize each, whoever wins in both gives up the lesser, until nobody does."""
    while True:
        first = list(_awards(settings, worth, main, in_consolation=False))
        second = list(_awards(settings, worth, consolation, in_consolation=True))
        here, there = _by_entry(first), _by_entry(second)
        twice = here.keys() & there.keys()
        if not (settings.one_each and twice):
            return first + second
        stay = {x for x in twice if _best([here[x], there[x]]) is here[x]}
        main, consolation = main.without(twice - stay), consolation.without(stay)


def _by_entry(awards: Sequence[Award]) -> dict[int, Award]:
    return {x.entry: Award(award.prizes, (x,)) for award in awards for x in award.winners}


def _best(offers: Sequence[Award]) -> Award:
    """The most money a head. A ham has no price, so beside one the order of the list decides."""
    listed = sorted(offers, key=lambda offer: min(offer.prizes))
    return max(listed, key=_a_head) if all(map(_a_head, listed)) else listed[0]


def _a_head(award: Award) -> Fraction:
    return Fraction(sum(winner.cents for winner in award.winners), len(award.winners))


def _awards(
    settings: PrizeSettings, worth: Sequence[int], finish: Finish, *, in_consolation: bool
) -> Iterator[Award]:
    """Goes down the standings, and offers each run of level entries every contest's next places."""
    kinds = dict.fromkeys(x.contest for x in settings.prizes if x.consolation == in_consolation)
    contests = [_Contest(settings.prizes, worth, kind) for kind in kinds]
    for contest in contests:
        if contest.is_for_everyone and not finish.has_winner:
            contest.withhold_first_prize(finish.contenders)
    is_shared = settings.ties == "shared"
    for _level, run in groupby(finish.contenders, lambda x: x.level if is_shared else x.rank):
        waiting = list(run)
        served: list[Contender] = []
        contests = [contest for contest in contests if contest.has_prizes_left]
        to_settle = list(contests)
        while offers := {offer: x for x in to_settle if (offer := x.offer(waiting))}:
            award = _best(list(offers))
            yield award
            offers[award].move_past(waiting)
            to_settle.remove(offers[award])
            if settings.one_each:
                winners = {winner.entry for winner in award.winners}
                served += [each for each in waiting if each.entry in winners]
                waiting = [each for each in waiting if each.entry not in winners]
        for contest in to_settle:
            contest.move_past(waiting)
            contest.skip_empty_places(served)


class _Contest:
    """The prizes that the same entries compete for, and how far down they have been given."""

    def __init__(self, prizes: Sequence[Prize], worth: Sequence[int], kind: Hashable) -> None:
        self.prizes, self.worth = prizes, worth
        self.by_place = {x.place: index for index, x in enumerate(prizes) if x.contest == kind}
        self.conditions = prizes[min(self.by_place.values())]
        self.next_place = 1

    @property
    def is_for_everyone(self) -> bool:
        return not (self.conditions.category or self.conditions.rating_under)

    @property
    def has_prizes_left(self) -> bool:
        return self.next_place <= max(self.by_place, default=0)

    def withhold_first_prize(self, order: Sequence[Contender]) -> None:
        """Two finalists who both stayed away fill the first two places, so the third stays third.

        One who leads alone takes second place, or those below would get more.
        """
        self.by_place.pop(1, None)
        if len(order) < 2 or order[0].rank != order[1].rank:
            self.next_place = 2

    def offer(self, level: Sequence[Contender]) -> Award | None:
        """Those who qualify divide the money of the places they fill. Things go by tie-breaks."""
        takers = self._qualified(level)
        pooled = self._prizes_at(self.next_place, len(takers))
        if not pooled:
            return None
        total = sum(self.worth[prize] for prize in pooled)
        cents = iter(_whole([Fraction(total, len(takers))] * len(takers)))
        winners: list[Winner] = []
        for _rank, run in groupby(takers, lambda each: each.rank):
            tied = list(run)
            theirs = self._prizes_at(self.next_place + len(winners), len(tied))
            things = tuple(prize for prize in theirs if self.prizes[prize].thing)
            lots = bool(things) and len(tied) > 1
            winners += [Winner(each.entry, next(cents), things, lots) for each in tied]
        rewarded = tuple(winner for winner in winners if winner.cents or winner.things)
        return Award(pooled, rewarded) if rewarded else None

    def move_past(self, level: Sequence[Contender]) -> None:
        self.next_place += len(self._qualified(level))

    def skip_empty_places(self, served: Sequence[Contender]) -> None:
        """Whoever took another prize passes one down here, but still fills a place without any."""
        for _each in self._qualified(served):
            if self.next_place not in self.by_place:
                self.next_place += 1

    def _qualified(self, level: Sequence[Contender]) -> list[Contender]:
        return [each for each in level if each.may_win(self.conditions)]

    def _prizes_at(self, first: int, count: int) -> tuple[int, ...]:
        places = sorted(place for place in self.by_place if first <= place < first + count)
        return tuple(self.by_place[place] for place in places)
