"""The commands that print cards: `deck`, `shuffle`, `deal` and `table`."""

from argparse import Namespace

from deckgui.cli.options import deck_of, name_drawn_seed
from deckgui.cli.output import as_json, written_cards
from deckgui.core.jobs import Job, Progress
from deckgui.core.notation import check_notation, describe_pile, write_cards
from deckgui.core.table import Shuffle, Table, write_hands
from deckgui.files.saved import document as saved
from deckgui.shuffles.seeded import plan_shuffle, seed_value
from deckgui.shuffles.shuffling import shuffled_table
from deckgui.shuffles.steps.trace import trace_shuffle


def _plan_shuffle(options: Namespace, notes: list[str]) -> tuple[Table, Shuffle]:
    table = Table.new(deck_of(options, notes))
    plan = plan_shuffle(options.method, options.seed, options.passes)
    name_drawn_seed(options, plan, notes)
    return table, plan


def deck(options: Namespace, notes: list[str]) -> Job[str]:
    yield Progress(0)
    new = deck_of(options, notes)
    if not options.json:
        return describe_pile(new.cards, options.notation)
    cards = [
        {"name": card.name, "count": count, "attributes": card.attributes}
        for card, count in new.counts.items()
    ]
    return as_json({"size": len(new), "low": new.low, "high": new.high, "cards": cards})


def shuffle(options: Namespace, notes: list[str]) -> Job[str]:
    new, plan = _plan_shuffle(options, notes)
    steps: list[str] = []
    if options.trace and plan.method != "none":
        names = [name.strip() for name in written_cards(new.deck, new.order, options)]
        trace = yield from trace_shuffle(len(names), plan)
        steps = yield from trace.written(names.__getitem__)
    table = yield from shuffled_table(new, plan)
    return "\n".join((*steps, *written_cards(table.deck, table.order, options)))


def deal(options: Namespace, notes: list[str]) -> Job[str]:
    table = yield from shuffled_table(*_plan_shuffle(options, notes))
    table = table.dealt(options.hands, options.cards, options.blocks)
    table = table.sorted() if options.sort else table
    if not options.json:
        return write_hands(table, options.notation)
    hands = [
        {
            "cards": written_cards(table.deck, pile, options),
            "suit_counts": hand.suit_counts,
            "total": hand.total,
        }
        for pile, hand in zip(table.hands, map(table.hand, range(options.hands)), strict=True)
    ]
    seed = table.shuffle and seed_value(table.shuffle.seed)
    return as_json(
        {"seed": seed, "hands": hands, "rest": written_cards(table.deck, table.rest, options)}
    )


def table(options: Namespace, notes: list[str]) -> Job[str]:
    yield Progress(0)
    document = saved.load(options.file)
    saved_table = document.table
    check_notation(saved_table.deck, options.notation)
    question = document.settings.question
    if options.json:
        return as_json(
            {
                "hands": [
                    written_cards(saved_table.deck, hand, options) for hand in saved_table.hands
                ],
                "rest": written_cards(saved_table.deck, saved_table.rest, options),
                "held": written_cards(saved_table.deck, saved_table.held, options),
                "out": written_cards(saved_table.deck, saved_table.out, options),
                "question": question,
                "seed": saved_table.shuffle and seed_value(saved_table.shuffle.seed),
            }
        )
    piles = document.settings.piles
    details = {
        "Held": write_cards(saved_table.cards(saved_table.held), options.notation),
        "Out": write_cards(saved_table.cards(saved_table.out), options.notation),
        "Piles": "" if piles.isdigit() else piles,  # A bare number is one hand.
        "Question": question,
        "Given": document.settings.given,
        "Seed": saved_table.shuffle and saved_table.shuffle.seed,
    }
    lines = (f"{name}: {text}" for name, text in details.items() if text)
    return "\n".join((write_hands(saved_table, options.notation), *lines))
