"""How programs print their shuffles. Each printer takes the number of a run and its order."""

import json
import pprint
import textwrap

import numpy as np

from deckgui import load_deck, write_card
from deckgui.core.notation import NOTATIONS

DECK = load_deck().cards
RANKS = [*map(str, range(2, 11)), *"JQKA"]
RANK_WORDS = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace".split()  # noqa: SIM905
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]


def fields(card):
    suit, rank = divmod(card, 13)
    return {
        "r": RANKS[rank],
        "t": "23456789TJQKA"[rank],
        "rank": RANK_WORDS[rank],
        "RANK": RANK_WORDS[rank].upper(),
        "n": rank + 2,
        "s": SUITS[suit][0].lower(),
        "S": SUITS[suit][0],
        "suit": SUITS[suit],
        "SUIT": SUITS[suit].upper(),
        "sign": "♣♦♥♠"[suit],
        "k": suit,
        "points": min(rank + 2, 10),
        "card": card,
        "glyph": chr(0x1F0D0 - 16 * suit + [*range(2, 12), 13, 14, 1][rank]),
        "farbe": ["Kreuz", "Karo", "Herz", "Pik"][suit],
        "wert": [*RANKS[:9], "Bube", "Dame", "König", "Ass"][rank],
    }


def listed(form, between=", ", around="[{}]"):
    """`form` may use a card's fields, `run`, and `place` from 0 or `nth` from 1."""

    def printer(run, order):
        texts = (
            form.format(**fields(card), run=run, place=place, nth=place + 1)
            for place, card in enumerate(order)
        )
        return around.replace("{run}", str(run + 1)).replace("{}", between.join(texts))

    return printer


def down(form, around="{}"):
    return listed(form, "\n", around)


def across(form, around="{}"):
    return listed(form, " ", around)


def in_rows(form, width, between=" ", around="{}\n"):
    def printer(run, order):
        rows = [order[start : start + width] for start in range(0, len(order), width)]
        text = "\n".join(listed(form, between, "{}")(run, row) for row in rows)
        return around.replace("{run}", str(run + 1)).replace("{}", text)

    return printer


def numbers(order, between=" ", start=0):
    return between.join(str(card + start) for card in order)


def written(order, notation, between=" "):
    return between.join(write_card(DECK[card], notation) for card in order)


def objects(order):
    return [{"rank": fields(card)["r"], "suit": fields(card)["sign"]} for card in order]


def r_vector(form, width):
    return lambda run, order: "\n".join(
        f"{f'[{start + 1}]':>4} " + across(form)(run, order[start : start + width])
        for start in range(0, len(order), width)
    )


def header(text, printer):
    return lambda run, order: ("" if run else text + "\n") + printer(run, order)


