"""The classroom program in C, and slips to make in its text. Only the study compiles them.

Each slip has a pattern, model-labelled, that a true account of it must match.
"""

import subprocess
from pathlib import Path

PROGRAM = r"""
#include <stdio.h>
#include <stdlib.h>
struct { int before, cards[60]; } memory;
#define deck memory.cards
unsigned seed;
unsigned long state = 1;
int windows_rand(void) { state = state * 214013 + 2531011; return state >> 16 & 32767; }
int apple_rand(void) { return state = state * 16807 % 2147483647; }
void show(int card) { SHOW }
void by_value(int a, int b) { int t = a; a = b; b = t; }
void print(void) { PRINT }
void shuffle(void) { int i, j, t; for (LOOP) { INSIDE j = PICK; SWAP } }
int main(void) {
    int n = 0, s, f; char c;
    NEST { deck[n++] = CARD; }
    printf("Shuffle: [n | u <seed>]: ");
    if (scanf(" %c %u", &c, &seed) != 2) return 1;
    SEEDING
    RUN
    return 0;
}
"""
RIGHT = {
    "SHOW": r'printf("%d\n", card);',
    "PRINT": "for (int i = 0; i < 52; i++) show(deck[i]);",
    "LOOP": "i = 0; i < 52; i++",
    "INSIDE": "",
    "PICK": "rand() % 52",
    "SWAP": "t = deck[i]; deck[i] = deck[j]; deck[j] = t;",
    "NEST": "for (SUITS) for (FACES)",
    "SUITS": "s = 1; s <= 4; s++",
    "FACES": "f = 2; f <= 14; f++",
    "CARD": "f + 100 * s",
    "SEEDING": "srand(seed);",
    "RUN": "shuffle(); print();",
    "LIBRARY": "",
}
_NAMES = (
    'char *F[] = {"0","1","2","3","4","5","6","7","8","9","10","J","Q","K","A","?"};'
    'char *S[] = {"?","♣","♦","♥","♠","?"};'
    'char *W[] = {"?","Clubs","Diamonds","Hearts","Spades","?"};'
)
SHOWS = {
    "codes": RIGHT["SHOW"],
    "symbols": _NAMES + r'printf("%2s%s\n", F[card % 100], S[card / 100]);',
    "one line": r'printf("%d ", card);',
    "counted": r'static int k; printf("Card %d: %d\n", ++k, card);',
    "words": _NAMES + r'printf("%s of %s\n", F[card % 100], W[card / 100]);',
}


def _system(name):
    return f"#define rand {name}_rand\n#define srand(s) (state = (s))\n"


