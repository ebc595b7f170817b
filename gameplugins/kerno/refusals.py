"""Why a move isn't legal. No reason depends on anything that is hidden from the mover."""

from gameplugins.contract import N_, Move, _
from gameplugins.kerno.auction import highest_bid
from gameplugins.kerno.options import RETHROWS
from gameplugins.kerno.state import State

_WHAT_TO_DO = {
    "bidding": N_("The throw is being auctioned: bid or pass."),
    "paying": N_("Choose one of your laid cards to pay with."),
    "receiving": N_("Keep or discard the first card that you were paid with."),
    "playing": N_("You bought this throw: rethrow some dice, or say which cards you claim."),
}


def reason(state: State, move: Move) -> str:
    match state.phase, move["type"]:
        case "bidding", "bid":
            return _bid(state, move.get("amount"))
        case "bidding", "kerno" if state.to_move != state.start:
            return _("Only the start player may call Kerno.")
        case "bidding", "kerno" if state.bid > highest_bid(state, state.to_move):
            return _("You can't afford to equal this bid.")
        case "playing", "rethrow":
            return _rethrow(state, move.get("dice"))
        case "playing", "claim":
            return _claim(state, move.get("cards"))
        case "playing", "steal" if not state.options.steal:
            return _("This game is played without stealing.")
        case "playing", "steal":
            return _("You can only steal a card that another player laid and your dice show.")
    return _(_WHAT_TO_DO[state.phase])


def _bid(state: State, amount: object) -> str:
    most = highest_bid(state, state.to_move)
    if type(amount) is int and amount > most:
        return _("You can't bid more than %(most)s.") % {"most": most}
    if type(amount) is int and amount <= state.bid:
        return _("Bid at least %(least)s, or pass.") % {"least": state.bid + 1}
    return _('A bid has an "amount", a whole number, and nothing else.')


def _rethrow(state: State, dice: object) -> str:
    if state.rethrows == RETHROWS:
        return _("You have used both rethrows.")
    if not state.chips[state.to_move]:
        return _("A rethrow costs a chip, and you have none.")
    if dice == []:
        return _("First choose the dice that you want to throw again.")
    return _("Choose one or more of the dice on the table, lowest first.")


def _claim(state: State, cards: object) -> str:
    within_reach = state.hands[state.to_move] + state.middle
    if not isinstance(cards, list) or not all(card in within_reach for card in cards):
        return _("You can only claim cards from your hand or the middle.")
    if cards != sorted(set(cards)):
        return _("Name each card once, in sorted order.")
    return _("Your throw doesn't show those cards. Each die serves only one card.")
