"""The tie-breaks that an organiser can choose, and what pages call them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import PlainSerializer, WrapValidator

from gameplugins.contract import N_, _
from league.engine.counters import MOST, counter_of

NamedTiebreak = Literal[
    "wins",
    "head_to_head",
    "score_difference",
    "score_for",
    "score_against",
    "buchholz",
    "buchholz_cut1",
    "buchholz_median",
    "sonneborn_berger",
    "progressive",
    "opponents_win_rate",
    "buchholz_less_partners",
    "lot",
    "beat_all_tied",
    "among_tied_points",
    "among_tied_difference",
    "among_tied_score",
    "table_share",
]


def _or_a_counter(key: object, named: Callable[[object], str]) -> str:
    is_counter = isinstance(key, str) and counter_of(key) and key.isprintable() and len(key) < 110
    return str(key) if is_counter else named(key)


# The schema stays a list of choices, as it was released.
OR_A_COUNTER = (WrapValidator(_or_a_counter), PlainSerializer(str))
Tiebreak = Annotated[NamedTiebreak, *OR_A_COUNTER]


@dataclass(frozen=True, slots=True)
class TiebreakName:
    """Translated where shown."""

    name: str
    heading: str  # for a narrow column
    description: str


TIEBREAKS: dict[str, TiebreakName] = {
    "wins": TiebreakName(
        N_("Wins"), N_("Wins"), N_("Matches won outright, by forfeit too, but not byes.")
    ),
    "head_to_head": TiebreakName(
        N_("Head to head"), N_("H2H"), N_("Points won against entries on the same total.")
    ),
    "score_difference": TiebreakName(
        N_("Score difference"),
        N_("Diff"),
        N_("How much better their game scores were than their opponents'."),
    ),
    "score_for": TiebreakName(
        N_("Own score"), N_("For"), N_("Their own game scores added up: the better total wins.")
    ),
    "score_against": TiebreakName(
        N_("Opponents' score"),
        N_("Against"),
        N_("Their opponents' game scores against them: the worse those were, the better."),
    ),
    "buchholz": TiebreakName(
        N_("Opponents' points (Buchholz)"),
        N_("Buch"),
        N_("The points of their opponents added up, which rewards a harder draw."),
    ),
    "buchholz_cut1": TiebreakName(
        N_("Buchholz without the weakest"),
        N_("Buch-1"),
        N_("The points of their opponents added up, dropping the lowest."),
    ),
    "buchholz_median": TiebreakName(
        N_("Median Buchholz"),
        N_("Median"),
        N_("The points of their opponents added up, dropping the highest and the lowest."),
    ),
    "sonneborn_berger": TiebreakName(
        N_("Sonneborn-Berger"),
        N_("SB"),
        N_("The points of the opponents they beat, plus half of those they drew with."),
    ),
    "progressive": TiebreakName(
        N_("Progressive points"),
        N_("Prog"),
        N_("Their points after each round added up, which rewards winning early."),
    ),
    "opponents_win_rate": TiebreakName(
        N_("Opponents' win rate"),
        N_("Opp rate"),
        N_("The share of their matches that their opponents won on average, a draw being half."),
    ),
    "buchholz_less_partners": TiebreakName(
        N_("Opponents' points less partners'"),
        N_("Opp-Part"),
        N_("The points of all their opponents added up, less those of their partners."),
    ),
    "lot": TiebreakName(
        N_("Drawing lots"),
        N_("Lot"),
        N_("A number drawn from the tournament's seed: the higher number wins."),
    ),
    "beat_all_tied": TiebreakName(
        N_("Beat all who are level"),
        N_("Beat all"),
        N_(
            "Whoever beat all the others who are still level goes first, and counts 1 for each. "
            "The same is then tried among the rest."
        ),
    ),
    "among_tied_points": TiebreakName(
        N_("Points among those level"),
        N_("H2H pts"),
        N_("Points won in the matches among those who are still level."),
    ),
    "among_tied_difference": TiebreakName(
        N_("Score difference among those level"),
        N_("H2H diff"),
        N_("The score difference in the matches among those who are still level."),
    ),
    "among_tied_score": TiebreakName(
        N_("Own score among those level"),
        N_("H2H score"),
        N_("Their own game scores in the matches among those who are still level."),
    ),
    "table_share": TiebreakName(
        N_("Share of the table"),
        N_("Table share"),
        N_("Their share of each table's score added up: 50 of a table's 100 points is 0.5."),
    ),
}


def tiebreak_named(key: str, headings: Mapping[str, str]) -> TiebreakName:
    """`headings` are those of the counters, by name."""
    if key in TIEBREAKS:
        return TIEBREAKS[key]
    heading = headings.get(counter_of(key), counter_of(key))
    name = _("Most: %(counter)s") if key.startswith(MOST) else _("Fewest: %(counter)s")
    description = _("What was counted for them in all their matches, added up.")
    return TiebreakName(name % {"counter": heading}, heading, description)
