"""Short ways to a club in some state, all through the services."""

from league.engine.submissions import Submission
from league.models import Match, Membership, Tournament, User
from league.queries.access import SYSTEM
from league.queries.games import players_per_entry
from league.queries.matches import fresh_match, with_sides
from league.queries.standings import standings_of
from league.services.draws import draw_round
from league.services.entries import EntryDetails, add_entries
from league.services.players import PlayerDetails, add_players
from league.services.results.recording import submit_sheet
from league.services.stages import StagePlan
from league.services.tournaments import create_tournament

PASSWORD = "double six wins"


def member_of(club, role):
    number = User.objects.count() + 1
    user = User.objects.create_user(f"{role}{number}@example.org", PASSWORD, name=role.title())
    Membership.objects.create(club=club, user=user, role=role)
    return user


def new_players(club, count):
    """Named P1, P2 and so on, counting on from the club's others."""
    first = club.players.count() + 1
    people = [PlayerDetails(f"P{number}") for number in range(first, first + count)]
    return add_players(club, people, by=SYSTEM)


def new_tournament(
    club, format="swiss", entries=0, *, game="points", then=(), fields=(), **settings
):
    """`settings` are the first stage's; `then` lists more stages as (format, settings)."""
    stages = [StagePlan(format, settings), *(StagePlan(*stage) for stage in then)]
    fields = {"name": "Winter Cup", "game": game, "draw_seed": 1, **dict(fields)}
    tournament = create_tournament(club, stages=stages, by=SYSTEM, **fields)
    enter(tournament, entries)
    return tournament


def enter(tournament, count):
    size = players_per_entry(tournament)
    ids = [player.pk for player in new_players(tournament.club, count * size)]
    details = [EntryDetails(ids[at : at + size]) for at in range(0, len(ids), size)]
    return add_entries(tournament, details, by=SYSTEM)


def draw(tournament, **how):
    return draw_round(tournament, by=SYSTEM, **{"publish": True, **how})


def ready_matches(tournament):
    return list(with_sides(tournament.matches.at_tables().filter(status=Match.Status.READY)))


def report(match, *, by=SYSTEM, reason="", void_played=False, **sheet):
    match = fresh_match(match.pk)
    submission = Submission.parse(sheet)
    return submit_sheet(
        match, submission, version=match.version, by=by, reason=reason, void_played=void_played
    )


def let_top_seed_win(match):
    """For the `points` game: the earlier an entry was made, the better it does."""
    return report(match, totals=[-side.entry_ids[0] for side in match.playing_sides])


def play_round(tournament, play=let_top_seed_win):
    for match in ready_matches(tournament):
        play(match)
    tournament.refresh_from_db()


def play_out(tournament, play=let_top_seed_win):
    tournament.refresh_from_db()
    for _step in range(200):
        if tournament.status == Tournament.Status.FINISHED:
            return
        if not ready_matches(tournament):
            draw(tournament)
        play_round(tournament, play)
    raise AssertionError("The tournament doesn't end.")


def table_of(tournament, stage=None):
    """The standings as (rank, name, points)."""
    tournament.refresh_from_db()
    return [(line.rank, line.name, line.row.points) for line in standings_of(tournament, stage)]


def names_at(match):
    return [str(side) for side in fresh_match(match.pk).sides.all()]
