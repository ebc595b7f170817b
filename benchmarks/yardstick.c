/* Solves a hand of block dominoes with open tiles, for benchmarks/yardstick.py.
 *
 * A seat's tiles are 28 bits, in the order 0-0, 0-1 ... 6-6. Even seats play against odd ones.
 * A value is the odd side's pips less the even side's when the hand ends.
 */
#include <stdint.h>

enum { TILES = 28, BEYOND_ANY = 1000 };

static int weight[TILES];
static uint32_t showing[7];
static int seats, solved_from;
static uint32_t held[4];

static void set_out_tiles(void) {
    for (int low = 0, tile = 0; low < 7; low++)
        for (int high = low; high < 7; high++, tile++) {
            weight[tile] = low + high;
            showing[low] |= 1u << tile;
            showing[high] |= 1u << tile;
        }
}

static uint32_t heaviest(uint32_t tiles) {
    int best = __builtin_ctz(tiles);
    for (; tiles; tiles &= tiles - 1)
        if (weight[__builtin_ctz(tiles)] >= weight[best]) best = __builtin_ctz(tiles);
    return 1u << best;
}

/* Alpha-beta. `lead` is the value if the hand ended now. */
static int value(int seat, int left, int right, int in_hand, int lead, int alpha, int beta) {
    uint32_t fitting = showing[left] | showing[right];
    for (int passes = 0; !(held[seat] & fitting); seat = (seat + 1) % seats)
        if (++passes == seats) return lead;
    uint32_t tiles = held[seat] & fitting;
    int is_solved = in_hand <= solved_from, sign = seat % 2 ? -1 : 1, next = (seat + 1) % seats;
    if (!is_solved) tiles = heaviest(tiles);
    while (tiles) {
        int tile = 31 - __builtin_clz(tiles), ends[2] = {left, right};
        uint32_t bit = 1u << tile;
        tiles ^= bit;
        for (int end = 0; end < 2 - (left == right); end++) {
            if (!(showing[ends[end]] & bit)) continue;
            int found = lead + sign * weight[tile];
            held[seat] ^= bit;
            if (held[seat])
                found = value(next, weight[tile] - ends[end], ends[!end], in_hand - 1, found,
                              alpha, beta);
            held[seat] ^= bit;
            if (!is_solved) return found;
            if (sign > 0 && found > alpha) alpha = found;
            if (sign < 0 && found < beta) beta = found;
            if (alpha >= beta) return sign > 0 ? alpha : beta;
        }
    }
    return sign > 0 ? alpha : beta;
}

/* The sum of the values of `count` deals, in which `mover` has just laid a tile. Everyone lays
 * their heaviest tile until at most `exact_from` are in hand. */
int total(const uint32_t *deals, int count, int players, int mover, int left, int right,
          int exact_from) {
    if (!showing[0]) set_out_tiles();
    seats = players;
    solved_from = exact_from;
    int sum = 0;
    for (int deal = 0; deal < count; deal++) {
        int in_hand = 0, lead = 0;
        for (int seat = 0; seat < seats; seat++) {
            held[seat] = deals[deal * seats + seat];
            for (uint32_t rest = held[seat]; rest; rest &= rest - 1, in_hand++)
                lead += (seat % 2 ? 1 : -1) * weight[__builtin_ctz(rest)];
        }
        if (held[mover])
            lead = value((mover + 1) % seats, left, right, in_hand, lead, -BEYOND_ANY, BEYOND_ANY);
        sum += lead;
    }
    return sum;
}
