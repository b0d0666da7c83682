"""Names for pins: a title where there is one, and else what sets each apart from the others."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from deckgui.core.cards import Card
from deckgui.core.deck import Deck
from deckgui.core.words import counted
from deckgui.odds.expressions.phrases import cards_named
from deckgui.odds.pins.facts import Fact, PinFacts, Topic
from deckgui.odds.pins.pin import Pin
from deckgui.odds.pins.sweep_choices import cards_read, tags_read
from deckgui.odds.pins.sweeps import CountSweep, tagged

# Decks that differ in more cards than this go by their names.
_MOST_CARDS_TOLD = 4
_HALF = Fraction(1, 2)
_CARD = re.compile(r"\w+[♠♥♦♣]")
_BEFORE_A_CARD = re.compile(rf"\b(?:holding|with) (?={_CARD.pattern})")


def _copies_of(card: Card, deck: Deck) -> str:
    return f"{deck.counts.get(card, 0):,} × {card.name}"


def _count_sweeps(pin: Pin) -> list[CountSweep]:
    return [sweep for sweep in pin.sweeps if isinstance(sweep, CountSweep)]


def _counts_read(pin: Pin, decks: Sequence[Deck], changed: Sequence[Card]) -> str:
    """Return the counts that a pin reads and does not vary, where the decks differ in them."""
    deck = pin.request.deck
    varied = {card for sweep in _count_sweeps(pin) for card in (sweep.card, *sweep.fillers)}
    peers = [each for each in decks if each.families == deck.families]
    told = [
        tagged(tag, len(deck.tags[tag]))
        for tag in tags_read(pin.request)
        if varied.isdisjoint(deck.cards[place] for place in deck.tags[tag])
        and len({len(peer.tags.get(tag, ())) for peer in peers}) > 1
    ]
    if steady := [card for card in changed if card not in varied]:
        read = cards_read(pin.request, steady)
        told += [_copies_of(card, deck) for card in read if _copies_differ(card, peers)]
    if told and len(set(map(len, peers))) > 1:
        told.append(f"deck of {len(deck):,}")
    return _joined(told)


def _copies_differ(card: Card, decks: Sequence[Deck]) -> bool:
    return len({deck.counts.get(card, 0) for deck in decks}) > 1


def _deck_facts(pins: Sequence[Pin]) -> list[Fact]:
    """Return a fact for each pin that sets its deck apart from the others."""
    decks = [pin.request.deck for pin in pins]
    if all(deck == decks[0] for deck in decks):
        return [Fact(Topic.DECK, "")] * len(pins)
    cards = {card: None for deck in decks for card in deck.counts}
    changed = [card for card in cards if _copies_differ(card, decks)]
    changed = changed if len(changed) <= _MOST_CARDS_TOLD else []
    counts = [_counts_read(pin, decks, changed) for pin in pins]
    columns = (
        counts,
        *([_copies_of(card, deck) for deck in decks] for card in changed),
        [deck.name for deck in decks],
        [f"deck of {len(deck):,}" for deck in decks],
    )
    return [
        Fact(Topic.DECK, words, is_always_told=bool(read))
        for words, read in zip(_told_apart(columns, len(pins)), counts, strict=True)
    ]


def _filler(pin: Pin) -> str:
    return _joined(
        f"{sweep.card.name} in place of {cards_named(sweep.fillers) or 'nothing'}"
        for sweep in _count_sweeps(pin)
    )


def _told_apart(columns: Iterable[Sequence[str]], count: int) -> list[str]:
    """Return a label for each pin, from columns of a text for each.

    A column is used only for the pins that were alike until then, and that it tells apart.
    """
    parts: list[list[str]] = [[] for _ in range(count)]
    for texts in columns:
        alike = [
            {text for text, its in zip(texts, parts, strict=True) if its == own} for own in parts
        ]
        for own, text, theirs in zip(parts, texts, alike, strict=True):
            own += [text] * (len(theirs) > 1)
    return list(map(_joined, parts))


def _joined(parts: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(filter(None, parts)))


def _peers(fact: Fact, own: PinFacts, everyone: Sequence[PinFacts]) -> Sequence[PinFacts]:
    """Return the pins to compare a fact with. A game's piles are compared only within it."""
    same_game = [each for each in everyone if each.game is own.game]
    is_of_the_game = fact.topic is Topic.RULE or (fact.topic is Topic.KNOWN and len(same_game) > 1)
    return same_game if own.game and is_of_the_game else everyone


