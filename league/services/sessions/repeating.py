"""Playing tonight what was played last time."""

from collections import Counter

from django.db.models import Count

from league.engine.formats.ladder import Ladder
from league.engine.formats.manual import Manual
from league.engine.formats.schedules.schedule_input import MAX_ROUNDS
from league.engine.formats.social import Social
from league.models import AuditEvent, ClubSession, Stage, Tournament
from league.queries.access import Actor, visibility_in
from league.queries.dates_of_play import latest_tournaments
from league.queries.games import chosen_ruleset, game_name
from league.queries.sessions.setups import dated_name, plain_name
from league.services.stages import StagePlan, stages_for_copy
from league.services.tournaments import create_tournament

REPEATED = ("game", "options", "mode", "online", "visibility", "team_best")


def first_tournament(session: ClubSession, game: str, *, by: Actor) -> Tournament:
    """For a club that has nothing to repeat."""
    two_sided = 2 in chosen_ruleset(game, {}).table_rules.sides
    stages = [StagePlan(Ladder.key if two_sided and _is_ladder(session) else Social.key)]
    name = dated_name(game_name(game), session)
    return create_tournament(
        session.club,
        name=name,
        game=game,
        stages=stages,
        club_session=session,
        by=by,
    )


def repeat(source: Tournament, session: ClubSession, *, by: Actor) -> Tournament:
    fields = {name: getattr(source, name) for name in REPEATED}
    fields |= {"name": dated_name(plain_name(source), session), "club_session": session}
    fields["visibility"] = visibility_in(session.season, source.visibility)
    return create_tournament(
        session.club, stages=stages_to_repeat(source, session), by=by, **fields
    )


def stages_to_repeat(source: Tournament, session: ClubSession) -> list[StagePlan]:
    first = source.stages.get(number=1)
    stages = stages_for_copy(source)
    pairable = 2 in chosen_ruleset(source.game, source.options).table_rules.sides
    if _is_ladder(session) and pairable and not first.config.draws_partners:
        return stages if first.format == Ladder.key else [StagePlan(Ladder.key)]
    imports = AuditEvent.objects.filter(club=session.club_id, action="results.imported")
    if first.format != Manual.key or not imports.filter(tournament_id=source.pk).exists():
        return stages
    # An import is "seated by hand" only because its tables were given: nobody chose that.
    drawn = session.club.tournaments.filter(
        club_session__season=session.season_id,
        club_session__date__lte=session.date,
        game=source.game,
        options=source.options,
    ).exclude(pk__in=imports.exclude(tournament_id=None).values("tournament_id"))
    if chosen := latest_tournaments(drawn.exclude(club_session=session), session.club).first():
        return stages_for_copy(chosen)
    return [StagePlan(Social.key, stages[0].settings | _shape_of(first)), *stages[1:]]


def _shape_of(stage: Stage) -> dict[str, int]:
    """As many rounds as it had, at the size of table that it had most, or else the larger."""
    tables = stage.tournament.matches.filter(round__stage=stage).annotate(size=Count("sides"))
    sizes = Counter(tables.filter(size__gt=1).values_list("size", flat=True))
    if not sizes:
        return {}
    usual = max(sizes, key=lambda size: (sizes[size], size))
    return {"rounds": min(stage.rounds.count(), MAX_ROUNDS), "table_size": usual}


def _is_ladder(session: ClubSession) -> bool:
    return session.season is not None and session.season.config.points_by == "ladder"
