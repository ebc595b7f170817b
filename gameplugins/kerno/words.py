"""Events and moves in a player's words."""

from collections.abc import Iterable, Sequence

from gameplugins.contract import N_, Event, Move, _, ngettext
from gameplugins.kerno.cards import pattern
from gameplugins.kerno.options import BONUS, MOST_TURNS

_EVENTS = {
    "face_named": N_("Whoever throws a %(face)s most often will start."),
    "threw_for_start": N_("%(name)s throws %(dice)s."),
    "starts": N_("%(name)s is the start player."),
    "threw": N_("%(name)s throws %(dice)s. The bidding is open."),
    "bid": N_("%(name)s bids %(amount)s."),
    "kerno": N_("%(name)s calls Kerno! and takes over the bid of %(amount)s."),
    "passed": N_("%(name)s passes."),
    "overbid": N_("%(name)s has no chips left, and owes %(debt)s more in cards."),
    "paid_card": N_("%(name)s pays with the card %(cards)s."),
    "kept": N_("%(name)s keeps %(cards)s."),
    "discarded": N_("%(name)s discards %(cards)s."),
    "rethrew": N_("%(name)s pays a chip to rethrow %(old)s, and now has %(dice)s."),
    "stole": N_("%(name)s steals %(cards)s from %(other)s."),
    "reshuffled": N_("The discards are shuffled to make a new pile."),
    "refilled": N_("New in the middle: %(cards)s."),
    "bonus": N_("%(name)s has laid the last card, and gets %(bonus)s extra points."),
    "turn_limit": N_("That was the last of %(turns)s turns."),
}
_MOVES = {
    "pass": N_("Pass"),
    "kerno": N_("Kerno!"),
    "bid": N_("Bid %(amount)s"),
    "pay": N_("Pay with %(cards)s"),
    "keep": N_("Keep %(cards)s"),
    "discard": N_("Discard %(cards)s"),
    "rethrow": N_("Rethrow %(dice)s"),
    "claim": N_("Claim %(cards)s"),
    "steal": N_("Steal %(cards)s"),
}


def event(event: Event, names: Sequence[str]) -> str:
    if event["type"] == "game_over":
        return _result(event, names)
    other = event.get("victim", event.get("seller"))
    return _sentence(event) % {
        **event,
        "name": names[event["seat"]] if "seat" in event else "",
        "other": "" if other is None else names[other],
        "dice": _dice(event.get("dice", ())),
        "old": _dice(event.get("old", ())),
        "cards": _cards(event.get("cards", ())),
        "bonus": BONUS,
        "turns": MOST_TURNS,
    }


def _sentence(event: Event) -> str:
    match event["type"]:
        case "bought" if not event["price"]:
            return _("Nobody bids, so %(name)s takes the throw for nothing.")
        case "bought" if event["seller"] is None:
            return _("%(name)s buys the throw for %(price)s, paid to the bank.")
        case "bought":
            return _("%(name)s buys the throw for %(price)s, paid to %(other)s.")
        case "claimed" if not event["cards"]:
            return _("%(name)s claims nothing.")
        case "claimed":
            return ngettext(
                "%(name)s lays %(cards)s for %(points)s point.",
                "%(name)s lays %(cards)s for %(points)s points.",
                event["points"],
            )
        case "drew":
            return ngettext(
                "%(name)s draws %(count)s card.", "%(name)s draws %(count)s cards.", event["count"]
            )
    return _(_EVENTS[event["type"]])


def _result(event: Event, names: Sequence[str]) -> str:
    winners = [names[seat] for seat in event["winners"]]
    best = max(event["scores"])
    if len(winners) > 1:
        sentence = _("The game is over. %(names)s share first place with a score of %(score)s.")
    elif event["scores"].count(best) > 1:
        sentence = _("The game ends level at %(score)s. %(names)s wins with the highest card.")
    else:
        sentence = _("The game is over. %(names)s wins with a score of %(score)s.")
    return sentence % {"names": _listed(winners), "score": best}


def move(move: Move) -> str:
    cards = [move["card"]] if "card" in move else move.get("cards", ())
    if move["type"] == "claim" and not cards:
        return _("Claim nothing")
    details = {**move, "cards": _cards(cards), "dice": _dice(move.get("dice", ()))}
    return _(_MOVES[move["type"]]) % details


def _dice(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def _cards(cards: Iterable[str]) -> str:
    """With hyphens, so that a screen reader doesn't say "one hundred and twenty-three"."""
    return _listed(["-".join(pattern(card)) for card in cards])


def _listed(texts: Sequence[str]) -> str:
    if len(texts) < 2:
        return "".join(texts)
    return _("%(others)s and %(last)s") % {"others": ", ".join(texts[:-1]), "last": texts[-1]}
