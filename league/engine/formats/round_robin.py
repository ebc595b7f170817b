"""Everyone meets everyone, in one field or in groups."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

import pydantic

from gameplugins.contract import N_, InvalidInput, _
from league.engine.formats.base import Draw, DrawInput, Entrant, RoundFormat, TableRules
from league.engine.formats.remaining_matches import RemainingMatches, RemainingRounds
from league.engine.formats.seeding import snake, spread
from league.engine.formats.tables import check_entries, check_table_size, meetings, table_of
from league.engine.settings import MAX_ENTRIES, StageSettings
from league.engine.standings_settings import ByeWorth, tiebreaks_field
from league.engine.tiebreak_names import Tiebreak


class RoundRobinSettings(StageSettings):
    usual_bye = ByeWorth.NOTHING

    # Everyone has the same opponents, so their strength can tell nobody apart.
    tiebreaks: tuple[Tiebreak, ...] = tiebreaks_field(("head_to_head", "score_difference"))
    cycles: int = pydantic.Field(
        1,
        ge=1,
        le=20,
        title=N_("Times that everyone meets"),
        description=N_("Who sits first changes with each cycle."),
    )
    groups: int = pydantic.Field(
        1,
        ge=1,
        le=MAX_ENTRIES // 2,
        title=N_("Groups"),
        description=N_("Seeds are spread over the groups, and so are the entries of one team."),
    )
    on_withdrawal: Literal["forfeit", "void"] = pydantic.Field(
        "forfeit",
        title=N_("When an entry withdraws"),
        json_schema_extra={
            "x-labels": {
                "forfeit": N_("Keep its results and forfeit the rest"),
                "void": N_("Void all of its matches"),
            }
        },
    )


class RoundRobin(RoundFormat[RoundRobinSettings]):
    key = "round_robin"
    name = N_("Round robin")
    description = N_("Everyone meets everyone, in one field or in groups.")
    settings_type = RoundRobinSettings
    keeps_apart = False

    def check(self, settings: RoundRobinSettings, rules: TableRules, entries: int | None) -> None:
        check_table_size(2, rules, "format")
        check_entries(entries, rules, settings.advance)
        if entries is not None and entries < 2 * settings.groups:
            raise InvalidInput(
                _("%(groups)s groups need at least %(least)s entries, and there are %(entries)s.")
                % {"groups": settings.groups, "least": 2 * settings.groups, "entries": entries},
                "groups",
            )

    def groups(self, settings: RoundRobinSettings, entrants: Sequence[Entrant]) -> dict[int, int]:
        """Entrants who have a group keep it, and a late entry joins the smallest."""
        if settings.groups == 1:
            return super().groups(settings, entrants)
        by_seed = sorted(entrants, key=lambda each: each.seed)
        if any(each.group for each in entrants):
            return _with_late_entries(by_seed, settings.groups)
        rows = [index // settings.groups for index in range(len(by_seed))]
        dealt = snake([len(by_seed) // settings.groups + 1] * settings.groups)[: len(by_seed)]
        parted = spread(dealt, [each.team or None for each in by_seed], rows)
        return {each.id: group + 1 for each, group in zip(by_seed, parted, strict=True)}

    def round_count(self, settings: RoundRobinSettings, field: DrawInput) -> int:
        left = max((each.rounds for each in self._remaining_by_group(settings, field)), default=0)
        return len(field.history) + left

    def draw(self, settings: RoundRobinSettings, field: DrawInput) -> Draw:
        remaining = self._remaining_by_group(settings, field)
        return Draw(
            tuple(table_of(fixture) for each in remaining for fixture in each.fixtures),
            tuple(entry for each in remaining for entry in each.byes),
        )

    def meetings_allowed(self, settings: RoundRobinSettings) -> int:
        return settings.cycles

    def byes_allowed(self, settings: RoundRobinSettings) -> int:
        return settings.cycles

    def _remaining_by_group(
        self, settings: RoundRobinSettings, field: DrawInput
    ) -> list[RemainingRounds]:
        group_of = self.groups(settings, field.entrants)
        members = defaultdict(list)
        for entrant in sorted(field.entrants, key=lambda each: each.seed):
            members[group_of[entrant.id]].append(entrant)
        fixtures = RemainingMatches(
            field, meetings(field), settings.cycles, voids=settings.on_withdrawal == "void"
        )
        return [fixtures.remaining_rounds(members[group]) for group in sorted(members)]


def _with_late_entries(by_seed: Sequence[Entrant], count: int) -> dict[int, int]:
    placed = {each.id: each.group for each in by_seed if each.group}
    sizes = Counter(each.group for each in by_seed if each.active)
    teams = Counter((each.team, each.group) for each in by_seed if each.team)
    for late in (each for each in by_seed if not each.group):
        *_order, group = min((sizes[at], teams[late.team, at], at) for at in range(1, count + 1))
        placed[late.id] = group
        sizes[group] += 1
        teams[late.team, group] += bool(late.team)
    return placed