def _commonness(fact: Fact, own: PinFacts, everyone: Sequence[PinFacts]) -> Fraction:
    """Return the share of the pins that a fact is true of, among those that it could be."""
    theirs = [peer.facts.get(fact.key) for peer in _peers(fact, own, everyone)]
    compared = [each for each in theirs if (each.words if each else not fact.is_default)]
    alike = [each for each in compared if each and each.agrees_with(fact)]
    return Fraction(len(alike), len(compared))


def _facts_to_tell(own: PinFacts, everyone: Sequence[PinFacts]) -> list[Fact]:
    """Return the facts for a pin's label. What most pins share is told only for want of more."""
    shares = {fact: _commonness(fact, own, everyone) for fact in own.facts.values() if fact.words}
    differing = [fact for fact, share in shares.items() if share < 1]
    unusual = [f for f in differing if (shares[f] < _HALF if f.is_default else shares[f] <= _HALF)]
    present = [f for f in differing if not f.is_default and f.topic is not Topic.QUESTION]
    chosen = unusual or present or differing
    told = [fact for fact in differing if fact in chosen or fact.is_always_told]
    if own.asks_of_its_game and any(fact.topic is Topic.QUESTION for fact in told):
        return [fact for fact in told if fact.topic is not Topic.GAME]
    return told


def _differences(pins: Sequence[Pin]) -> list[str]:
    """Return what sets each of these pins apart from the others."""
    decks = _deck_facts(pins)
    everyone = [PinFacts(pin, deck) for pin, deck in zip(pins, decks, strict=True)]
    telling = [_facts_to_tell(own, everyone) for own in everyone]
    found = [
        _joined([" by ".join(each.words for each in pin.sweeps), *(fact.words for fact in facts)])
        or own.question
        for pin, own, facts in zip(pins, everyone, telling, strict=True)
    ]
    last_resorts = (
        found,
        [_joined(fact.in_full for fact in facts) for facts in telling],
        list(map(_filler, pins)),
        [f"seed {pin.request.seed}" for pin in pins],
        [counted(pin.request.deals, "deal") for pin in pins],
    )
    told = _told_apart(last_resorts, len(pins))
    return told if len(set(found)) > 1 else list(map(_joined, zip(found, told, strict=True)))


def labels(pins: Sequence[Pin]) -> list[str]:
    """Return a label for each pin. No two are the same."""
    found = [""] * len(pins)
    axes = [tuple(sweep.axis for sweep in pin.sweeps) for pin in pins]
    for axis in set(axes):
        places = [at for at, each in enumerate(axes) if each == axis]
        for at, text in zip(places, _differences([pins[at] for at in places]), strict=True):
            found[at] = pins[at].title or text
    return [f"{text} ({at})" if found.count(text) > 1 else text for at, text in enumerate(found, 1)]


def shorter_forms(label: str) -> Iterator[str]:
    """Yield ever shorter forms of a label that names playing cards, each with all the cards."""
    if not _CARD.search(label):
        return
    parts = _BEFORE_A_CARD.sub("", label).split(", ")
    yield ", ".join(parts)
    while not _CARD.search(parts[0]):
        del parts[0]
        yield f"… {', '.join(parts)}"
    yield "… " + " / ".join(filter(None, (" ".join(_CARD.findall(part)) for part in parts)))
