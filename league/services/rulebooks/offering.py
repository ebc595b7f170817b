"""The rule books that there are to choose from. Each is checked as a new tournament would be."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from django.utils.translation import gettext as _

from gameplugins.contract import Game, RuleBook
from league.errors import InvalidInput, Refused
from league.models import Club, ClubRuleBook, Tournament
from league.queries.club_games import games_of
from league.queries.dates_of_play import latest_tournaments
from league.queries.event_page import upcoming
from league.queries.games import game_name, games_for, generic_game, installed_games
from league.queries.plays import games_by_last_play
from league.queries.sessions.setups import plain_name
from league.services.setups import USUAL_STAGES, Setup, chosen_in, has_imported_seating, setup_of
from league.services.stages import StagePlan
from league.services.tournaments import rehearsed_tournament

_KEY = re.compile(r"[a-z0-9_.-]+")
GAMES_SHOWN = 8

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Offer:
    key: str
    name: str
    setup: Setup
    sets_format: bool = True  # False where the stages are only the usual ones
    is_last_time: bool = False  # it is no rule book, but the latest tournament, and has its name
    is_rare: bool = False  # not of a game that the club played lately: a page may fold it away

    @property
    def label(self) -> str:
        if self.is_last_time:
            return _("As last time: %(tournament)s") % {"tournament": self.name}
        return self.name


def games_rule_books() -> list[Offer]:
    """A game that offers none that work gets one from its defaults."""
    offers: list[Offer] = []
    for game in installed_games():
        offers += offered_by(game, "rule_books") or _working(game, RuleBook("", game.name))
    return offers


def rule_books_for(club: Club) -> list[Offer]:
    """What it used last, then its own, and then the games', starting with the game it played."""
    own, last = list(saved_by(club)), _last_used(club)
    if last is None:
        return [*own, *_of_own_games(club), *games_rule_books()]
    installed = (replace(x, is_rare=x.setup.game != last.setup.game) for x in games_rule_books())
    games = [*_of_own_games(club), *installed]
    offers = [*own, *sorted(games, key=lambda each: each.setup.game != last.setup.game)]
    first = next((each for each in offers if each.setup == last.setup), last)
    return [first, *(each for each in offers if each is not first)]


def rule_book_for(club: Club, key: str) -> Offer:
    for offer in rule_books_for(club):
        if offer.key == key:
            return offer
    raise InvalidInput(_("There is no such rule book. Choose another."), "rulebook")


def plain_rule_book(game: str) -> Offer:
    """A game's defaults, for a caller that names only the game."""
    return Offer(game, game_name(game), Setup(game), sets_format=False)


def key_of(book: ClubRuleBook) -> str:
    """No game's key has a colon."""
    return f"club:{book.pk}"


def checked(setup: Setup, club_id: int | None = None) -> Setup:
    """As a tournament would store it, so that two ways to say the same compare as equal."""
    tournament, stages = rehearsed_tournament(setup.stages, club_id, **setup.fields)
    return replace(setup, options=tournament.options, stages=tuple(map(chosen_in, stages)))


def rules_of(tournament: Tournament) -> Setup:
    """Its set-up, less the numbers of its tables, which belong to one night in one hall."""
    setup = setup_of(tournament)
    stages = tuple(
        StagePlan(plan.format, {k: v for k, v in plan.settings.items() if k != "first_table"})
        for plan in setup.stages
    )
    return replace(setup, stages=stages)


def offered_by(game: Game[Any, Any], shelf: Literal["rule_books", "league_books"]) -> list[Offer]:
    try:
        books = list(getattr(game, shelf))
    except Exception:
        logger.exception("The rule books of the game %s can't be read.", game.key)
        return []
    by_key = {offer.key: offer for book in books for offer in _working(game, book)}
    return list(by_key.values())


def _working(game: Game[Any, Any], book: RuleBook) -> list[Offer]:
    """The book as an offer, or nothing if it has a fault."""
    try:
        stages = tuple(StagePlan(**stage) for stage in book.stages)
        setup = checked(Setup(game.key, book.options, stages or USUAL_STAGES))
        key = ".".join(filter(None, [game.key, book.key]))
        if not (_KEY.fullmatch(key) and book.name):
            raise ValueError("It needs a name, and a key of small letters, digits, - or _.")
        return [Offer(key, _(book.name), setup, sets_format=bool(stages))]
    except Exception as fault:
        logger.error("A rule book of the game %s is left out: %r: %s", game.key, book, fault)
        return []


def saved_by(club: Club) -> Iterator[Offer]:
    for book in club.rule_books.all():
        if setup := _still_playable(Setup.from_json(book.setup), club):
            yield Offer(key_of(book), book.name, setup)


def _of_own_games(club: Club) -> list[Offer]:
    own = games_of(club.pk) if generic_game() else {}
    by_last_play = (own[key] for key in games_by_last_play(club) if key in own) if own else ()
    games = (x for x in by_last_play if not x.is_cooperative and x.options.get("most_players") != 1)
    return [
        Offer(x.key, x.name, Setup(x.key, x.options), sets_format=False, is_rare=at >= GAMES_SHOWN)
        for at, x in enumerate(games)
    ]


def _last_used(club: Club) -> Offer | None:
    games = [game.key for game in games_for(club.pk)]
    own = club.tournaments.filter(game__in=games, play_off_of=None)
    own = own.exclude(entries__club_team__isnull=False)  # a card is no use to single players
    own = own.exclude(upcoming())  # or next summer's open would be the latest until then
    latest = latest_tournaments(own, club).first()
    if latest is None:
        return None
    setup = rules_of(latest)
    if has_imported_seating(latest):
        setup = replace(setup, stages=USUAL_STAGES)
    playable = _still_playable(setup, club)
    if playable is None:
        return None
    return Offer(f"tournament:{latest.pk}", plain_name(latest), playable, is_last_time=True)


def _still_playable(setup: Setup, club: Club) -> Setup | None:
    """Its game may since have gone, or changed its options."""
    try:
        return checked(setup, club.pk)
    except (InvalidInput, Refused):
        return None