NUMBERS = {
    "from 0": lambda n, order: numbers(order),
    "from 1": lambda n, order: numbers(order, ", ", 1),
    "sentence": lambda n, order: f"{numbers(order[:-1], ', ', 1)} and {order[-1] + 1}",
    "numpy, wrapped": lambda n, order: str(np.array(order)),
    "numpy repr": lambda n, order: repr(np.array(order, np.uint8)),
    "numpy scalars": lambda n, order: str(list(np.array(order))),
    "savetxt": lambda n, order: " ".join(f"{card:.18e}" for card in order),
    "R": r_vector("{card}", 25),
    "labelled": lambda n, order: f"Shuffle {n}: {numbers(order)}\n",
    "labelled with its seed": lambda n, order: f"Run {n} (seed {n * n + 7}): {numbers(order)}",
    "header": header(",".join(f"c{i}" for i in range(52)), listed("{card}", ",", "{}")),
    "seed column": lambda n, order: f"2019;{numbers(order, ';')}",
    "drawn seed column": lambda n, order: f"{7919 * (n + 3) ** 3 % 99991} {numbers(order)}",
    "time column": lambda n, order: f"{numbers(order, ',')},0.0{n * 37 % 91 + 3}",
    "label above": lambda n, order: f"Run {n}\n{numbers(order)}\n",
    "seed above": lambda n, order: f"Seed: 5\n{numbers(order)}",
    "size above": lambda n, order: f"Cards: 52\n{numbers(order)}",
    "a card a line": lambda n, order: numbers(order, "\n"),
    "runs with headers": lambda n, order: f"Run {n + 1}:\n" + numbers(order, "\n", 1) + "\n",
    "prompt": lambda n, order: "Enter a seed: 2019\n" + written(order, "code", "\n"),
    "prompt on the first card": lambda n, order: (
        "Enter 'n' or 'u' and a seed: " + written(order, "code", "\n")
    ),
    "seed first": header("2019", down("{card}")),
    "numbered lines": down("Card {place}: {card}"),
    "C array": down("deck[{place}] = {card}"),
    "place and card": down("{place}\t{card}"),
    "long table": header("run,place,card", down("{run},{place},{card}")),
    "Python dict": listed("{place}: {card}", around="{{}}"),
    "logger": across("{card}", "2024-03-01 12:00:07,113 INFO root: {}"),
    "Go log": across("{card}", "2024/03/01 12:00:07 [{}]"),
    "JSON lines": listed("{card}", around='{"run": {run}, "deck": [{}]}'),
    "dashes": listed("{card}", "-", "{}"),
    "arrows": listed("{card}", " -> ", "{}"),
    "Node columns": in_rows("{card:>2},", 12, around="[\n{}\n]"),
    "pairs": listed("({n}, {k})"),
    "Go structs of numbers": across("{{{k} {n}}}", "[{}]"),
    "fields of numbers": down("suit: {k} rank: {n}"),
    "indexed fields of numbers": down("Card {nth}: suit {k}, rank {n}"),
    "lists of two numbers": listed("[{k}, {n}]"),
    "bracketed places": down("[{place:>2}] {card}"),
    "enumerate": listed("({place}, {card})"),
    "a lettered label": across("{card}", "Deck A: {}"),
    "fields with short names": listed("{{'r': {n}, 's': {k}}}"),
    "place, rank and suit": down("{place} {n} {k}"),
    "dashed pairs": across("{n}-{k}"),
}
PLAYING_CARDS = {
    "Python strings": listed("'{r}{S}'"),
    "Python tuples": listed("('{r}', '{suit}')"),
    "Python tuples, suit first": listed("('{sign}', {n})"),
    "Python lists": listed("['{r}', '{s}']"),
    "namedtuple": listed("Card(rank='{r}', suit='{suit}')"),
    "dataclass of enums": listed("Card(rank=<Rank.{RANK}: {n}>, suit=<Suit.{SUIT}: {k}>)"),
    "repr in angles": listed("<Card {r}{sign}>"),
    "dicts with a value": listed("{{'suit': '{suit}', 'rank': '{r}', 'value': {points}}}"),
    "pprint": lambda n, order: pprint.pformat(objects(order)),
    "pprint, compact": lambda n, order: pprint.pformat(
        [f"{fields(card)['rank']} of {fields(card)['suit']}" for card in order], compact=True
    ),
    "pprint, narrow": lambda n, order: pprint.pformat(objects(order), width=20),
    "JSON with escapes": lambda n, order: json.dumps(objects(order)),
    "JSON, indented": lambda n, order: json.dumps(objects(order), indent=2),
    "JSON pairs, indented": lambda n, order: json.dumps(
        [list(card.values()) for card in objects(order)], indent=2
    ),
    "Java enums": listed("{RANK} of {SUIT}"),
    "Java constants": listed("{RANK}_OF_{SUIT}"),
    "Java toString": listed("Card{{suit='{suit}', rank='{r}'}}"),
    "Java record": listed("Card[rank={RANK}, suit={SUIT}]"),
    "Java in four columns": in_rows("{rank:>5} of {suit:<9}", 4),
    "camel case": across("{rank}Of{suit}"),
    "C in two columns": in_rows("{rank:>5} of {suit:<8}", 2, "\t"),
    "C in brackets": in_rows("[{r:>2}{sign}]", 13, ""),
    "C, ten as T": across("{t}{s}", "Shuffled deck: {}"),
    "C++ numbered": down("{nth}. {rank} of {suit}", "--- Shuffle #{run} ---\n{}"),
    "C++ with bars": listed("{r} {sign}", " | ", "| {} |"),
    "C# record": down("Card {{ Rank = {rank}, Suit = {suit} }}"),
    "C# tuples": listed("({suit}, {rank})", around="{}"),
    "Node objects": listed("  Card {{ suit: '{suit}', value: '{r}' }}", ",\n", "[\n{}\n]"),
    "objects that know their place": listed("{{pos: {place}, rank: '{rank}', suit: '{suit}'}}"),
    "Node table": down("│ {place:<3} │ '{sign}' │ {r:<3} │ false │", "┌───┬───┐\n{}\n└───┴───┘"),
    "R strings": r_vector('"{rank} of {suit}"', 4),
    "R data frame": down("{card:<3} {rank:>6} {suit:>9} {points:>5}", "    face  suit value\n{}"),
    "Go structs": across("{{{suit} {rank}}}", "[{}]"),
    "Go fields": across("{{Suit:{suit} Value:{r}}}", "[{}]"),
    "Go strings": across("{rank} of {suit}", "[{}]"),
    "Rust debug": listed("Card {{ rank: {rank}, suit: {suit} }}", around="Deck { cards: [{}] }"),
    "Rust, pretty": down(
        "    Card {{\n  rank: Pip(\n  {n},\n  ),\n  suit: {suit},\n    }},", "[\n{}\n]"
    ),
    "sentences": down("You drew the {rank} of {suit}."),
    "suit first, with spaces": across("{suit} {r}"),
    "rank, space, sign": across("{r} {sign}"),
    "number of suit": down("{n} of {suit}"),
    "run together": listed("{t}{s}", "", "{}"),
    "emoji": across("{r}{sign}\ufe0f"),
    "glyphs": across("{glyph}"),
    "glyphs, joined": listed("{glyph}", "", "Deal {run}: {}"),
    "German": listed("{farbe} {wert}", around="Gemischt: {}"),
    "table of rank and suit": header("run,rank,suit", down("{run},{r},{suit}")),
    "thirteen a row": in_rows("{r:>2}{sign}", 13, around="{}"),
    "four hands": lambda n, order: "\n".join(
        f"{seat}: {written(order[13 * at : 13 * at + 13], 'symbol')}"
        for at, seat in enumerate(("North", "East", "South", "West"))
    ),
    "with its top card": lambda n, order: (
        f"{written(order, 'symbol')}\nTop card: {written(order[:1], 'symbol')}"
    ),
    "with a sentence": across("{r}{S}", "The deck is as follows\n{}\nIt took 5s"),
    "wrapped text": lambda n, order: textwrap.fill(written(order, "letters", ", "), 70),
    "coloured": across("\x1b[31m{r}{sign}\x1b[0m"),
    **{
        f"{name} across": lambda n, order, name=name: written(order, name, ", ")
        for name in NOTATIONS
    },
    **{
        f"{name} down": lambda n, order, name=name: written(order, name, "\n") for name in NOTATIONS
    },
}
# One order is too little to tell these from something else.
NEED_SEVERAL = {
    "counter column": lambda n, order: f"{n},{numbers(order, ',')}",
    "small seed column": lambda n, order: f"42 {numbers(order)}",
    "counter above": lambda n, order: f"{n + 1}\n{numbers(order)}",
    "label with no colon": lambda n, order: f"Shuffle {n + 1} {numbers(order)}",
    "numbers for both, with only spaces": across("{n} {k}"),
    "a field a line": down("- rank: {r}\n  suit: {suit}"),
}
PRINTERS = NUMBERS | PLAYING_CARDS | NEED_SEVERAL

