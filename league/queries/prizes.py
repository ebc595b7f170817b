"""A tournament's prize list. It is worked out when it is read, so a correction changes it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Q, QuerySet
from django.template.defaultfilters import floatformat
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from league.engine.prize_settings import Prize, PrizeSettings
from league.engine.prizes import Award, Contender, Finish, distribute
from league.models import Entry, Match, Seat, Tournament
from league.queries.access import is_public
from league.queries.entries import entries_by_player
from league.queries.progress import has_results
from league.queries.standings import StandingsLine, standings_of

CONSOLATIONS_OFFERED = 30


@dataclass(frozen=True)
class Money:
    cents: int
    currency: str

    @property
    def amount(self) -> Decimal:
        return Decimal(self.cents).scaleb(-2)

    def __bool__(self) -> bool:
        return bool(self.cents)

    def __str__(self) -> str:
        figure = number_format(self.amount, 2 if self.cents % 100 else 0, force_grouping=True)
        if self.currency.isalpha() or not self.currency:
            return f"{figure}\N{NO-BREAK SPACE}{self.currency}".strip()
        return pgettext("money", "%(sign)s%(figure)s") % {"sign": self.currency, "figure": figure}


@dataclass(frozen=True)
class PrizeWinner:
    entry: int
    name: str
    money: Money
    things: list[str]
    draws_lots: bool


@dataclass(frozen=True)
class PrizeLine:
    """One prize, or those that level entries share."""

    title: str
    prizes: Sequence[int]  # indexes in the settings
    share: str  # of the pot, as a percentage, or empty
    money: Money
    things: list[str]
    winners: list[PrizeWinner]
    is_hidden: bool  # it is won, and `winners` leaves out by whom


@dataclass(frozen=True)
class PrizeList:
    """It is false for a tournament that has no prizes."""

    settings: PrizeSettings
    lines: list[PrizeLine]
    paying: int
    pot: Money
    added: Money
    left: Money
    is_final: bool

    def __bool__(self) -> bool:
        return bool(self.lines)

    @property
    def per_entry(self) -> Money:
        return Money(round((self.settings.pot_per_entry or 0) * 100), self.settings.currency)

    @property
    def has_winners(self) -> bool:
        return any(line.winners or line.is_hidden for line in self.lines)


def has_prizes(tournament: Tournament) -> bool:
    return bool(tournament.prizes.get("prizes"))


def prize_list(tournament: Tournament) -> PrizeList:
    """The same for whoever may see the tournament. Without prizes it runs no query."""
    settings = tournament.prize_settings
    consolation = tournament.consolation if _counts_a_consolation(settings) else None
    main = _Field(tournament if settings.prizes else None, settings)
    second = _Field(consolation, settings)
    known_as = _same_players(consolation, tournament) if consolation else {}
    result = distribute(settings, main.paying, main.finish({}), second.finish(known_as))
    in_consolation = {known_as.get(entry, entry): x for entry, x in second.lines.items()}

    def money(cents: int) -> Money:
        return Money(cents, settings.currency)

    def things(prizes: Sequence[int]) -> list[str]:
        return [thing for prize in prizes if (thing := settings.prizes[prize].thing)]

    def line_of(award: Award) -> PrizeLine:
        prizes = [settings.prizes[prize] for prize in award.prizes]
        table = in_consolation if prizes[0].consolation else main.lines
        is_hidden = bool(award.winners) and prizes[0].consolation and _hides_consolation(tournament)
        winners = [
            PrizeWinner(
                table[x.entry].entry,
                table[x.entry].name,
                money(x.cents),
                things(x.things),
                x.draws_lots,
            )
            for x in award.winners
            if not is_hidden
        ]
        worth = money(sum(result.worth[prize] for prize in award.prizes))
        return PrizeLine(
            _title(prizes),
            award.prizes,
            _share(prizes),
            worth,
            things(award.prizes),
            winners,
            is_hidden,
        )

    return PrizeList(
        settings=settings,
        lines=[line_of(award) for award in result.awards],
        paying=main.paying,
        pot=money(result.pot),
        added=money(result.added),
        left=money(result.left),
        is_final=all(x.status == x.Status.FINISHED for x in (tournament, consolation) if x),
    )


def prizes_announced(tournament: Tournament, *, at_most: int) -> list[tuple[str, str]]:
    """Each prize's title and worth, for paper. A share of a pot that still grows has no amount."""
    settings = tournament.prize_settings
    worth = distribute(settings, 0, Finish(), Finish()).worth
    shares_the_rest = any(prize.amount for prize in settings.prizes)
    share_in_words = _("A share of %(share)s%%") if shares_the_rest else _("%(share)s%% of the pot")

    def in_words(index: int, prize: Prize) -> str:
        money = str(Money(worth[index], settings.currency) or "")
        if prize.share and settings.pot_per_entry:
            money = share_in_words % {"share": _share([prize])}
        return ", ".join(filter(None, [money, prize.thing]))

    shown = enumerate(settings.prizes[:at_most])
    return [(_title([prize]), in_words(index, prize)) for index, prize in shown]


def _counts_a_consolation(settings: PrizeSettings) -> bool:
    return any(prize.consolation for prize in settings.prizes)


def _hides_consolation(tournament: Tournament) -> bool:
    """A public list must not name the winner of one that is for members."""
    consolation = tournament.consolation
    return consolation is not None and is_public(tournament) and not is_public(consolation)


