"""Which method gives this order from this seed and, if none does, which mistake?"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from deckgui.core.jobs import Job
from deckgui.core.notation import NOTATIONS
from deckgui.core.statistics import poisson_tail
from deckgui.core.table import Shuffle
from deckgui.core.words import quoted
from deckgui.files.logs.log import Corrections, ShuffleLog
from deckgui.files.logs.reading import read_log
from deckgui.marking.decks import NEW_DECK, card_text, wrong_builds
from deckgui.marking.marks import first_difference
from deckgui.marking.reading import card_in
from deckgui.marking.search import MOST_CARDS, Search
from deckgui.marking.shuffling import takes_seed
from deckgui.shuffles.methods import CLASSROOM_METHOD, METHODS
from deckgui.shuffles.seeded import read_seed, shuffled_order

# A smaller deck, shuffled, could by chance look laid out by loops, or fit one of the mistakes.
_FEWEST_TO_SEE_LOOPS = 24
_FEWEST_TO_NAME_MISTAKES = 16
_MOST_PASSES_SEARCHED = 10
# The nearest of all the methods is worth naming only if chance would seldom come as near.
_CHANCE_LEVEL = 0.01


@dataclass(frozen=True)
class Identification:
    """With no match, `nearest` is the method that was meant, or that agrees at the most places.

    `first_difference` counts from 1.
    """

    matches: tuple[str, ...]
    nearest: str | None
    first_difference: int | None
    explanation: str


def _is_arranged(places: Sequence[int]) -> bool:
    """Laid out by two nested loops: every block takes the same steps, forwards or backwards."""
    size = len(places)
    for length in range(3, size // 2 + 1) if size >= _FEWEST_TO_SEE_LOOPS else ():
        if size % length == 0:
            blocks = [places[start : start + length] for start in range(0, size, length)]
            steps = [[place - min(block) for place in block] for block in blocks]
            if all(steps[0] in (each, each[::-1]) for each in steps):
                return True
    return False


def _mixes(method: str, size: int) -> bool:
    """A method that hardly does is near to any tidy order, whatever made that."""
    return len(METHODS[method].move.bounds(size)) >= size // 2


def _numbered(order: Sequence[str], new_deck: Sequence[str]) -> tuple[list[int], list[int]]:
    """Both as numbers. Playing cards get those under which the ways to misbuild them are known."""
    numbers = {name: card_in(name) or 0 for name in (*order, *new_deck)}
    if [numbers[name] for name in new_deck] != list(NEW_DECK):
        numbers = {name: new_deck.index(name) for name in numbers}
    return [numbers[name] for name in order], [numbers[name] for name in new_deck]


def _chance_of(order: Sequence[str], new_deck: Sequence[str]) -> float:
    """That a fair shuffle starts with these cards."""
    left = Counter(new_deck)
    chance = 1.0
    for dealt, name in enumerate(order):
        chance *= left[name] / (len(new_deck) - dealt)
        left[name] -= 1
    return chance


def _match_words(
    matches: Sequence[str], seed: str, order: Sequence[str], new_deck: Sequence[str]
) -> str:
    first, *others = matches
    places = f"All {len(order):,} places match" if len(order) > 1 else "The one place matches"
    what = "the new deck" if first == "none" else f"{first} with seed {quoted(seed)}"
    words = [f"{places} {what}."]
    if len(METHODS) * _chance_of(order, new_deck) > _CHANCE_LEVEL:
        words.append("So few cards could match by chance; give more to be sure.")
    if first != "none":
        words.append(METHODS[first].about)
    if others:
        words.append(f"The same order comes from {', '.join(others)}.")
    return " ".join(words)


def identify_order(
    order: Sequence[str], new_deck: Sequence[str], seed: str | int, passes: int = 1
) -> Job[Identification]:
    """Cards are compared by their text, so copies are alike. `order` may be only the top."""
    seed = read_seed(seed)
    shuffles: dict[str, list[int]] = {}
    for name in METHODS:
        if takes_seed(name, seed):
            shuffles[name] = yield from shuffled_order(len(new_deck), Shuffle(name, seed, passes))
    attempts = {
        name: [new_deck[place] for place in places[: len(order)]]
        for name, places in shuffles.items()
    }
    if matches := tuple(name for name, cards in attempts.items() if cards == list(order)):
        return Identification(matches, None, None, _match_words(matches, seed, order, new_deck))

    agreeing = {name: sum(map(str.__eq__, cards, order)) for name, cards in attempts.items()}
    nearest = max(agreeing, key=agreeing.__getitem__)
    chance = len(attempts) * poisson_tail(agreeing[nearest], len(order) / len(set(new_deck)))
    is_near = chance <= _CHANCE_LEVEL
    starts = _other_starts(shuffles, order, new_deck)
    usual = CLASSROOM_METHOD if CLASSROOM_METHOD in attempts else "fair"
    suspects = [*starts, nearest if is_near and _mixes(nearest, len(new_deck)) else usual]
    account = "" if is_near else " That is no closer than chance: check the seed and the new deck."
    for name in dict.fromkeys(suspects):
        cause = yield from _cause(order, new_deck, Shuffle(name, seed, passes))
        if start := starts.get(name):
            runs = f"{', '.join(start[:3])} … {start[-1]}"
            account = (
                f" But {name} does give it if the new deck runs {runs}. {cause or ''}".rstrip()
            )
        elif cause:
            account = f" {cause}"
        else:
            continue
        nearest = name
        break
    place = first_difference(attempts[nearest], order) or 1
    text = (
        f"No method gives this order from seed {quoted(seed)}. The nearest is {nearest}, which "
        f"agrees at {agreeing[nearest]:,} of {len(order):,} places and first differs at place "
        f"{place}: expected {quoted(attempts[nearest][place - 1])}, found "
        f"{quoted(order[place - 1])}.{account}"
    )
    return Identification((), nearest, place, text)


def _cause(order: Sequence[str], new_deck: Sequence[str], shuffle: Shuffle) -> Job[str | None]:
    is_whole = _FEWEST_TO_NAME_MISTAKES <= len(order) == len(new_deck) <= MOST_CARDS
    if not is_whole or shuffle.passes > _MOST_PASSES_SEARCHED:
        return None
    cards, deck = _numbered(order, new_deck)
    return (yield from Search(shuffle, bytes(deck)).cause(bytes(cards)))


def _other_starts(
    shuffles: dict[str, list[int]], order: Sequence[str], new_deck: Sequence[str]
) -> dict[str, list[str]]:
    """The methods that give the order from a deck laid out another way, and that deck."""
    if len(order) < len(new_deck):
        return {}
    if set(order) <= set(new_deck):
        number = {name: place for place, name in enumerate(new_deck)}
    else:
        number = {name: card_in(name) or 0 for name in order}
    starts = {
        name: [card for _, card in sorted(zip(places, order, strict=True))]
        for name, places in shuffles.items()
        if _mixes(name, len(places))
    }
    return {name: s for name, s in starts.items() if _is_arranged([number[card] for card in s])}


def _deck_meant(log: ShuffleLog) -> Sequence[str]:
    """Codes 101 to 413 are a standard deck gone wrong, unless another deck was named."""
    names = log.deals.names
    is_own_deck = log.is_deck_named or (log.deals.is_start_known and not names[0].isdigit())
    if is_own_deck or len(names) != len(NEW_DECK):
        return names
    cards = {card_in(name): name for name in names}
    is_numbered = names[0].upper().removeprefix("CARD ").startswith(("S1R", "RAN"))
    if is_numbered or cards.keys() == set(NEW_DECK):
        return names
    if not any(cards.keys() == set(build.cards) for build in wrong_builds()):
        return names
    shared = next(byte for byte in NEW_DECK if byte in cards)

    def written(byte: int, notation: str) -> str:
        return card_text(byte, notation).strip()

    notation = next(
        (each for each in NOTATIONS if written(shared, each) == cards[shared]), "symbol"
    )
    return [cards.get(byte) or written(byte, notation) for byte in NEW_DECK]


def identify_read_log(log: ShuffleLog, seed: int | str, passes: int = 1) -> Job[Identification]:
    new_deck = _deck_meant(log)
    found = yield from identify_order(log.first_order, new_deck, seed, passes)
    notes = [found.explanation]
    if set(new_deck) != set(log.deals.names):
        notes.append("Its cards are not the standard deck's, which is what it is compared with.")
    if log.deals.count > 1:
        notes.append(f"Only the first of the {log.deals.count:,} orders was compared.")
    return replace(found, explanation=" ".join(notes))


def identify_log_source(
    source: Path | str, seed: int | str, passes: int = 1
) -> Job[Identification]:
    log = yield from read_log(source, Corrections())
    return (yield from identify_read_log(log, seed, passes))
