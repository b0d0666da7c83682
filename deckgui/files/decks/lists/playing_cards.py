"""Playing cards typed in any notation, as a deck in the order typed."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import filterfalse

from deckgui.core.card_names import rank_and_suit, suit_named
from deckgui.core.card_text import CardReader
from deckgui.core.cards import JOKER, Card, NumberedCard
from deckgui.core.deck import BUILT_IN, MAX_CARDS, Deck
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.files.decks.ambiguity import Choices
from deckgui.files.decks.cells import stated_total
from deckgui.files.decks.lists.counts import split_count
from deckgui.files.decks.lists.lines import Line
from deckgui.files.decks.sheet import Sheet, at_line, too_many_cards

# Enough of a text to tell whether it is playing cards.
_SAMPLE_LINES = 100
_SAMPLE_CHARACTERS = 1000
# With this share of its words being cards, the others are typos.
_MOSTLY = 0.5
# No card's spelling is longer, with what parts it from the next.
_LONGEST_CARD = 30
_NUMBERED = re.compile(r"[Ss]([1-9][0-9]{0,3})[Rr]([1-9][0-9]{0,3})")


@cache
def _reader(spec: str) -> CardReader:
    return CardReader((*BUILT_IN[spec], JOKER), with_counts=False)


def read_playing_cards(lines: Sequence[Line], name: str, choices: Choices) -> Sheet | None:
    """Return the sheet of a text that is mostly playing cards, or None for other text.

    Among playing cards, a word that is no card is an error.
    """
    lines = [line for line in lines if not line.is_comment]
    sample = [line.text[:_SAMPLE_CHARACTERS] for line in lines[:_SAMPLE_LINES]]
    if 2 * sum(map(_is_counted, sample)) >= len(sample) or _counts_suits(sample, choices):
        return None
    spec = "standard"
    if (share := _reader(spec).share_read(" ".join(sample))) < 1:
        if sheet := _numbered_cards(lines, name):
            return sheet
        if (as_tarot := _reader("tarot").share_read(" ".join(sample))) > share:
            spec, share = "tarot", as_tarot
    if share < _MOSTLY:
        return None
    if sum(len(line.text) for line in lines) > _LONGEST_CARD * MAX_CARDS:
        raise too_many_cards()
    cards: list[Card] = []
    errors = []
    totals = {line: total for line in lines if (total := stated_total(line.text))}
    for line in filterfalse(totals.__contains__, lines):
        try:
            with at_line(line.number):
                cards += _reader(spec).read(line.text)
        except InputError as error:
            errors.append((line, error))
    if errors:
        # With a card on each line, a list's titles, counts and cards of its own may stand between.
        is_list = len(cards) <= len(lines) - len(errors)
        if is_list and all(_is_a_line_of_a_list(line.text, spec) for line, _ in errors):
            return None
        raise errors[0][1]
    sizes = tuple((line.number, total) for line, total in totals.items())
    return replace(Sheet.of(Deck(tuple(cards), name)), stated_sizes=sizes) if cards else None


def _is_counted(text: str) -> bool:
    """Return whether a line has a count: `4 Ace of spades`, but not `4 of spades` or `413 414`."""
    if not (count := split_count(text)):
        return False
    word = count.name.split()[0].strip(",;").lower()
    is_cards = suit_named(word) or word in ("of", "de") or (text[:3] + word).isdigit()
    return not is_cards or bool(count.times or re.search(r" [x×] ?[0-9]+$", text))


def _counts_suits(sample: Sequence[str], choices: Choices) -> bool:
    """Return whether `5 hearts` and `3 spades` are eight cards. Ask if no suit comes twice."""
    matches = [re.fullmatch(r"[0-9]+ (\w{4,}s)", text) for text in sample]
    suits = {match and suit_named(match[1]) for match in matches}
    if None in suits or len(suits) < max(len(sample), 2):
        return False
    question = f"{quoted(sample[0])} could be one card or a count of cards."
    answers = {"ranks": "each line is one card", "counts": "the numbers are counts"}
    return choices.pick(question, answers) == "counts"


def _is_a_line_of_a_list(text: str, spec: str) -> bool:
    """Return whether a line that names no playing card is a title, a total or a game's own card."""
    is_words = re.search(r"[^\W\d]{3}", text) and _reader(spec).share_read(text) <= _MOSTLY
    return bool(is_words) or rank_and_suit(text)[1] is not None or _is_counted(text)


def _numbered_cards(lines: Sequence[Line], name: str) -> Sheet | None:
    """Return the sheet of a text whose every word is a card such as `S1R1`, or else None."""
    cards = []
    for line in lines:
        for word in re.finditer(r"[^\s,;]+", line.text):
            if not (match := _NUMBERED.fullmatch(word[0])):
                return None
            cards.append(NumberedCard.of(int(match[1]), int(match[2])))
            if len(cards) > MAX_CARDS:
                raise too_many_cards()
    return Sheet.of(Deck(tuple(cards), name))
