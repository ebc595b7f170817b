"""Playing tonight what was played last time."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import Count

from league.engine.formats.ladder import Ladder
from league.engine.formats.schedules.schedule_input import MAX_ROUNDS
from league.engine.formats.social import Social
from league.models import AuditEvent, ClubSession, Stage, Tournament
from league.queries.access import Actor, visibility_in
from league.queries.dates_of_play import latest_tournaments
from league.queries.games import chosen_ruleset, game_name
from league.queries.sessions.setups import dated_name, plain_name
from league.services.rulebooks.offering import Offer
from league.services.setups import Setup, has_imported_seating, setup_of
from league.services.stages import StagePlan
from league.services.tournaments import create_tournament


def first_tournament(session: ClubSession, book: Offer, *, by: Actor) -> Tournament:
    """For a club that has nothing to repeat, or that asks for something else."""
    name, stages = book.name, book.setup.stages
    if not book.sets_format:
        name, stages = game_name(book.setup.game), [StagePlan(Social.key)]
    return create_tournament(
        session.club,
        name=dated_name(name, session),
        stages=_as_a_ladder(book.setup, session) or stages,
        club_session=session,
        by=by,
        **book.setup.fields,
    )


def repeat(source: Tournament, session: ClubSession, *, by: Actor) -> Tournament:
    return create_tournament(
        session.club,
        name=dated_name(plain_name(source), session),
        stages=stages_to_repeat(source, session),
        club_session=session,
        visibility=visibility_in(session.season, source.visibility),
        by=by,
        **setup_of(source).fields,
    )


def stages_to_repeat(source: Tournament, session: ClubSession) -> Sequence[StagePlan]:
    setup = setup_of(source)
    if ladder := _as_a_ladder(setup, session):
        return ladder
    if not has_imported_seating(source):
        return setup.stages
    imports = AuditEvent.objects.filter(club=session.club_id, action="results.imported")
    drawn = session.club.tournaments.filter(
        club_session__season=session.season_id,
        club_session__date__lte=session.date,
        game=source.game,
        options=source.options,
    ).exclude(pk__in=imports.exclude(tournament_id=None).values("tournament_id"))
    if chosen := latest_tournaments(drawn.exclude(club_session=session), session.club).first():
        return setup_of(chosen).stages
    first, *later = setup.stages
    shape = _shape_of(source.stages.get(number=1))
    return [StagePlan(Social.key, first.settings | shape), *later]


def _as_a_ladder(setup: Setup, session: ClubSession) -> Sequence[StagePlan]:
    """The stages that a ladder season asks for. None in another season, or if they can't work."""
    first = setup.stages[0]
    pairable = 2 in chosen_ruleset(setup.game, setup.options, session.club_id).table_rules.sides
    if not (_is_ladder(session) and pairable) or first.draws_partners:
        return ()
    return setup.stages if first.format == Ladder.key else [StagePlan(Ladder.key)]


def _shape_of(stage: Stage) -> dict[str, int]:
    """As many rounds as it had, at the size of table that it had most, or else the larger."""
    tables = (
        stage.tournament.matches.meetings().filter(round__stage=stage).annotate(size=Count("sides"))
    )
    sizes = Counter(tables.filter(size__gt=1).values_list("size", flat=True))
    if not sizes:
        return {}
    usual = max(sizes, key=lambda size: (sizes[size], size))
    return {"rounds": min(stage.rounds.count(), MAX_ROUNDS), "table_size": usual}


def _is_ladder(session: ClubSession) -> bool:
    return session.season is not None and session.season.config.points_by == "ladder"
