"""A tournament's list of stages: setting it, ending one early, and a tie at the cut."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from gameplugins.contract import Direction
from league.engine.formats import get_format
from league.engine.formats.brackets import MATCH_OPTIONS
from league.engine.formats.round_robin import RoundRobin
from league.engine.settings import StageSettings
from league.engine.standings_settings import under_todays_rules
from league.errors import Conflict, InvalidInput
from league.models import Division, Mode, Round, Side, Stage, Tournament
from league.queries.access import Actor
from league.queries.advancing import in_the_running
from league.queries.draw_input import cut_of, taken_cuts
from league.queries.entries import entry_names
from league.queries.games import Ruleset, players_per_entry, plugin_guard, tournament_ruleset
from league.queries.progress import current_stage, latest_stage
from league.services.audit import audit
from league.services.changes import changing
from league.services.drafts import remove_rounds, require_all_results
from league.services.events import EntriesChanged, emit
from league.services.fixtures.card_checks import check_card_setting
from league.services.input_checks import inside
from league.services.round_games import checked_table, require_drawn_games_kept

MAX_STAGES = 8
# These decide only how results are ranked, or how long a stage lasts.
OPEN_TO_CHANGE = {
    "rank_by",
    "placing_points",
    "placing_points_by_size",
    "games",
    "result_points",
    "score_cap",
    "bye_points",
    "bye_score",
    "forfeit_score",
    "tiebreaks",
    "unplayed_rounds",
    "advance",
    "round_minutes",
    "first_table",
    "play_by_days",
    "rounds",
    "cycles",
    "squad_limit",
}


@dataclass(frozen=True)
class StagePlan:
    format: str
    settings: dict[str, Any] = field(default_factory=dict)

    @property
    def draws_partners(self) -> bool:
        """False for a plan with a mistake, which `planned_stages` will name."""
        try:
            settings: StageSettings = get_format(self.format).settings_type.parse(self.settings)
        except InvalidInput:
            return False
        return settings.draws_partners


def planned_stages(
    tournament: Tournament, plans: Sequence[StagePlan], begun: Sequence[Stage] = ()
) -> list[Stage]:
    """Checked but not saved. Raises `InvalidInput` for a format that can't work.

    Stages that have `begun` keep the rules that they began under, and the others take today's.
    """
    if not 1 <= len(plans) <= MAX_STAGES:
        raise InvalidInput(_("Give from 1 to %(most)s stages.") % {"most": MAX_STAGES}, "stages")
    base = tournament_ruleset(tournament)
    stages: list[Stage] = []
    expected = None
    for index, plan in enumerate(plans):
        with inside("stages", index):
            format_ = get_format(plan.format)
            with inside("settings"):
                old = begun[index] if index < len(begun) else None
                settings = format_.settings_type.parse(_with_its_rules(plan.settings, old))
            if stages:
                _check_follows(stages[-1].config, settings)
            with inside("settings"):
                rules = _overridden(base, settings.options, "options")
                for name in MATCH_OPTIONS:
                    if overrides := getattr(settings, name, None):
                        _overridden(rules, overrides, name)
                check_card_setting(settings, rules, tournament)
                if settings.play_by_days and tournament.mode == Mode.ONLINE:
                    message = _("Online, set the days for each round under “Clocks and dates”.")
                    raise InvalidInput(message, "play_by_days")
                table = checked_table(tournament, rules, settings, old)
                format_.check(settings, table, expected)
                settings.check_sides(format_.table_size(settings, table))
        expected = settings.advance or expected
        stages.append(
            Stage(
                tournament=tournament,
                number=index + 1,
                format=plan.format,
                settings=settings.as_json(),
                direction=Direction.HIGHEST if settings.has_fixtures else rules.direction,
                round_count=settings.chosen_rounds,
            )
        )
    return stages


def replace_stages(tournament: Tournament, plans: Sequence[StagePlan]) -> None:
    """Inside `changing`. A stage that has begun keeps its format, and how its tables are made."""
    begun = list(tournament.stages.exclude(status=Stage.Status.WAITING))
    stages = planned_stages(tournament, plans, begun)
    if Division.objects.filter(tournament=tournament).exists():
        with inside("stages", 0):
            _check_still_a_division(stages[0], next(iter(begun), None))
    remove_rounds(tournament.rounds.filter(published_at=None))
    if len(stages) < len(begun):
        raise InvalidInput(_("A stage that has begun can't be removed."), "stages")
    for index, (old, new) in enumerate(zip(begun, stages, strict=False)):
        with inside("stages", index):
            _check_still_fits(old, new, is_latest=old == begun[-1])
        old.settings = new.settings
        old.round_count = new.round_count or old.round_count
        old.save(update_fields=["settings", "round_count"])
    tournament.stages.filter(status=Stage.Status.WAITING).delete()
    Stage.objects.bulk_create(stages[len(begun) :])
    _check_entries_fit(tournament, stages[0])


def check_closing(tournament: Tournament) -> Stage:
    """Returns the stage that would end."""
    stage = current_stage(tournament)
    if stage is None:
        raise Conflict("tournament_finished", _("The tournament is already finished."))
    if stage.status == Stage.Status.WAITING and stage.number == 1:
        raise Conflict("not_started", _("Nothing has been played yet."))
    require_all_results(tournament)
    return stage


def close_stage(tournament: Tournament, *, by: Actor) -> Stage:
    """Ends the running stage after the rounds played so far, as a `manual` one always must be."""
    with changing(tournament, by=by):
        stage = check_closing(tournament)
        remove_rounds(Round.objects.filter(stage=stage, published_at=None))
        stage.is_closed = True
        stage.save(update_fields=["is_closed"])
        audit(by, "stage.closed", stage)
    return stage


def check_reopening(tournament: Tournament) -> Stage:
    """Returns the stage that would open."""
    stage = latest_stage(tournament)
    if stage is None or not stage.is_closed:
        raise Conflict("not_closed", _("No stage was ended early. Add rounds in the settings."))
    return stage


def reopen_stage(tournament: Tournament, *, by: Actor) -> Stage:
    """Undoes `close_stage`, unless the next stage has begun."""
    with changing(tournament, by=by):
        stage = check_reopening(tournament)
        remove_rounds(tournament.rounds.filter(published_at=None))
        stage.is_closed = False
        stage.save(update_fields=["is_closed"])
        audit(by, "stage.reopened", stage)
    stage.refresh_from_db()
    return stage


def settle_cut(stage: Stage, entries: Sequence[int], *, by: Actor) -> None:
    """Says which of the entries that are level at the cut go on, the first choice first."""
    with changing(stage.tournament, by=by):
        _require_in_the_running(stage, entries)
        _prefer_at_cut(stage, entries, by=by)


def break_ties_at_cut(stage: Stage, chosen: Sequence[int], *, by: Actor) -> None:
    """Fills every place that is still open at the cut. Earlier choices stand."""
    with changing(stage.tournament, by=by):
        stage.refresh_from_db(fields=["preferred_at_cut"])
        if any(len({*chosen} & {*tie.entries}) != tie.places for tie in cut_of(stage).ties):
            raise InvalidInput(_("Tick as many entries as there are places."))
        _require_in_the_running(stage, chosen)
        _prefer_at_cut(stage, [*stage.preferred_at_cut, *chosen], by=by)


def _require_in_the_running(stage: Stage, entries: Sequence[int]) -> None:
    if set(entries) - set(stage.entrants.values_list("entry_id", flat=True)):
        raise InvalidInput(_("Choose among the entries of this stage."), "entries")
    if behind := set(entries) - in_the_running(stage):
        names = entry_names(stage.tournament)
        if taken_cuts(stage):
            message = _("The next stage has begun without %(names)s. Take its draw back first.")
        else:
            message = _("%(names)s can't go on. A choice only separates entries that are level.")
        listed = ", ".join(names[entry] for entry in sorted(behind))
        raise InvalidInput(message % {"names": listed}, "entries")


def _prefer_at_cut(stage: Stage, entries: Sequence[int], *, by: Actor) -> None:
    stage.preferred_at_cut = list(entries)
    stage.save(update_fields=["preferred_at_cut"])
    emit(EntriesChanged(stage.tournament))
    audit(by, "stage.cut_settled", stage, entries=list(entries))


def _with_its_rules(settings: object, begun: Stage | None) -> object:
    if not isinstance(settings, dict):
        return settings  # for `parse` to refuse
    if begun is None:
        return under_todays_rules(settings)
    # A caller that has never heard of this setting must not change it by leaving it out.
    return {"unplayed_rounds": begun.config.unplayed_rounds} | settings


def _overridden(base: Ruleset, overrides: dict[str, Any], setting: str) -> Ruleset:
    with inside(setting), plugin_guard(base.game.key, secret=False):
        rules = Ruleset(base.game, base.game.options_type.parse(base.options.as_json() | overrides))
        if rules.table_rules.seats_per_side != base.table_rules.seats_per_side:
            raise InvalidInput(_("A tournament can't change between singles and pairs."))
    return rules


def _check_follows(earlier: StageSettings, later: StageSettings) -> None:
    if earlier.draws_partners != later.draws_partners:
        message = _("Changing partners can't share a tournament with a stage for fixed pairs.")
        raise InvalidInput(message, "format")


def _check_still_fits(old: Stage, new: Stage, *, is_latest: bool) -> None:
    if old.format != new.format:
        raise InvalidInput(_("This stage has begun, so its format is fixed."), "format")
    allowed = OPEN_TO_CHANGE if is_latest else set()
    before = old.config.as_json()
    for name, value in new.settings.items():
        if name not in allowed and value != before[name]:
            raise InvalidInput(_("This stage has begun, so this is fixed."), "settings", name)
    require_drawn_games_kept(old, new.config)
    if new.config.result_points:  # tables that were seated by hand may be of any size
        last_side = Side.objects.filter(match__round__stage=old).order_by("index").last()
        with inside("settings"):
            new.config.check_sides(last_side.index + 1 if last_side else 2)
    rounds, drawn = new.config.chosen_rounds, old.rounds.count()
    if rounds and rounds < drawn and rounds != old.config.chosen_rounds:
        message = _("This stage already has %(n)s rounds, so it can't have fewer.")
        raise InvalidInput(message % {"n": drawn}, "settings", "rounds")


def _check_still_a_division(first: Stage, begun: Stage | None) -> None:
    if first.format != RoundRobin.key:
        raise InvalidInput(_("A league's division begins with a round robin."), "format")
    if first.settings["groups"] > 1:
        raise InvalidInput(_("A league has divisions in place of groups."), "settings", "groups")
    if begun and begun.settings["cycles"] != first.settings["cycles"]:
        raise InvalidInput(_("The fixtures are published, so this is fixed."), "settings", "cycles")


def _check_entries_fit(tournament: Tournament, first: Stage) -> None:
    if tournament.mode == Mode.ONLINE and tournament.is_for_teams():
        raise InvalidInput(_("Teams play at real tables, and this tournament is online."), "mode")
    entry = tournament.entries.filter(bot="", club_team=None).first()
    if entry and entry.members.count() != players_per_entry(tournament, first):
        message = _("This would change how many players an entry has. Remove the entries first.")
        raise InvalidInput(message, "stages")


def make_room_for_pairs(tournament: Tournament) -> None:
    """An empty tournament takes its shape from what is first put in it. Callers hold its lock."""
    if not tournament.entries.exists():
        tournament.options = options_for_pairs(tournament)
        tournament.save(update_fields=["options"])


def options_for_pairs(tournament: Tournament) -> dict[str, Any]:
    """They change only for a game that is merely scored. With rules of play, pairs are a choice."""
    rules = tournament_ruleset(tournament)
    options: dict[str, Any] = tournament.options
    return rules.for_pairs().options.as_json() if rules.game.play is None else options
