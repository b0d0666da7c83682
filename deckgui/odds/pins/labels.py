"""Names for pins: a title where there is one, and else what sets each apart from the others."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial

from deckgui.core.cards import Card
from deckgui.core.words import counted
from deckgui.odds.expressions.phrases import cards_named
from deckgui.odds.pins.facts import Fact, Facts, Topic
from deckgui.odds.pins.pin import Pin
from deckgui.odds.pins.sweep_choices import cards_read, tags_read
from deckgui.odds.pins.sweeps import CountSweep, tagged

Aspect = Callable[[Pin], str]
# Decks that differ in more cards than this go by their names.
_MOST_CARDS_TOLD = 4
_HALF = Fraction(1, 2)
_CARD = re.compile(r"\w+[♠♥♦♣]")
_BEFORE_A_CARD = re.compile(rf"\b(?:holding|with) (?={_CARD.pattern})")


def _with_tag(tag: str, pin: Pin) -> str:
    return tagged(tag, len(pin.request.deck.tags.get(tag, ())))


def _copies_of(card: Card, pin: Pin) -> str:
    return f"{pin.request.deck.counts.get(card, 0):,} × {card.name}"


def _size(pin: Pin) -> str:
    return f"deck of {len(pin.request.deck):,}"


def _counts_read(pin: Pin, pins: Sequence[Pin], changed: Sequence[Card]) -> str:
    """All that its question and rules read and that differ, but for those that it varies."""
    deck = pin.request.deck
    sweep = pin.sweep
    varied = {sweep.card, *sweep.fillers} if isinstance(sweep, CountSweep) else set()
    aspects: list[Aspect] = [
        partial(_with_tag, tag)
        for tag in tags_read(pin.request)
        if varied.isdisjoint(deck.cards[place] for place in deck.tags[tag])
    ]
    if steady := [card for card in changed if card not in varied]:
        aspects += [partial(_copies_of, card) for card in cards_read(pin.request, steady)]
    peers = [each for each in pins if each.request.deck.families == deck.families]

    def differs(aspect: Aspect) -> bool:
        return len(set(map(aspect, peers))) > 1

    told = list(filter(differs, aspects))
    if told and differs(_size):
        told.append(_size)
    return _joined(aspect(pin) for aspect in told)


def _deck_facts(pins: Sequence[Pin]) -> list[Fact]:
    decks = [pin.request.deck for pin in pins]
    if all(deck == decks[0] for deck in decks):
        return [Fact(Topic.DECK, "")] * len(pins)
    cards = {card: None for deck in decks for card in deck.counts}
    changed = [card for card in cards if len({deck.counts.get(card) for deck in decks}) > 1]
    changed = changed if len(changed) <= _MOST_CARDS_TOLD else []
    counts = [_counts_read(pin, pins, changed) for pin in pins]
    columns = (
        counts,
        *([_copies_of(card, pin) for pin in pins] for card in changed),
        [deck.name for deck in decks],
        list(map(_size, pins)),
    )
    return [
        Fact(Topic.DECK, words, is_always_told=bool(read))
        for words, read in zip(_told_apart(columns, len(pins)), counts, strict=True)
    ]


def _filler(pin: Pin) -> str:
    if not isinstance(pin.sweep, CountSweep):
        return ""
    return f"{pin.sweep.card.name} in place of {cards_named(pin.sweep.fillers) or 'nothing'}"


def _told_apart(columns: Iterable[Sequence[str]], count: int) -> list[str]:
    """A column has a text for each pin, which is named only for those that were alike till then."""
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


def _peers(fact: Fact, own: Facts, everyone: Sequence[Facts]) -> Sequence[Facts]:
    """A game's name stands for its piles, so those are set only against that game's."""
    same_game = [each for each in everyone if each.game is own.game]
    is_of_the_game = fact.topic is Topic.RULE or (fact.topic is Topic.KNOWN and len(same_game) > 1)
    return same_game if own.game and is_of_the_game else everyone


def _commonness(fact: Fact, own: Facts, everyone: Sequence[Facts]) -> Fraction:
    """The share of the pins that it is true of, among those that it could be true of."""
    theirs = [peer.facts.get(fact.key) for peer in _peers(fact, own, everyone)]
    compared = [each for each in theirs if (each.words if each else not fact.is_plain)]
    alike = [each for each in compared if each and each.agrees_with(fact)]
    return Fraction(len(alike), len(compared))


def _telling(own: Facts, everyone: Sequence[Facts]) -> list[Fact]:
    """What is true of most pins is said only by a pin that has nothing else to say."""
    shares = {fact: _commonness(fact, own, everyone) for fact in own.facts.values() if fact.words}
    differing = [fact for fact, share in shares.items() if share < 1]
    unusual = [f for f in differing if (shares[f] < _HALF if f.is_plain else shares[f] <= _HALF)]
    present = [f for f in differing if not f.is_plain and f.topic is not Topic.QUESTION]
    chosen = unusual or present or differing
    told = [fact for fact in differing if fact in chosen or fact.is_always_told]
    if own.asks_of_its_game and any(fact.topic is Topic.QUESTION for fact in told):
        return [fact for fact in told if fact.topic is not Topic.GAME]
    return told


def _differences(pins: Sequence[Pin]) -> list[str]:
    decks = _deck_facts(pins)
    everyone = [Facts(pin, deck) for pin, deck in zip(pins, decks, strict=True)]
    telling = [_telling(own, everyone) for own in everyone]
    found = [
        _joined([pin.sweep.words if pin.sweep else "", *(fact.words for fact in facts)])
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
    """No two are the same."""
    found = [""] * len(pins)
    axes = [pin.sweep.axis if pin.sweep else "" for pin in pins]
    for axis in set(axes):
        places = [at for at, each in enumerate(axes) if each == axis]
        for at, text in zip(places, _differences([pins[at] for at in places]), strict=True):
            found[at] = pins[at].title or text
    return [f"{text} ({at})" if found.count(text) > 1 else text for at, text in enumerate(found, 1)]


def shorter_forms(label: str) -> Iterator[str]:
    """For a label that names playing cards: ever fewer words, and still all of the cards."""
    if not _CARD.search(label):
        return
    parts = _BEFORE_A_CARD.sub("", label).split(", ")
    yield ", ".join(parts)
    while not _CARD.search(parts[0]):
        del parts[0]
        yield f"… {', '.join(parts)}"
    yield "… " + " / ".join(filter(None, (" ".join(_CARD.findall(part)) for part in parts)))
