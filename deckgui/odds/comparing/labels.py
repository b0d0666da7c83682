"""Names for pins: a title where there is one, and else what sets each apart from the others."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from deckgui.core.cards import Card
from deckgui.core.errors import InputError
from deckgui.core.words import counted
from deckgui.odds.comparing.choices import tags_read
from deckgui.odds.comparing.sweeps import CountSweep, SizeSweep, tagged
from deckgui.odds.games import game_with
from deckgui.odds.language.presets import ready_questions
from deckgui.odds.language.rules import written_piles
from deckgui.odds.language.speech import cards_named
from deckgui.odds.pins import Pin
from deckgui.odds.question import Question
from deckgui.odds.request import Request
from deckgui.shuffles.again import name_passes

Aspect = Callable[[Pin], str]
# Decks that differ in more cards than this go by their names.
_MOST_CARDS_TOLD = 4


def question_words(request: Request) -> str:
    """As the list of questions has it, or else as it is read back."""
    game = game_with(request.piles)
    listed = {ready.question: ready.words for ready in ready_questions(request.deck)}
    listed |= {question: words for words, question in game.questions.items()} if game else {}
    if request.question in listed and not request.given.strip():
        return listed[request.question]
    try:
        return Question(request).reading.asked.removesuffix(".")
    except InputError:
        return request.question


def _with_tag(tag: str, pin: Pin) -> str:
    return tagged(tag, len(pin.request.deck.tags.get(tag, ())))


def _copies_of(card: Card, pin: Pin) -> str:
    return f"{pin.request.deck.counts.get(card, 0):,} × {card.name}"


def _deck_aspects(pins: Sequence[Pin]) -> Iterator[Aspect]:
    """The more telling come first."""
    decks = [pin.request.deck for pin in pins]
    if all(deck == decks[0] for deck in decks):
        return
    cards = {card: None for deck in decks for card in deck.counts}
    changed = [card for card in cards if len({deck.counts.get(card) for deck in decks}) > 1]
    for tag in dict.fromkeys(tag for pin in pins for tag in tags_read(pin.request)):
        is_swept = isinstance(pins[0].sweep, CountSweep) and pins[0].sweep.tag == tag
        if all(deck.tags for deck in decks) and not is_swept:
            yield partial(_with_tag, tag)
    for card in changed if len(changed) <= _MOST_CARDS_TOLD else ():
        yield partial(_copies_of, card)
    yield lambda pin: pin.request.deck.name
    yield lambda pin: f"deck of {len(pin.request.deck):,}"


def _pile_texts(pin: Pin) -> list[str]:
    """One for each pile. A size that is swept anyway is no difference."""
    request = pin.request
    with suppress(InputError):
        request = pin.sweep.at(request, 1) if isinstance(pin.sweep, SizeSweep) else request
        if not request.piles.strip():
            return [counted(request.cards, "card")]
        return [
            f"{counted(pile.size, 'card')} in {pile.name}"
            if pile.size and not (pile.copies or pile.known or pile.test or pile.replaces)
            else request.piles[slice(*pile.span)].strip()
            for pile in written_piles(request)
        ]
    return [request.piles]


def _known(pin: Pin, none: str) -> str:
    request = pin.request
    sides = (("holding", request.held), ("without", request.out))
    cards = request.deck.cards
    said = [f"{word} {cards_named([cards[at] for at in pile])}" for word, pile in sides if pile]
    return ", ".join(said) or none


def _shuffle(pin: Pin) -> str:
    return name_passes(pin.request.method, pin.request.passes)


def _filler(pin: Pin) -> str:
    if not isinstance(pin.sweep, CountSweep):
        return ""
    return f"{pin.sweep.card.name} for {cards_named(pin.sweep.fillers) or 'nothing'}"


def _told_apart(pins: Sequence[Pin], aspects: Iterable[Aspect]) -> list[str]:
    """An aspect is named only for the pins that were alike until then."""
    parts: list[list[str]] = [[] for _ in pins]
    for aspect in aspects:
        texts = list(map(aspect, pins))
        alike = [
            [text for text, its in zip(texts, parts, strict=True) if its == own] for own in parts
        ]
        for own, text, theirs in zip(parts, texts, alike, strict=True):
            own += [text] * (len(set(theirs)) > 1)
    return [_joined(own) for own in parts]


def _joined(parts: Iterable[str]) -> str:
    return ", ".join(filter(None, parts))


def _deals(pins: Sequence[Pin]) -> list[str]:
    """The games where they differ, and the piles that differ within a game."""
    games = [game_with(pin.request.piles) for pin in pins]
    piles = list(map(_pile_texts, pins))
    found = []
    for game, own in zip(games, piles, strict=True):
        alike = [set(texts) for its, texts in zip(games, piles, strict=True) if its == game]
        is_among_others = len(alike) < len(pins)
        shared = set() if is_among_others and not game else set.intersection(*alike)
        differing = "; ".join(text for text in own if text not in shared)
        found.append(_joined([game.title if game and is_among_others else "", differing]))
    return found


def _differences(pins: Sequence[Pin]) -> list[str]:
    """All that can move the answer is named, so that no gap is put down to the wrong cause."""
    requests = [pin.request for pin in pins]
    is_one_question = len({(request.question, request.given) for request in requests}) == 1
    columns = [
        [pin.sweep.words if pin.sweep else "" for pin in pins],
        ["" if is_one_question else question_words(request) for request in requests],
        _told_apart(pins, _deck_aspects(pins)),
        _deals(pins),
        _told_apart(pins, [partial(_known, none="no known cards" * is_one_question)]),
        _told_apart(pins, [_shuffle]),
    ]
    found = list(map(_joined, zip(*columns, strict=True)))
    last_resorts: tuple[Aspect, ...] = (
        lambda pin: found[pins.index(pin)],
        _filler,
        lambda pin: f"seed {pin.request.seed}",
        lambda pin: counted(pin.request.deals, "deal"),
    )
    told = _told_apart(pins, last_resorts)
    return told if len(set(found)) > 1 else list(map(_joined, zip(found, told, strict=True)))


def labels(pins: Sequence[Pin]) -> list[str]:
    """No two are the same."""
    found = [""] * len(pins)
    axes = [pin.sweep.axis if pin.sweep else "" for pin in pins]
    for axis in set(axes):
        places = [at for at, each in enumerate(axes) if each == axis]
        for at, text in zip(places, _differences([pins[at] for at in places]), strict=True):
            found[at] = pins[at].title or text or question_words(pins[at].request)
    return [f"{text} ({at})" if found.count(text) > 1 else text for at, text in enumerate(found, 1)]