# fmt: off
SLIPS = {
    "from 1": ("starts at i = 1", {"LOOP": "i = 1; i < 52; i++"}),
    "to 50": ("stops at i = 50", {"LOOP": "i = 0; i < 51; i++"}),
    "to 52": ("stops at i = 52", {"LOOP": "i = 0; i <= 52; i++"}),
    "1 to 52": ("i = 1.*i = 52", {"LOOP": "i = 1; i <= 52; i++"}),
    "half": ("stops at i = 25", {"LOOP": "i = 0; i < 52 / 2; i++"}),
    "down": ("backwards|down to", {"LOOP": "i = 51; i >= 0; i--"}),
    "down to 1": ("backwards|down to", {"LOOP": "i = 51; i > 0; i--"}),
    "knuth": ("Fisher", {"LOOP": "i = 51; i > 0; i--", "PICK": "rand() % (i + 1)"}),
    "sattolo": ("Sattolo", {"LOOP": "i = 51; i > 0; i--", "PICK": "rand() % i"}),
    "mod 51": (r"= rand\(\) % 51", {"PICK": "rand() % 51"}),
    "mod 53": ("% 53", {"PICK": "rand() % 53"}),
    "plus 1": (r"1 \+ rand\(\) % 52", {"PICK": "rand() % 52 + 1"}),
    "51 plus 1": (r"1 \+ rand\(\) % 51", {"PICK": "rand() % 51 + 1"}),
    "rest": (r"i \+ rand", {"PICK": "i + rand() % (52 - i)"}),
    "rest, no i": (r"= rand\(\) % \(52 - i", {"PICK": "rand() % (52 - i)"}),
    "so far": (r"% \(i \+ 1", {"PICK": "rand() % (i + 1)"}),
    "scaled": ("RAND_MAX", {"PICK": "(int) (52.0 * rand() / (RAND_MAX + 1.0))"}),
    "no srand": ("never called", {"SEEDING": ""}),
    "srand 0": ("0 or 1", {"SEEDING": "srand(0);"}),
    "srand 42": ("with 42", {"SEEDING": "srand(42);"}),
    "srand 1234": ("with 1234", {"SEEDING": "srand(1234);"}),
    "srand c": ("with 117", {"SEEDING": "srand(c);"}),
    "warm up": ("before the shuffle, and", {"SEEDING": "srand(seed); rand();"}),
    "reseed": ("inside the loop", {"INSIDE": "srand(seed);"}),
    "reseed + i": (r"seed \+ i", {"INSIDE": "srand(seed + i);"}),
    "spare rand": ("twice at each step", {"INSIDE": "rand();"}),
    "two places": ("Both places", {"SWAP": "t = rand() % 52; int u = deck[t]; deck[t] = deck[j]; "
                                           "deck[j] = u;"}),
    "no temporary": ("no temporary", {"SWAP": "deck[i] = deck[j]; deck[j] = deck[i];"}),
    "late temporary": ("temporary", {"SWAP": "t = deck[j]; deck[j] = deck[i]; deck[i] = deck[j];"}),
    "xor": ("XOR", {"SWAP": "deck[i] ^= deck[j]; deck[j] ^= deck[i]; deck[i] ^= deck[j];"}),
    "by value": ("never shuffled", {"SWAP": "by_value(deck[i], deck[j]);"}),
    "two rands": ("twice in the swap",
                  {"SWAP": "t = deck[i]; deck[i] = deck[j]; deck[PICK] = t;"}),
    "by rank": ("rank by rank", {"NEST": "for (FACES) for (SUITS)"}),
    "faces 1": ("1 to 13", {"FACES": "f = 1; f <= 13; f++"}),
    "faces 0": ("0 to 12", {"FACES": "f = 0; f < 13; f++"}),
    "faces down": ("ace down", {"FACES": "f = 14; f >= 2; f--"}),
    "no aces": ("no aces", {"FACES": "f = 2; f < 14; f++"}),
    "ace low": ("ace is low", {"FACES": "f = 1; f <= 13; f++", "CARD": "(f > 1 ? f : 14) + 100*s"}),
    "suits 0": ("0 to 3", {"SUITS": "s = 0; s < 4; s++"}),
    "suits down": ("order spades, hearts", {"SUITS": "s = 4; s >= 1; s--"}),
    "suits mixed": ("suits are in the order", {"CARD": 'f + 100 * ("03214"[s] - 48)'}),
    "never": ("never shuffled", {"RUN": "print(); shuffle();"}),
    "twice": ("shuffled twice", {"RUN": "shuffle(); shuffle(); print();"}),
    "seven": ("7 times", {"RUN": "for (n = 0; n < 7; n++) shuffle(); print();"}),
    "before too": ("before the shuffle", {"RUN": "print(); shuffle(); print();"}),
    "reversed": ("in reverse", {"PRINT": "for (int i = 51; i >= 0; i--) show(deck[i]);"}),
    "short": ("last card is not", {"PRINT": "for (int i = 0; i < 51; i++) show(deck[i]);"}),
    "no first": ("first card is not", {"PRINT": "for (int i = 1; i < 52; i++) show(deck[i]);"}),
    "windows": ("Windows rand", {"LIBRARY": _system("windows")}),
    "apple": ("macOS rand", {"LIBRARY": _system("apple")}),
}
# The search does not hold these, and must not put another name to them.
# With no notation asked for, these alone leave an output right.
HARMLESS = {"before too"}
STRANGE = {
    "clock": ("clock", {"SEEDING": "srand(1798212770);"}),
    "shifted": ("shifted", {"PICK": "(rand() >> 4) % 52"}),
    "two dice": ("two dice", {"PICK": "rand() % 4 * 13, j += rand() % 13"}),
    "neighbour": ("neighbour", {"SWAP": "t = deck[j]; deck[j] = deck[(j + 1) % 52]; "
                                        "deck[(j + 1) % 52] = t;"}),
    "thirds": ("thirds", {"LOOP": "i = 0; i < 52; i += 3"}),
}
# fmt: on


def source(slips, show="codes"):
    parts = RIGHT | {"SHOW": SHOWS[show]}
    for slip in slips:
        parts |= (SLIPS | STRANGE)[slip][1]
    text = PROGRAM.replace("void show", "LIBRARY\nvoid show")
    for _ in range(2):  # A part may name another.
        for name, part in parts.items():
            text = text.replace(name, part)
    return text


def output(slips, show, seed, folder):
    """What the compiled program prints; None if it crashes."""
    program = Path(folder, "student")
    compiler = ["gcc", "-w", "-x", "c", "-o", program, "-"]
    subprocess.run(compiler, input=source(slips, show).encode(), check=True)
    ran = subprocess.run([program], input=f"u {seed}\n".encode(), capture_output=True, timeout=5)
    return None if ran.returncode else ran.stdout.decode(errors="replace")
