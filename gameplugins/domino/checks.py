"""What can't be right in a hand or in final totals, and what is usually a slip."""

from collections.abc import Iterator, Sequence

from gameplugins.contract import Doubt, InvalidInput, Score, _, ngettext
from gameplugins.domino.hands import DominoHand
from gameplugins.domino.options import DominoOptions
from gameplugins.domino.scoring import SheetLine, best_sides
from gameplugins.double_six.tiles import ALL_PIPS, TILES, most_pips


def checked_line(options: DominoOptions, hand: DominoHand) -> SheetLine:
    line = SheetLine(hand.pips or (), hand.went_out, hand.won_by, hand.bonus or ())
    if not line.pips and options.scoring != "hands":
        raise InvalidInput(_("Give the pips that each side has left."), "pips")
    if sum(line.pips) > ALL_PIPS:
        raise InvalidInput(
            _("That makes %(sum)s pips, and the whole set has only %(all)s.")
            % {"sum": sum(line.pips), "all": ALL_PIPS},
            "pips",
        )
    kept_pips = line.went_out is not None and line.pips and line.pips[line.went_out]
    if kept_pips and not options.partners:
        raise InvalidInput(_("A player who went out has no pips left."), "went_out")
    if any(line.bonus) and not options.has_bonuses:
        raise InvalidInput(_("This match is played without bonuses."), "bonus")
    _check_winner(options, line)
    return line


def _check_winner(options: DominoOptions, line: SheetLine) -> None:
    otherwise = best_sides(options, line._replace(won_by=None))
    if line.won_by is None:
        if line.went_out is not None and not otherwise:
            raise InvalidInput(_("Say which side won the hand."), "won_by")
    elif line.went_out is not None:
        if otherwise not in ([], [line.won_by]):
            message = _("That is not the side that won, given who went out.")
            raise InvalidInput(message, "won_by")
    elif options.scoring != "hands":
        can_win = otherwise if options.lightest_player_wins or len(otherwise) == 1 else []
        if line.won_by not in can_win:
            raise InvalidInput(_("That is not the side that won, given the pips."), "won_by")


def doubts(options: DominoOptions, hand: DominoHand) -> Iterator[Doubt]:
    pips = hand.pips or ()
    tiles = options.tiles_a_side(len(pips))
    most = most_pips(tiles)
    for side, left in enumerate(pips):
        if left > most:
            message = ngettext(
                "%(tiles)s tile holds at most %(most)s pips. Is %(pips)s right?",
                "%(tiles)s tiles hold at most %(most)s pips. Is %(pips)s right?",
                tiles,
            )
            yield Doubt(side, message % {"tiles": tiles, "most": most, "pips": left})
    if any(pips) and hand.went_out is None and hand.won_by is None and options.scoring != "penalty":
        if pips.count(0) > 1:
            message = _("Two sides show 0. Say which went out first, or the hand scores nothing.")
            yield Doubt(pips.index(0), message)
        elif options.lightest_player_wins and all(pips):
            message = _("Say who won this blocked hand, or it is a tie and scores nothing.")
            yield Doubt(pips.index(min(pips)), message)
    for side, bonus in enumerate(hand.bonus or ()):
        if bonus not in _possible_bonuses(options, hand, side):
            message = _("The bonuses of this hand can't add up to %(bonus)s. Is that right?")
            yield Doubt(side, message % {"bonus": bonus})


def _possible_bonuses(options: DominoOptions, hand: DominoHand, side: int) -> set[int]:
    # Where the sheet doesn't insist on who went out, any side may have.
    unsaid = hand.went_out is None and not (options.partners and options.hand_winner == "out")
    capicuas = (0, options.capicua_bonus) if unsaid or hand.went_out == side else (0,)
    return {each + times * options.pass_bonus for each in capicuas for times in range(len(TILES))}


def check_totals(options: DominoOptions, totals: Sequence[Score]) -> None:
    words = {"target": options.goal, "most": options.goal - 1 + _most_in_a_hand(options)}
    for side, total in enumerate(totals):
        if total < 0 or total.denominator != 1:
            raise InvalidInput(_("Enter a whole number, 0 or more."), side)
        if total > words["most"]:
            raise InvalidInput(_("A match to %(target)s can't end above %(most)s.") % words, side)
    one_side_scores = options.scoring != "penalty" and not options.has_bonuses
    if one_side_scores and sum(total >= options.goal for total in totals) > 1:
        raise InvalidInput(_("Only one side can reach %(target)s, as that ends the match.") % words)
    if options.in_a_row and all(totals):
        raise InvalidInput(_("When hands must be won in a row, one of the sides ends on 0."))


def _most_in_a_hand(options: DominoOptions) -> int:
    if options.scoring == "hands":
        return 1
    return ALL_PIPS + options.capicua_bonus + len(TILES) * options.pass_bonus
