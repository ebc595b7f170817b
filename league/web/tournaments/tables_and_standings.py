"""What the partials in `league/tournaments/parts/` show. The hall's pages use them too.

| Partial          | Takes     | From                                              |
|------------------|-----------|---------------------------------------------------|
| `standings.html` | `table`   | `standings_table`                                 |
| `tables.html`    | `seating` | `round_tables`                                    |
| `winner.html`    | two lists | `podium_of`                                       |
| `bracket.html`   | `bracket` | `league.queries.bracket_picture.bracket_picture`  |

Each needs `league/css/tournaments.css`, and leaves its links out when given `plain=True`.
"""

from dataclasses import dataclass, replace
from fractions import Fraction

from league.engine.counters import counter_of
from league.engine.standings import Cut, TiebreakName, tiebreak_named
from league.models import Round, Stage, Tournament
from league.queries.advancing import going_through
from league.queries.categories import standings_in
from league.queries.entries import entry_names
from league.queries.match_cards import MatchCard, match_cards
from league.queries.matches import in_playing_order
from league.queries.round_games import game_of_round, stage_counters
from league.queries.standings import StandingsLine, standings_of, winners_of


@dataclass(frozen=True, slots=True)
class TableLine:
    line: StandingsLine
    group: int  # 0 in the overall order
    reached: str  # the stage's name, in the overall order of several
    tiebreaks: tuple[Fraction, ...]
    deciders: tuple[tuple[TiebreakName, Fraction], ...]  # those that part it from a neighbour
    goes_on: bool
    is_level_at_cut: bool
    is_last_through: bool = False

    @property
    def without_rank(self) -> "TableLine":
        return replace(self, line=replace(self.line, rank=0, row=replace(self.line.row, rank=0)))


@dataclass(frozen=True, slots=True)
class StandingsTable:
    tournament: Tournament
    lines: list[TableLine]
    rank_by: str  # "points" or "score"; empty where the order is by how far each entry came
    tiebreaks: tuple[TiebreakName, ...]  # and then the counters that are none
    shows_stage: bool
    has_cut: bool

    @property
    def deciders(self) -> list[TiebreakName]:
        """The tie-breaks that part any of its lines."""
        used = {name for line in self.lines for name, _value in line.deciders}
        return [name for name in self.tiebreaks if name in used]

    @property
    def has_averaged_scores(self) -> bool:
        """Whether it shows a broken score for an entry that had a round without a match."""
        rows = (each.line.row for each in self.lines)
        return bool(self.rank_by) and any(
            row.score % 1 and (row.byes or row.played > row.contested) for row in rows
        )

    def only(self, lines: list[TableLine]) -> "StandingsTable":
        """The same table with some of its lines, such as a page or a screenful."""
        return replace(self, lines=lines)


@dataclass(frozen=True, slots=True)
class ByeCard:
    entry: int
    name: str
    is_awarded: bool


@dataclass(frozen=True, slots=True)
class RoundTables:
    matches: list[MatchCard]
    byes: list[ByeCard]
    game: str = ""  # its key, in a stage that plays several


def standings_table(
    tournament: Tournament, stage: Stage | None = None, category: str = ""
) -> StandingsTable:
    """A stage's standings, group by group and with its cut; without one, the overall order.

    With a category it has only those entries, ranked among themselves.
    """
    stages = {each.number: each for each in tournament.stages.all()}
    lines = standings_of(tournament, stage)
    source = stage or (stages[1] if all(line.stage == 1 for line in lines) else None)
    config = source.config if source and not source.is_bracket else None
    keys = config.tiebreaks if config and (stage or not any(e.group for e in lines)) else ()
    counters = stage_counters(source) if source else {}
    named = {key: tiebreak_named(key, counters) for key in keys}
    also = {name: x for name, x in counters.items() if name not in map(counter_of, keys)}
    following = stages.get(stage.number + 1) if stage else None
    cut = going_through(tournament, stage, following, lines) if stage and following else Cut(())
    through, level = set(cut.entries), set(cut.tied)
    last_through = {line.group: line.entry for line in lines if line.entry in through}
    names = {number: str(each) for number, each in stages.items()}
    # A line's `decided_by` says why it is above the next, and is None at the end of a group.
    above = [None, *(line.row.decided_by for line in lines)]
    shown = [
        TableLine(
            line=line,
            group=line.group if stage else 0,
            reached=names[line.stage],
            tiebreaks=(
                *(line.row.tiebreaks[key] for key in keys),
                *(Fraction(line.row.counters.get(name, 0)) for name in also),
            ),
            deciders=tuple(
                (named[key], line.row.tiebreaks[key])
                for key in keys
                if key in (from_above, line.row.decided_by)
            ),
            goes_on=line.entry in through,
            is_level_at_cut=line.entry in level,
            is_last_through=last_through.get(line.group) == line.entry,
        )
        for line, from_above in zip(lines, above, strict=False)
    ]
    if category:
        within = {line.entry: line for line in standings_in(tournament, stage, category)}
        shown = [
            replace(x, line=within[x.line.entry], is_last_through=False)
            for x in shown
            if x.line.entry in within
        ]
    return StandingsTable(
        tournament=tournament,
        lines=shown,
        rank_by=config.rank_by if config else "",
        tiebreaks=(*named.values(), *(TiebreakName(each, each, "") for each in also.values())),
        shows_stage=source is None,
        has_cut=bool(through or level) and not category,
    )


def podium_of(tournament: Tournament) -> dict[str, list[StandingsLine]]:
    winners = winners_of(tournament)
    lines = standings_of(tournament) if winners else []
    return {"winners": winners, "runners_up": [line for line in lines if 1 < line.rank <= 3]}


def round_tables(round_: Round, at_most: int | None = None) -> RoundTables:
    """A round's matches by table, with their running totals, and who sits out."""
    matches = in_playing_order(round_.matches.meetings())
    if at_most:
        matches = matches.filter(pk__in=list(matches.values_list("pk", flat=True)[:at_most]))
    cards = match_cards(round_.stage, matches)
    return RoundTables(cards, bye_cards(round_), game_of_round(round_))


def bye_cards(round_: Round) -> list[ByeCard]:
    byes = list(round_.byes.values_list("entry_id", "is_awarded"))
    names = entry_names(round_.tournament) if byes else {}
    return [ByeCard(entry, names[entry], awarded) for entry, awarded in byes]
