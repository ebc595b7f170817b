"""A log of plays, as matches of the club's own games that belong to no tournament or session."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from gameplugins.contract import Direction, places_by
from league.engine.scoresheets import Outcome, evaluate
from league.engine.submissions import MAX_PEOPLE, Submission
from league.errors import InvalidInput
from league.files import PlayRow, PlaysFile, name_key
from league.files.errors import at_row
from league.files.plays.bg_stats import at_play, left_out
from league.models import Club, ClubGame, Match, Scoresheet, Seat, Side, Tournament
from league.queries.access import Actor, account_of
from league.queries.club_games import forget_games, new_key
from league.queries.dates_of_play import evening_of
from league.queries.games import Ruleset, ruleset
from league.services.audit import audit
from league.services.club_games import TOGETHER, planned_game
from league.services.events import PlaysImported, emit
from league.services.imports.anonymised import warn_of_old_names
from league.services.imports.former_names import under_present_names
from league.services.imports.planning import Import, Plan, Save
from league.services.imports.report import ImportReport, OnApplied
from league.services.imports.stored_plays import UNDATED, StoredPlays
from league.services.imports.writing import link_sheets
from league.services.progress import Progress, no_progress
from league.services.results.scoresheets import sheet_fields


def import_plays(
    club: Club,
    parsed: PlaysFile,
    *,
    by: Actor,
    dry_run: bool = False,
    progress: Progress = no_progress,
    on_applied: OnApplied | None = None,
) -> ImportReport:
    """Adds the plays that the club lacks, with any games and players that are new."""

    def fill(plan: Plan) -> Save:
        log = _Log(plan, at_row if parsed.outline else at_play)
        log.take(parsed.plays)
        return log.save

    importing = Import(
        club, Tournament.objects.none(), parsed.warnings, len(parsed.plays), fill, by
    )
    return importing.run(dry_run=dry_run, progress=progress, on_applied=on_applied)


class _Log:
    def __init__(self, plan: Plan, at: Callable[[int, str], str]) -> None:
        self.plan = plan
        self.at = at
        plan.read(lambda: list(plan.club.games.values_list("key", "name", "options")))
        self.games = {name_key(game.name): game for game in plan.club.games.all()}
        self.keys = {game.key for game in self.games.values()}
        self.rules: dict[str, Ruleset] = {}  # by the name as it is written
        self.matches: list[Match] = []  # the new ones
        author = account_of(plan.by)
        self.author_id = author and author.pk
        self.now = timezone.now()

    def take(self, plays: Sequence[PlayRow]) -> None:
        report, roster = self.plan.report, self.plan.roster
        stored = StoredPlays(self.plan, plays)
        by_game = defaultdict(list)
        for play in plays:
            by_game[play.game].append(play)
        named = {name_key(name) for name in by_game}
        unnamed = {game.key: game for name, game in self.games.items() if name not in named}
        for own in by_game.values():
            self._find_game(own, stored, unnamed)
        outcomes = [self._outcome(play) for play in self.plan.counting(plays)]
        report.winning_sides = [_winning_sides(x) if x else None for x in outcomes]
        keys = {name: rules.game.key for name, rules in self.rules.items()}
        plays = under_present_names(self.plan, stored, plays, keys)
        kept = [(play, each) for play, each in zip(plays, outcomes, strict=True) if each]
        unknown = [play for play, _outcome in kept if not stored.has_identity(play)]
        roster.add([person for play in unknown for side in play.sides for person in side.players])
        for play, outcome in kept:
            if stored.claim(play, keys[play.game]):
                report.unchanged += 1
            else:
                self._add(play, self.rules[play.game], outcome)
        warn_of_old_names(roster)
        if partly := sum(_lacks_some_scores(play) for play in unknown):
            message = _("Plays in which only some have a score are kept without scores: %(count)s.")
            report.warnings.append(message % {"count": partly})
        if any(play.date is None for play in unknown):
            report.warnings.append(_("Plays with no date count as played today."))

    def _find_game(
        self, plays: Sequence[PlayRow], stored: StoredPlays, unnamed: dict[str, ClubGame]
    ) -> None:
        """By its name or else, since it may have been renamed, by the plays that it has."""
        name = plays[0].game
        game = self.games.get(name_key(name))
        if game is None:
            first_key = new_key(self.plan.club.pk, name, ())
            is_own = first_key.endswith(f"-{slugify(name)}")  # not cut short, so no other name's
            game = unnamed.get(stored.game_of(plays, first_key if is_own else ""))
        if game is None:
            try:
                game = planned_game(self.plan.club.pk, self.keys, name=name, **_options(plays))
            except InvalidInput as invalid:
                raise InvalidInput(self.at(plays[0].row, invalid.problems[0].message)) from None
            self.games[name_key(name)] = self.plan.rows.keep(game)
            self.keys.add(game.key)
            self.plan.report.new_games.append(game.name)
        self.rules[name] = ruleset(game.key, game.options)

    def _outcome(self, play: PlayRow) -> Outcome | None:
        """None for a play that can't be kept, such as one of thirty people."""
        rules = self.rules[play.game]
        try:
            return evaluate(rules.game, rules.options, _sheet(rules, play), len(play.sides))
        except InvalidInput as invalid:
            message = left_out(invalid.problems[0].message)
            self.plan.report.warnings.append(self.at(play.row, message))
            return None

    def _add(self, play: PlayRow, rules: Ruleset, outcome: Outcome) -> None:
        plan, rows = self.plan, self.plan.rows
        match = rows.keep(
            Match(
                club_id=plan.club.pk,
                game=rules.game.key,
                game_version=rules.game.version,
                options=rules.options.as_json(),
                status=Match.Status.FINISHED,
                played_at=self._moment(play),
                imported_as=play.identity or ("" if play.date else UNDATED),
            )
        )
        self.matches.append(match)
        plan.report.new_results += 1
        rows.add(
            Scoresheet,
            match_id=match.pk,
            number=1,
            is_confirmed=True,
            lineup=[[] for _side in play.sides],
            author_id=self.author_id,
            **sheet_fields(outcome),
        )
        for index, side in enumerate(play.sides):
            side_id = rows.add(Side, match_id=match.pk, index=index)
            players = [plan.roster.player_of(person).pk for person in side.players]
            for position, player in enumerate([*players, *[None] * side.unnamed]):
                rows.add(
                    Seat,
                    side_id=side_id,
                    position=position,
                    player_id=player,
                    is_anonymous=not player,
                )

    def _moment(self, play: PlayRow) -> datetime.datetime:
        club = self.plan.club
        if play.date and play.time:
            return datetime.datetime.combine(play.date, play.time, ZoneInfo(club.time_zone))
        return evening_of(club, play.date) if play.date else self.now

    def save(self) -> None:
        plan = self.plan
        plan.rows.save(ClubGame, Match, Side, Seat, Scoresheet)
        forget_games()
        link_sheets(plan.club, self.matches)
        audit(plan.by, "plays.imported", plan.club, count=plan.report.new_results)
        if self.matches:
            emit(PlaysImported(matches=self.matches))


