"""A team fixture's card: which games it has, and how two accounts of it fit together."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from gameplugins.contract import InvalidInput, Score, _
from gameplugins.contract.values import json_number
from league.engine.fixtures import MAX_GAMES, CardLine, CardPart
from league.engine.submissions import Submission

SIDES = (0, 1)
SIDE_NAMES = ("home", "away")
UNPLAYED = CardLine(pending=True)


@dataclass(frozen=True)
class CardGame:
    """A place on the card."""

    index: int
    name: str
    part: CardPart
    part_index: int

    @property
    def best_of(self) -> int | None:
        return self.part.best_of if (self.part.best_of or 1) > 1 else None


def games_on(card: Sequence[CardPart], lines: Sequence[CardLine] = ()) -> list[CardGame]:
    """Lines that the card has no place for, as in imported history, each make their own."""
    games: list[CardGame] = []
    for part_index, part in enumerate(card):
        for number in range(1, part.count + 1):
            name = f"{part.name} {number}" if part.count > 1 else part.name
            games.append(CardGame(len(games), name, part, part_index))
    for line in lines[len(games) :]:
        name = _("Game %(number)s") % {"number": len(games) + 1}
        part = CardPart(name=name, players=2 if max(map(len, line.players)) > 1 else 1)
        games.append(CardGame(len(games), name, part, len(card) + len(games)))
    return games


def check_card(card: Sequence[CardPart]) -> None:
    """What holds for any game. Problems lead to the part."""
    if sum(part.count for part in card) > MAX_GAMES:
        raise InvalidInput(_("A card has at most %(n)s games.") % {"n": MAX_GAMES})
    for index, part in enumerate(card):
        if not part.name.strip():
            raise InvalidInput(_("This is required."), index, "name")
        if part.best_of and part.best_of % 2 == 0:
            raise InvalidInput(_("Enter an odd number."), index, "best_of")


def lines_on(submission: Submission) -> list[CardLine]:
    return [CardLine.parse(hand) for hand in submission.hands or ()]


def sheet_with(lines: Sequence[CardLine]) -> Submission:
    hands = tuple(line.as_json() for line in lines)
    return Submission(hands=hands, keep_open=any(line.pending for line in lines))


def games_won(lines: Sequence[CardLine]) -> tuple[int, int]:
    home, away = (sum(line.winner == side for line in lines) for side in SIDES)
    return home, away


def score_in_words(score: Sequence[Score]) -> str:
    return "–".join(str(json_number(figure)) for figure in score)


def check_against_score(lines: Sequence[CardLine], score: Sequence[Score]) -> None:
    """Games that are still open may yet make up the difference."""
    won, still_open = games_won(lines), sum(line.pending for line in lines)
    missing = [given - counted for given, counted in zip(score, won, strict=True)]
    if min(missing) >= 0 and sum(missing) <= still_open:
        return
    message = _("The games add up to %(games)s, but the score is %(score)s.")
    if won == tuple(reversed(score)):
        message += " " + _("The home team comes first.")
    figures = {"games": score_in_words(won), "score": score_in_words(score)}
    raise InvalidInput(message % figures, "totals")


def with_unfilled_forfeited(
    games: Sequence[CardGame], lines: Sequence[CardLine], short: Collection[int]
) -> list[CardLine]:
    """A `short` team loses each open game for which it has too few players."""
    return [
        forfeited(line, [side for side in short if len(line.players[side]) < game.part.players])
        if line.pending
        else line
        for game, line in zip(games, lines, strict=True)
    ]


def forfeited(line: CardLine, by: Collection[int]) -> CardLine:
    if not by:
        return line
    winner = next((side for side in SIDES if side not in by), None)
    return CardLine(players=line.players, winner=winner, forfeit=True)


def filled_from(line: CardLine, other: CardLine) -> CardLine:
    """With what it leaves open taken from the other."""
    players = tuple(own or theirs for own, theirs in zip(line.players, other.players, strict=True))
    result = other if line.pending or (line.score is None and _same_winner(line, other)) else line
    return result.model_copy(update={"players": players})


def joined(mine: Submission, theirs: Submission) -> Submission | None:
    """One sheet with all that two finished ones say, or None if they contradict each other."""
    if (mine.forfeit, mine.adjustments) != (theirs.forfeit, theirs.adjustments):
        return None
    if _score(mine) != _score(theirs) or mine.places != theirs.places:
        return None
    if not theirs.hands:
        return mine
    own, other = lines_on(mine) or lines_on(theirs), lines_on(theirs)
    if len(own) != len(other) or not all(map(_fit_together, own, other)):
        return None
    hands = tuple(line.as_json() for line in map(filled_from, other, own))
    return theirs.model_copy(update={"hands": hands, "decision": mine.decision or theirs.decision})


def games_in_dispute(one: Sequence[CardLine], other: Sequence[CardLine]) -> list[int]:
    """The index of each game on which two cards contradict each other."""
    lines = enumerate(zip(one, other, strict=False))
    return [index for index, both in lines if not _fit_together(*both)]


def bears_out(fuller: Submission, bare: Submission) -> bool:
    """Whether it says all that the other does."""
    both = joined(bare, fuller)
    return both is not None and lines_on(both) == lines_on(fuller)


def _score(submission: Submission) -> tuple[Score, ...] | None:
    return games_won(lines_on(submission)) if submission.hands else submission.totals


def _same_winner(one: CardLine, other: CardLine) -> bool:
    return (one.winner, one.forfeit, one.pending) == (other.winner, other.forfeit, other.pending)


def _fit_together(one: CardLine, other: CardLine) -> bool:
    named = zip(one.players, other.players, strict=True)
    return (
        _same_winner(one, other)
        and (one.score == other.score or None in (one.score, other.score))
        and all(set(own) == set(theirs) for own, theirs in named if own and theirs)
    )
