"""The sums behind one line of a season's table, in words."""

from dataclasses import dataclass
from fractions import Fraction

from django.db.models import IntegerField, Q
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from league.engine.seasons.cells import AVERAGES, CellTerm, SeasonCell, TermReason, total
from league.models import ClubSession, Match, Seat
from league.models.entries import bot_name
from league.queries.access import Actor, matches_visible_to, sees_everything
from league.queries.figures import plain_figure
from league.queries.games import game_name
from league.queries.seasons.table import SeasonLine, SeasonTable


@dataclass(frozen=True)
class WorkingStep:
    text: str
    points: Fraction
    counts: bool = True
    game: str = ""  # its name
    match: int | None = None  # only one that the reader may open


@dataclass(frozen=True)
class SessionWorking:
    session: ClubSession
    cell: SeasonCell
    steps: list[WorkingStep]


@dataclass(frozen=True)
class SeasonWorking:
    sessions: list[SessionWorking]
    counted: Fraction  # the sum of the sessions
    divisor: int
    extras: list[WorkingStep]  # added after dividing: a ladder's own value, bonuses and penalties
    points: Fraction


def season_working(table: SeasonTable, line: SeasonLine, reader: Actor) -> SeasonWorking:
    account = line.row.account
    is_member = sees_everything(reader, table.record.season.club_id)
    cells = {s: cell for s, cell in zip(table.sessions, account.cells, strict=True) if cell}
    matches = {term.match for cell in cells.values() for term in cell.terms if term.match}
    opponents = _opponents(matches, line.players, reader)

    def step(cell: SeasonCell, term: CellTerm) -> WorkingStep:
        against = opponents.get(term.match or 0)
        text = _in_words(term, ladder=account.value is not None)
        if against:
            words = {"what": text, "opponents": ", ".join(against)}
            text = _("%(what)s (against %(opponents)s)") % words
        game = game_name(term.game) if term.game else ""
        return WorkingStep(
            text,
            term.points,
            cell.counts(term),
            game,
            term.match if term.match in opponents else None,
        )

    def steps(cell: SeasonCell) -> list[WorkingStep]:
        """Loose matches are for members, so a visitor gets only their sum for each game."""
        played = [x for x in cell.terms if x.game and x.reason not in AVERAGES]
        loose = [x for x in played if not x.tournament and not is_member]
        sums = [
            WorkingStep(
                _("Loose matches"),
                total(each.points for each in loose if each.game == game),
                cell.counts(term),
                game_name(game),
            )
            for game, term in {each.game: each for each in loose}.items()
        ]
        told = [term for term in cell.terms if term not in loose]
        averages = [step(cell, term) for term in told if term.reason in AVERAGES]
        return [*(step(cell, x) for x in told if x.reason not in AVERAGES), *sums, *averages]

    reasons = {each.pk: each.reason for each in table.record.adjustments if is_member}
    extras = [
        WorkingStep(reasons.get(bonus.id, _("Bonus or penalty")), bonus.points)
        for bonus in account.bonuses
    ]
    earned = account.points - total(each.points for each in extras) - (account.value or 0)
    if account.value is not None:
        extras.insert(0, WorkingStep(_("Their own value on the ladder"), Fraction(account.value)))
    return SeasonWorking(
        sessions=[SessionWorking(session, cell, steps(cell)) for session, cell in cells.items()],
        counted=earned * account.divisor,
        divisor=account.divisor,
        extras=extras,
        points=account.points,
    )


def _opponents(matches: set[int], players: tuple[int, ...], reader: Actor) -> dict[int, list[str]]:
    visible = matches_visible_to(reader).filter(pk__in=matches, status=Match.Status.FINISHED)
    of_games = Q(side__match__in=visible.games()) | Q(side__match__part_of__match__in=visible)
    meeting = Coalesce("side__match__part_of", "side__match", output_field=IntegerField())
    rows = Seat.objects.filter(of_games).values_list(
        meeting, "side__index", "position", "player_id", "player__name", "bot"
    )
    seats = [
        (match, (match, side), who, name, bot)
        for match, side, _at, who, name, bot in dict.fromkeys(rows)
    ]
    own_sides = {side for _match, side, who, _name, _bot in seats if who in players}
    opponents: dict[int, list[str]] = {match: [] for match, *_seat in seats}
    for match, side, _who, name, bot in seats:
        if side not in own_sides:
            opponents[match].append(name or (bot_name(bot) if bot else _("Someone else")))
    return opponents


def _in_words(term: CellTerm, *, ladder: bool) -> str:
    first, second, *_rest = (*map(plain_figure, term.figures), "", "")
    match term.reason:
        case TermReason.MATCH:
            text = _("Place %(first)s in a match") if first else _("Forfeited")
        case TermReason.LADDER_MATCH if not term.figures:
            text = _("Lost")
        case TermReason.LADDER_MATCH if term.figures[0] == 1:
            text = _("A win, worth the opponent's value of %(second)s")
        case TermReason.LADDER_MATCH:
            text = _("%(first)s of a win, at a value of %(second)s")
        case TermReason.FINISH:
            text = _("Finished in place %(first)s of %(second)s")
        case TermReason.EXCUSED_SHARE if ladder:
            text = _("Excused: %(first)s%% of their own value of %(second)s")
        case TermReason.EXCUSED_SHARE:
            text = _("Excused: %(first)s%% of their average of %(second)s")
        case TermReason.OWN_AVERAGE:
            text = _("Less their average so far: %(first)s × %(second)s")
        case TermReason.STARTING_AVERAGE:
            text = _("Less their starting average: %(first)s × %(second)s")
        case TermReason.FIRST_AVERAGE:
            text = _("This first session sets their average: %(first)s × %(second)s")
        case _:
            text = {
                TermReason.RESIGNED: _("Resigned"),
                TermReason.PENALTY: _("Referee's penalty"),
                TermReason.SCORE: _("Their score"),
                TermReason.COUNTED: _("Counted in a match"),
                TermReason.UNDECIDED: _("Played, with no win or loss"),
                TermReason.EXCUSED_LOWEST: _("Excused: the lowest score of the session"),
                TermReason.SAT_OUT: _("Sat out a round"),
                TermReason.MISSED_ROUND: _("Missed a round, which counts as the worst score"),
                TermReason.TURNED_UP: _("For turning up"),
                TermReason.EXCUSED: _("Excused"),
                TermReason.OVER_LIMIT: _("Excused, but over the limit of %(first)s"),
                TermReason.WORST: _("Didn't play, which counts as the worst score of the session"),
            }[term.reason]
    return text % {"first": first, "second": second}
