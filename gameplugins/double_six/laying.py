"""The rules of one hand. A pass is never a choice, so it is made for the player."""

from gameplugins.contract import IllegalMove, Move, _
from gameplugins.double_six.deal import Deal, End, SeenTurn
from gameplugins.double_six.tiles import Tile, fitting, label

ENDS: tuple[End, End] = ("left", "right")


def choices(deal: Deal, seat: int) -> list[tuple[Tile, End | None]]:
    if seat != deal.to_move:
        return []
    ends = deal.ends
    if ends is None:
        return [(tile, None) for tile in deal.held[seat] if not deal.shown or tile in deal.shown]
    return [(tile, ENDS[i]) for tile in deal.held[seat] for i in (0, 1) if ends[i] in tile]


def as_move(tile: Tile, end: End | None) -> Move:
    return {"type": "lay", "tile": list(tile), "end": end}


def checked(deal: Deal, seat: int, move: object) -> tuple[Tile, End | None]:
    """The tile and the end of a legal move. Anything else raises `IllegalMove`."""
    if seat != deal.to_move:
        raise IllegalMove(_("The match is over.") if deal.to_move is None else _("Wait your turn."))
    tile, end = _read(move)
    if tile not in deal.held[seat]:
        raise IllegalMove(_("You don't have %(tile)s.") % {"tile": label(tile)})
    ends = deal.ends
    if ends is None:
        if deal.shown and tile not in deal.shown:
            [(due, _end)] = choices(deal, seat)
            message = (
                _("Open with the tile that you drew, %(tile)s.")
                if len(deal.shown) > 1
                else _("You must open with %(tile)s.")
            )
            raise IllegalMove(message % {"tile": label(due)})
        if end is not None:
            raise IllegalMove(_("There are no ends to choose from until the first tile is laid."))
    elif end is None:
        raise IllegalMove(_("Choose the left or the right end."))
    elif (number := ends[ENDS.index(end)]) not in tile:
        words = {"tile": label(tile), "n": number}
        raise IllegalMove(_("%(tile)s doesn't fit against a %(n)s.") % words)
    return tile, end


def _read(move: object) -> tuple[Tile, End | None]:
    if isinstance(move, dict) and move.get("type") == "pass":
        raise IllegalMove(_("You have a tile that fits, so you must lay one."))
    if not isinstance(move, dict) or move.keys() != {"type", "tile", "end"}:
        raise IllegalMove(_("A move has a type, a tile and an end, and nothing else."))
    if move["type"] != "lay":
        raise IllegalMove(_("The only move is to lay a tile."))
    halves = move["tile"]
    low, high = halves if isinstance(halves, list) and len(halves) == 2 else (None, None)
    # By exact type, since True and 1.0 both equal 1.
    if type(low) is not int or type(high) is not int or not 0 <= low <= high <= 6:
        raise IllegalMove(_("A tile is two numbers from 0 to 6, the lower one first."))
    if move["end"] not in (*ENDS, None):
        raise IllegalMove(_("Choose the left or the right end."))
    return (low, high), move["end"]


def lay(deal: Deal, seat: int, tile: Tile, end: End | None, *, ends_when_out: bool) -> Deal:
    """The hand after a legal move, and after the passes that it forces."""
    tiles = deal.held[seat]
    index = tiles.index(tile)
    left = tiles[:index] + tiles[index + 1 :]
    held = (*deal.held[:seat], left, *deal.held[seat + 1 :])
    chain = extended(deal.chain, tile, end)
    first_out = seat if not left and deal.first_out is None else deal.first_out
    to_move, passes = (None, []) if ends_when_out and not left else _next_turn(held, chain, seat)
    acts = (*deal.acts, SeenTurn(seat, deal.ends, tile, end), *passes)
    return Deal(
        deal.number, deal.starter, to_move, held, deal.stock, deal.shown, chain, acts, first_out
    )


def clockwise_after(seat: int, seats: int) -> list[int]:
    """Every seat, ending with this one."""
    return [*range(seat + 1, seats), *range(seat + 1)]


def extended(chain: tuple[Tile, ...], tile: Tile, end: End | None) -> tuple[Tile, ...]:
    turned = (tile[1], tile[0])
    if end is None:
        return (tile,)
    if end == "left":
        return (tile if tile[1] == chain[0][0] else turned, *chain)
    return (*chain, tile if tile[0] == chain[-1][1] else turned)


def _next_turn(
    held: tuple[tuple[Tile, ...], ...], chain: tuple[Tile, ...], mover: int
) -> tuple[int | None, list[SeenTurn]]:
    """The next seat that can lay, and the passes of those before it."""
    ends = (chain[0][0], chain[-1][1])
    passes: list[SeenTurn] = []
    for seat in clockwise_after(mover, len(held)):
        if fitting(held[seat], ends):
            return seat, passes
        if held[seat]:
            passes.append(SeenTurn(seat, ends))
    return None, []
