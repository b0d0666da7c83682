/* The rival: five-card totals on one thread. One xoshiro256++ word gives all five draws by
   multiplication, and the deck is never put back in order. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t s[4] = {0x9e3779b97f4a7c15, 0xbf58476d1ce4e5b9, 0x94d049bb133111eb, 1};

static inline uint64_t turn(uint64_t x, int k) { return x << k | x >> (64 - k); }

static inline uint64_t next(void) {
    uint64_t result = turn(s[0] + s[3], 23) + s[0], t = s[1] << 17;
    s[2] ^= s[0], s[3] ^= s[1], s[1] ^= s[2], s[0] ^= s[3], s[2] ^= t, s[3] = turn(s[3], 45);
    return result;
}

int main(int count, char **words) {
    static uint64_t totals[256];
    uint32_t deck[52];
    for (int i = 0; i < 52; i++) deck[i] = (i % 13 + 2) * (i / 13 + 1);
    for (long deals = atol(words[count - 1]); deals--;) {
        uint64_t word = next();
        uint32_t total = 0;
        for (int i = 0; i < 5; i++) {
            __uint128_t product = (__uint128_t)word * (52 - i);
            uint32_t j = i + (uint32_t)(product >> 64), card = deck[j];
            word = (uint64_t)product, deck[j] = deck[i], deck[i] = card, total += card;
        }
        totals[total]++;
    }
    printf("%lu\n", (unsigned long)totals[100]);
}