def possible_consolations(tournament: Tournament) -> QuerySet[Tournament]:
    """Those made from its entries, the club's next tournaments, and the one that is chosen."""
    others = tournament.club.tournaments.filter(section="")
    later = others.filter(pk__gt=tournament.pk).order_by("pk").values_list("pk", flat=True)
    offered = [*later[:CONSOLATIONS_OFFERED], tournament.consolation_id or 0]
    made_from = Q(follows=tournament, section="")
    return Tournament.objects.filter(Q(pk__in=offered) | made_from)


def prize_warnings(tournament: Tournament) -> list[str]:
    """For the organiser: why a prize may find no winner."""
    prizes = tournament.prize_settings.prizes
    entries = [
        Contender(0, 0, 0, categories, rating)
        for categories, rating in tournament.entries.values_list("categories", "rating")
    ]
    warnings = [
        _("No entry qualifies yet for “%(prize)s”. Check the categories and ratings.")
        % {"prize": _title([prize])}
        for prize in prizes
        if entries and not any(entry.may_win(prize) for entry in entries)
    ]
    if not _counts_a_consolation(tournament.prize_settings):
        return warnings
    if tournament.consolation is None:
        warnings.append(
            _("There is no consolation yet. Once play has begun, make it under Entries.")
        )
    elif _hides_consolation(tournament):
        warnings.append(
            _("The consolation is for members only, so this public list leaves its winners out.")
        )
    return warnings


class _Field:
    """One tournament's entries, as far as prizes go. Without a tournament there are none."""

    def __init__(self, tournament: Tournament | None, settings: PrizeSettings) -> None:
        self.tournament, self.settings = tournament, settings
        self.lines = {x.entry: x for x in standings_of(tournament)} if tournament else {}
        people = tournament.entries.filter(bot="") if tournament else Entry.objects.none()
        stored = people.values_list("id", "rating", "status", "has_paid")
        self.ratings = {entry: rating for entry, rating, *_rest in stored}
        played = {entry for entry, line in self.lines.items() if _has_played(line)}
        gone = {
            entry
            for entry, _rating, status, has_paid in stored
            if not (status == Entry.Status.ACTIVE or has_paid or entry in played)
        }
        self.paying = len(stored) - len(gone - _sat_down(gone))

    def finish(self, known_as: Mapping[int, int]) -> Finish:
        tournament = self.tournament
        if tournament is None or not has_results(tournament):
            return Finish()
        is_over = tournament.status == Tournament.Status.FINISHED
        brackets = {stage.number for stage in tournament.stages.all() if stage.is_bracket}
        contenders = [
            Contender(
                known_as.get(entry, entry),
                line.rank,
                _level(line, brackets),
                line.categories,
                self.ratings[entry],
            )
            for entry, line in self.lines.items()
            if entry in self.ratings and self._can_win(line, is_over=is_over)
        ]
        return Finish(contenders, has_winner=tournament.has_winner or not is_over)

    def _can_win(self, line: StandingsLine, *, is_over: bool) -> bool:
        if line.status == Entry.Status.ACTIVE:
            return _has_played(line) or not is_over
        has_left = line.status == Entry.Status.WITHDRAWN
        return has_left and self.settings.withdrawn_can_win and _has_played(line)


def _has_played(line: StandingsLine) -> bool:
    return line.stage > 1 or line.row.turned_up


def _sat_down(entries: set[int]) -> set[int]:
    """Those of them that played a match, though it may have been voided when they left."""
    ended = (Match.Status.FINISHED, Match.Status.VOID)
    seats = Seat.objects.filter(entry__in=entries, side__match__status__in=ended)
    sheet = ("side__match__sheet__forfeited", "side__match__sheet__resigned")
    return {
        entry
        for entry, side, forfeited, resigned in seats.values_list("entry", "side__index", *sheet)
        if forfeited is not None and (side in resigned or side not in forfeited)
    }


def _level(line: StandingsLine, brackets: set[int]) -> Hashable:
    """Points say who is level only within one table, so not in a bracket or across groups."""
    return line.rank if line.group or line.stage in brackets else (line.stage, line.row.merit)


def _same_players(consolation: Tournament, main: Tournament) -> dict[int, int]:
    """For entries of the consolation, the main event's entry that has the same players."""
    in_main = {players: entry for entry, players in _players_by_entry(main).items()}
    entries = _players_by_entry(consolation).items()
    return {entry: in_main[players] for entry, players in entries if players in in_main}


def _players_by_entry(tournament: Tournament) -> dict[int, frozenset[int]]:
    players: dict[int, frozenset[int]] = {}
    for player, entry in entries_by_player(tournament).items():
        players[entry] = players.get(entry, frozenset()) | {player}
    return players


def _share(prizes: Sequence[Prize]) -> str:
    share = sum(prize.share or 0 for prize in prizes)
    return floatformat(float(share), -2) if share else ""


def _title(prizes: Sequence[Prize]) -> str:
    first, last = prizes[0], prizes[-1]
    among = [
        _("Consolation") if first.consolation else "",
        first.category,
        _("Rated under %(rating)s") % {"rating": first.rating_under} if first.rating_under else "",
    ]
    if first.place != last.place:
        places = _("Prizes %(first)s to %(last)s") % {"first": first.place, "last": last.place}
    else:
        named = {1: _("First prize"), 2: _("Second prize"), 3: _("Third prize")}
        places = named.get(first.place) or _("Prize for place %(n)s") % {"n": first.place}
    return " · ".join(filter(None, [*among, places]))
