"""Which method gives this order from this seed and, if none does, which mistake?"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from deckgui.core.errors import InputError
from deckgui.core.jobs import Job
from deckgui.core.notation import NOTATIONS
from deckgui.core.statistics import poisson_tail
from deckgui.core.table import Shuffle
from deckgui.core.words import quoted
from deckgui.files.logs.faces import is_joker, read_face
from deckgui.files.logs.log import Corrections, ShuffleLog
from deckgui.marking.assignment import CLASSROOM_LOOPS
from deckgui.marking.card_bytes import DECK_SIZE, NEW_DECK, NOT_A_CARD, card_text
from deckgui.marking.deck_mistakes import wrong_builds
from deckgui.marking.first_order import read_first_order, standard_names
from deckgui.marking.marks import first_difference
from deckgui.marking.outputs import Output, parse_card, read_output
from deckgui.marking.search import MOST_CARDS, MistakeSearch
from deckgui.shuffles.methods import CLASSROOM_METHOD, METHODS
from deckgui.shuffles.seeded import read_seed, takes_seed
from deckgui.shuffles.shuffling import shuffled_order

# A smaller deck, shuffled, could by chance look laid out by loops, or fit one of the mistakes.
_FEWEST_TO_SEE_LOOPS = 24
_FEWEST_TO_NAME_MISTAKES = 16
_MOST_PASSES_SEARCHED = 10
# The nearest of all the methods is worth naming only if chance would seldom come as near.
_CHANCE_LEVEL = 0.01


@dataclass(frozen=True)
class Identification:
    """The methods that give an order from a seed, or else the nearest one.

    With no match, `nearest` is the method that was meant, or that agrees at the most places.
    `first_difference` counts from 1.
    """

    matches: tuple[str, ...]
    nearest: str | None
    first_difference: int | None
    explanation: str


def _is_arranged(places: Sequence[int]) -> bool:
    """Whether two nested loops could have laid these out: each block takes the same steps."""
    size = len(places)
    for length in range(3, size // 2 + 1) if size >= _FEWEST_TO_SEE_LOOPS else ():
        if size % length == 0:
            first = _above_lowest(places[:length])
            later = (_above_lowest(places[at : at + length]) for at in range(length, size, length))
            if all(first in (each, each[::-1]) for each in later):
                return True
    return False


def _above_lowest(places: Sequence[int]) -> list[int]:
    lowest = min(places)
    return [place - lowest for place in places]


def _mixes(method: str, size: int) -> bool:
    """Whether a method draws enough to mix the deck. One that does not is near any tidy order."""
    return len(METHODS[method].move.bounds(size)) >= size // 2


def _standard_cards(names: Sequence[str]) -> Output | None:
    """Return the names as the marking reads them, if it takes each for a card."""
    try:
        output = read_output("\n".join(names), "")
    except InputError:
        return None
    return output if len(output.printed) == len(names) else None


def _as_bytes(order: Sequence[str], new_deck: Sequence[str]) -> tuple[bytes, bytes]:
    """Return the order and the new deck as bytes.

    Playing cards get those of `card_bytes`, under which the ways to misbuild them are known.
    """
    numbers = {name: new_deck.index(name) for name in new_deck}
    if (read := _standard_cards(new_deck)) and read.cards == NEW_DECK and not read.remark:
        numbers = dict(zip(new_deck, NEW_DECK, strict=True))
    cards = (numbers[name] if name in numbers else parse_card(name) or NOT_A_CARD for name in order)
    return bytes(cards), bytes(numbers[name] for name in new_deck)


def _chance_of(order: Sequence[str], new_deck: Sequence[str]) -> float:
    """Return the chance that a fair shuffle starts with these cards."""
    left = Counter(new_deck)
    chance = 1.0
    for dealt, name in enumerate(order):
        chance *= left[name] / (len(new_deck) - dealt)
        left[name] -= 1
    return chance


def _describe_match(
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


def _shuffles(size: int, seed: str, passes: int) -> Job[dict[str, list[int]]]:
    """Return the order that each method gives, among those that take the seed."""
    shuffles = {}
    for name in METHODS:
        if takes_seed(name, seed):
            shuffles[name] = yield from shuffled_order(size, Shuffle(name, seed, passes))
    return shuffles


def identify_order(
    order: Sequence[str],
    new_deck: Sequence[str],
    seed: str | int,
    passes: int = 1,
    *,
    is_whole: bool = False,
) -> Job[Identification]:
    """Identify the method behind an order, comparing cards by their text.

    Unless `order` `is_whole`, it may be only the deck's top.
    """
    seed = read_seed(seed)
    shuffles = yield from _shuffles(len(new_deck), seed, passes)
    shown = len(new_deck) if is_whole else len(order)
    attempts = {
        name: [new_deck[place] for place in places[:shown]] for name, places in shuffles.items()
    }
    if matches := tuple(name for name, cards in attempts.items() if cards == list(order)):
        return Identification(matches, None, None, _describe_match(matches, seed, order, new_deck))

    agreeing = {name: sum(map(str.__eq__, cards, order)) for name, cards in attempts.items()}
    nearest = max(agreeing, key=agreeing.__getitem__)
    chance = len(attempts) * poisson_tail(agreeing[nearest], len(order) / len(set(new_deck)))
    is_near = chance <= _CHANCE_LEVEL
    starts = _other_starts(shuffles, order, new_deck)
    usual = CLASSROOM_METHOD if CLASSROOM_METHOD in attempts else "fair"
    candidates = [(name, False) for name in starts]
    if is_near and _mixes(nearest, len(new_deck)):
        candidates.append((nearest, False))
    else:
        # One common mistake in any language is likelier than two in the usual one.
        candidates += [(name, True) for name in CLASSROOM_LOOPS if name in attempts]
        candidates.append((usual, False))
    detail = "" if is_near else " That is no closer than chance: check the seed and the new deck."
    for name, quick in dict.fromkeys(candidates):
        cause = None
        if shown == len(new_deck):
            cause = yield from _cause(order, new_deck, Shuffle(name, seed, passes), quick=quick)
        if start := starts.get(name):
            runs = f"{', '.join(start[:3])} … {start[-1]}"
            detail = f" But {name} does give it if the new deck runs {runs}. {cause or ''}".rstrip()
        elif cause:
            detail = f" {cause}"
        else:
            continue
        nearest = name
        break
    place = first_difference(attempts[nearest], order) or 1
    expected, found = (
        quoted(cards[place - 1]) if place <= len(cards) else "no card"
        for cards in (attempts[nearest], order)
    )
    text = (
        f"No method gives this order from seed {quoted(seed)}. The nearest is {nearest}, which "
        f"agrees at {agreeing[nearest]:,} of {shown:,} places and first differs at place "
        f"{place}: expected {expected}, found {found}.{detail}"
    )
    return Identification((), nearest, place, text)


def _cause(
    order: Sequence[str], new_deck: Sequence[str], shuffle: Shuffle, *, quick: bool
) -> Job[str | None]:
    """Return the mistakes in this shuffle that give the order, in words, if any are found."""
    is_in_reach = _FEWEST_TO_NAME_MISTAKES <= len(new_deck) <= MOST_CARDS
    if not is_in_reach or shuffle.passes > _MOST_PASSES_SEARCHED:
        return None
    cards, deck = _as_bytes(order, new_deck)
    return (yield from MistakeSearch(shuffle, deck, quick=quick).cause(cards))


def _other_starts(
    shuffles: dict[str, list[int]], order: Sequence[str], new_deck: Sequence[str]
) -> dict[str, list[str]]:
    """The methods that give the order from a deck laid out another way, and that deck."""
    if len(order) != len(new_deck):
        return {}
    if set(order) <= set(new_deck):
        number = {name: place for place, name in enumerate(new_deck)}
    else:
        number = {name: parse_card(name) or 0 for name in order}
    starts = {
        name: [card for _, card in sorted(zip(places, order, strict=True))]
        for name, places in shuffles.items()
        if _mixes(name, len(places))
    }
    return {name: s for name, s in starts.items() if _is_arranged([number[card] for card in s])}


def _deck_meant(log: ShuffleLog) -> Sequence[str]:
    """Return the new deck that the program should have had.

    Codes 101 to 413 are a standard deck gone wrong, unless another deck was named.
    """
    names = log.deals.names[: log.deals.size]
    is_own_deck = log.is_deck_named or (log.deals.is_start_known and not names[0].isdigit())
    if is_own_deck or len(names) != DECK_SIZE:
        return names
    cards = {parse_card(name): name for name in names}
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


def _as_standard_deck(
    log: ShuffleLog, seed: str, passes: int
) -> Job[tuple[list[str], list[str]] | None]:
    """Return the order and the standard deck, if it is that deck's top or differs by one card.

    The cards of such an order also make a deck of their own, which is meant if a method gives it.
    """
    order, names = log.first_order, log.deals.names
    is_own_deck = log.is_deck_named or log.deals.is_start_known or log.deals.size != len(order)
    if is_own_deck or len(order) > DECK_SIZE + 1:
        return None
    read = _standard_cards(order)
    if (
        not read
        or sorted(read.cards) == list(NEW_DECK)
        or any(map(is_joker, map(read_face, names)))
    ):
        return None
    own = yield from _shuffles(len(names), seed, passes)
    if any([names[place] for place in places] == order for places in own.values()):
        return None
    if len(set(NEW_DECK) - set(read.cards)) > 1:
        standard = yield from _shuffles(DECK_SIZE, seed, passes)
        tops = (bytes(NEW_DECK[at] for at in places[: len(order)]) for places in standard.values())
        if read.cards not in tops:
            return None
    return [each.text for each in read.printed], list(standard_names(read).values())


def identify_read_log(log: ShuffleLog, seed: int | str, passes: int = 1) -> Job[Identification]:
    """Identify the method behind the first order of a log that has been read."""
    standard = yield from _as_standard_deck(log, read_seed(seed), passes)
    order, new_deck = standard or (log.first_order, _deck_meant(log))
    is_whole = bool(standard) or len(order) + 1 >= len(new_deck) == DECK_SIZE
    is_whole &= not log.is_deck_named
    found = yield from identify_order(order, new_deck, seed, passes, is_whole=is_whole)
    notes = [found.explanation]
    if set(new_deck) != set(log.deals.names):
        notes.append("Its cards are not the standard deck's, which is what it is compared with.")
    if log.deals.count > 1:
        notes.append(f"Only the first of the {log.deals.count:,} orders was compared.")
    return replace(found, explanation=" ".join(notes))


def identify_log_source(
    source: Path | str, seed: int | str, passes: int = 1
) -> Job[Identification]:
    """Read a file or a text, and identify the method behind its first order."""
    log = yield from read_first_order(source, Corrections())
    return (yield from identify_read_log(log, seed, passes))