def _options(plays: Sequence[PlayRow]) -> dict[str, str]:
    """Who wins a new game: as the export says, or else as most of its winners' scores do."""
    if plays[0].is_cooperative:
        return {"winner": TOGETHER}
    lowest = plays[0].lowest_wins
    if lowest is None:
        votes: Counter[bool] = Counter()
        for play in plays:
            scores = [side.score for side in play.sides if side.score is not None]
            if len(set(scores)) > 1:
                winners = (side for side in play.sides if side.won or side.place == 1)
                votes.update(side.score == min(scores) for side in winners)
        lowest = votes[True] > votes[False]
    return {"winner": Direction.LOWEST if lowest else Direction.HIGHEST}


def _sheet(rules: Ruleset, play: PlayRow) -> Submission:
    """Named winners go before places, and places before scores."""
    sides = play.sides
    people = [person.name for side in sides for person in side.players]
    if len(people) + sum(side.unnamed for side in sides) > MAX_PEOPLE:
        raise InvalidInput(_("A play has at most %(n)s people.") % {"n": MAX_PEOPLE})
    if len(set(people)) < len(people):
        raise InvalidInput(_("Someone is seated twice."))
    totals = None if any(side.score is None for side in sides) else [x.score for x in sides]
    firsts = [index for index, side in enumerate(sides) if side.place == 1]
    winners = [index for index, side in enumerate(sides) if side.won]
    if all(side.won is None for side in sides):
        if totals and not firsts:
            target = rules.game.target(rules.options)
            stopped = target is not None and max(filter(None, totals), default=0) < target
            return Submission.parse({"totals": totals, "stopped": stopped})
        winners = firsts
    places = [side.place or 0 for side in sides]
    if not totals and len(sides) > 2 and winners == firsts and firsts and all(places):
        return Submission.parse({"places": places_by([-place for place in places])})
    return Submission.parse({"totals": totals, "winners": winners})


def _lacks_some_scores(play: PlayRow) -> bool:
    return len({side.score is None for side in play.sides}) > 1


def _winning_sides(outcome: Outcome) -> tuple[int, ...]:
    if len(outcome.places) == 1 and outcome.submission.winners is None:
        return ()  # a solo score
    return tuple(side for side, place in enumerate(outcome.places) if place == 1)