NAMES = ["Fog Bell", "Grey Wolf", "Hare", "Owl", "Red Deer", "Red Fox", "Sea Fog", "Second Wind"]
NAME_PRINTERS = {
    "Python": lambda n, names: str(names),
    "JSON lines": lambda n, names: json.dumps({"run": n, "order": names}),
    "Java": lambda n, names: f"[{', '.join(names)}]",
    "labelled": lambda n, names: f"Shuffle {n}: {', '.join(names)}",
    "sentence": lambda n, names: f"{', '.join(names[:-1])} and {names[-1]}",
    "counter column": lambda n, names: f"{n};{';'.join(names)}",
    "tabs": lambda n, names: "\t".join(names),
    "columns": lambda n, names: "".join(f"{name:14}" for name in names),
    "Go": lambda n, names: f"[{' '.join(names)}]",
    "down": lambda n, names: "\n".join(names),
    "down, under headings": lambda n, names: "\n".join([f"Game {n}", *names, ""]),
    "down, under one heading": lambda n, names: "\n".join(["Shuffled deck", *names]),
    "numbered": lambda n, names: "\n".join(f"{at}. {name}" for at, name in enumerate(names, 1)),
    "under a heading": lambda n, names: f"Voici le jeu\n{', '.join(names)}",
    "with a title": header("Woodland, version 2", lambda n, names: ", ".join(names)),
    "objects": lambda n, names: json.dumps([{"name": x, "cost": len(x)} for x in names]),
    "records": lambda n, names: "[" + ", ".join(f"Card[name={x}, cost=1]" for x in names) + "]",
}


def printed(printer, orders):
    return "\n".join(printer(run, order) for run, order in enumerate(orders)) + "\n"
