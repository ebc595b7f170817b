"""What happens by itself: the deal, the start of a turn, refilling, and the end of the game."""

from dataclasses import replace

from gameplugins.contract import Event, InvalidInput, Rng, Step, _, places_by
from gameplugins.kerno.cards import DICE, FACES, Cards
from gameplugins.kerno.options import (
    HAND_SIZE,
    MIDDLE_SIZE,
    MOST_TURNS,
    STARTING_CHIPS,
    KernoOptions,
)
from gameplugins.kerno.state import PastTurn, State
from gameplugins.steps import after, changed


def deal(options: KernoOptions, seats: int, rng: Rng) -> Step[State]:
    deck = tuple(rng.stream("deal:1").shuffled(options.points))
    held = HAND_SIZE * seats
    if len(deck) < held + MIDDLE_SIZE:
        raise InvalidInput(_("This deck is too small for %(n)s players.") % {"n": seats}, "deck")
    start, events = choose_start_player(seats, rng.stream("start"))
    state = State(
        options=options,
        hands=tuple(tuple(sorted(deck[n : n + HAND_SIZE])) for n in range(0, held, HAND_SIZE)),
        middle=deck[held : held + MIDDLE_SIZE],
        pile=deck[held + MIDDLE_SIZE :],
        laid=((),) * seats,
        chips=(STARTING_CHIPS,) * seats,
        start=start,
    )
    return after(events, _begin_turn(state, rng))


def choose_start_player(seats: int, rng: Rng) -> tuple[int, list[Event]]:
    face = rng.choice(FACES)
    events: list[Event] = [{"type": "face_named", "face": face}]
    contenders = list(range(seats))
    while len(contenders) > 1:
        throws = {seat: sorted(rng.dice(DICE)) for seat in contenders}
        events += [{"type": "threw_for_start", "seat": s, "dice": d} for s, d in throws.items()]
        most = max(dice.count(face) for dice in throws.values())
        contenders = [seat for seat, dice in throws.items() if dice.count(face) == most]
    return contenders[0], [*events, {"type": "starts", "seat": contenders[0]}]


def end_turn(state: State, rng: Rng, won: Cards = (), victim: int | None = None) -> Step[State]:
    buyer = state.to_move
    state = replace(
        state,
        turns_played=state.turns_played + 1,
        last_turn=PastTurn(buyer, state.bid, state.dice, won, victim),
        dice=(),
        bid=0,
        bidder=None,
        passed=(),
        overbid=False,
        rethrows=0,
    )
    if won and len(state.laid[buyer]) >= state.options.cards_to_end:
        return after([{"type": "bonus", "seat": buyer}], _end(replace(state, ended_by=buyer)))
    if state.turns_played >= MOST_TURNS:
        return after([{"type": "turn_limit"}], _end(state))
    refilled = _refill(state, buyer, rng)
    state = replace(refilled.state, start=(state.start + 1) % len(state.seats))
    return after(refilled.events, _begin_turn(state, rng))


def _begin_turn(state: State, rng: Rng) -> Step[State]:
    dice = tuple(sorted(rng.stream(f"dice:{state.turns_played + 1}").dice(DICE)))
    left = (state.start + 1) % len(state.seats)
    event = {"type": "threw", "seat": state.start, "dice": list(dice)}
    return Step(replace(state, phase="bidding", to_move=left, dice=dice), (event,))


def _refill(state: State, buyer: int, rng: Rng) -> Step[State]:
    """The middle first, then the hands from the buyer on, as far as the cards go."""
    events: list[Event] = []
    wanted = MIDDLE_SIZE + HAND_SIZE * len(state.seats) - len(state.middle)
    if len(state.pile) < wanted - sum(map(len, state.hands)) and state.discards:
        fresh = rng.stream(f"reshuffle:{state.turns_played}").shuffled(state.discards)
        state = replace(state, pile=(*state.pile, *fresh), discards=())
        events.append({"type": "reshuffled"})
    pile, hands = state.pile, state.hands
    opened = pile[: MIDDLE_SIZE - len(state.middle)]
    pile = pile[len(opened) :]
    if opened:
        events.append({"type": "refilled", "cards": list(opened)})
    for seat in (*state.seats[buyer:], *state.seats[:buyer]):
        if drawn := pile[: HAND_SIZE - len(hands[seat])]:
            pile = pile[len(drawn) :]
            hands = changed(hands, seat, tuple(sorted(hands[seat] + drawn)))
            events.append({"type": "drew", "seat": seat, "count": len(drawn)})
    return Step(replace(state, pile=pile, middle=state.middle + opened, hands=hands), tuple(events))


def _end(state: State) -> Step[State]:
    scores = [state.score(seat) for seat in state.seats]
    places = places_by([(scores[seat], state.highest_card(seat)) for seat in state.seats])
    winners = [seat for seat in state.seats if places[seat] == 1]
    event = {"type": "game_over", "scores": scores, "winners": winners}
    return Step(replace(state, phase="over"), (event,))
