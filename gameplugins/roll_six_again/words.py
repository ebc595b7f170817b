"""Events, moves and refusals in a player's words."""

from collections.abc import Iterable, Sequence

from gameplugins.contract import N_, Event, Move, _, ngettext

_EVENTS = {
    "dealt": N_("%(name)s gets the cards %(cards)s."),
    "threw": N_("%(name)s throws %(dice)s."),
    "no_six": N_("%(name)s has no six, so the turn is over."),
    "no_match": N_("%(name)s didn't match the cards."),
    "took": N_("%(name)s swaps, and takes %(cards)s from the pile."),
    "swapped": N_("%(name)s puts %(cards)s under the pile."),
    "lost": N_("%(name)s loses %(cards)s, which go back to the pile."),
    "shuffled": N_("The pile is shuffled."),
}
_MOVES = {
    "throw": N_("Throw the dice"),
    "stop": N_("Stop throwing"),
    "draw": N_("Turn up another card"),
    "bank": N_("Bank the cards"),
    "swap": N_("Swap two cards"),
    "put_back": N_("Put back %(cards)s"),
}


def event(event: Event, names: Sequence[str]) -> str:
    if event["type"] == "game_over":
        return _result(event, names)
    cards = event.get("cards", ())
    return _sentence(event) % {
        "name": names[event["seat"]] if "seat" in event else "",
        "dice": " ".join(map(str, event.get("dice", ()))),
        "cards": _listed(cards),
        "card": event.get("card"),
        "points": sum(cards),
    }


def _sentence(event: Event) -> str:
    match event["type"]:
        case "turned":
            return ngettext(
                "%(name)s has a six, and turns up %(cards)s.",
                "%(name)s turns up a card for each six: %(cards)s.",
                len(event["cards"]),
            )
        case "drew" if event["match"]:
            return _("%(name)s turns up a %(card)s, which matches a die.")
        case "drew":
            return _("%(name)s turns up a %(card)s, which no die shows.")
        case "banked":
            return ngettext(
                "%(name)s banks %(cards)s for %(points)s point.",
                "%(name)s banks %(cards)s for %(points)s points.",
                sum(event["cards"]),
            )
    return _(_EVENTS[event["type"]])


def _result(event: Event, names: Sequence[str]) -> str:
    winners = [names[seat] for seat in event["winners"]]
    details = {"names": _listed(winners), "score": max(event["scores"])}
    if len(winners) == 1:
        return _("The game is over. %(names)s wins with a score of %(score)s.") % details
    return _("The game is over. %(names)s share first place with a score of %(score)s.") % details


def move(move: Move) -> str:
    return _(_MOVES[move["type"]]) % {"cards": _listed(move.get("cards", ()))}


def refusal(refused: Move, legal_moves: Sequence[Move]) -> str:
    """Why a move isn't among the legal ones."""
    if legal_moves[0]["type"] == "put_back":
        cards = refused.get("cards")
        if isinstance(cards, list) and len(cards) != 2:
            return _("Choose two of your seven cards to put back.")
        return _("Choose two of your seven cards to put back, the lower first.")
    if any(legal["type"] == refused["type"] for legal in legal_moves):
        return _('This move takes nothing but its "type".')
    choices = "; ".join(map(move, legal_moves))
    return _("You can't do that now. Your choices are: %(choices)s.") % {"choices": choices}


def _listed(items: Iterable[object]) -> str:
    texts = [str(item) for item in items]
    if len(texts) < 2:
        return "".join(texts)
    return _("%(others)s and %(last)s") % {"others": ", ".join(texts[:-1]), "last": texts[-1]}
