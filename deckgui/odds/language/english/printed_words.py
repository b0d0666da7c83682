"""The words of a read-back, looked up by the very phrases that are printed for them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from deckgui.core.cards import CustomCard
from deckgui.odds.expressions import phrases
from deckgui.odds.expressions.cards_in_play import as_word
from deckgui.odds.language.binding.deal import BoundDeal
from deckgui.odds.language.english.lexicon import Word
from deckgui.odds.language.english.templates import EACH, IT, RESERVED
from deckgui.odds.language.text.parse_question import parse, read_question
from deckgui.odds.model.term import Call, Name, Number, Term, Text
from deckgui.odds.words.card_tests import CARD_WORDS, CardTests
from deckgui.odds.words.card_values import CARD_VALUES
from deckgui.odds.words.definitions import DEFINITIONS
from deckgui.odds.words.poker import POKER_HANDS
from deckgui.odds.words.vocabulary import FUNCTIONS, PILE_WORDS, PLACE_WORD, words_without_brackets

# These follow from the rest of the sentence.
_ASIDES = re.compile(r" \((0 if there is none|aces high only|aces low)\)", re.IGNORECASE)
_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")
_PIECE = r"\"[^\"]*\"|[0-9]+(?:[-.][0-9]+)+|'s|\w+|\S"


def printed_words(text: str, deal: BoundDeal, set_phrases: Iterable[str]) -> list[Word]:
    """Cut a read-back into words, taking the longest known phrase at each place."""
    text = _ASIDES.sub("", text)
    folded = text.lower()
    known: dict[str, dict[str, Term]] = defaultdict(dict)
    for phrase, part, term in (
        *_of_the_language(),
        *_of_the_deck(deal, folded),
        *_of_the_piles(deal),
    ):
        if phrase and phrase.lower() in folded:
            known[phrase.lower()].setdefault(part, term)
    whole = sorted({*known, *(each for each in set_phrases if " " in each)}, key=len, reverse=True)
    pieces = "|".join([*(rf"{re.escape(each)}(?![\w-]|\.[0-9])" for each in whole), _PIECE])
    return [
        Word(found.span(), (found[0].lower(),), known[found[0].lower()] | _literal(found[0]))
        for found in re.finditer(pieces, text, re.IGNORECASE)
    ]


def _literal(written: str) -> dict[str, Term]:
    if re.fullmatch(r'".*"', written):
        return {"text": Text(written[1:-1])}
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", written):
        return {"number": Number(written)}
    if re.fullmatch(r"[0-9]+(-[0-9]+)+", written):
        return {"pattern": parse(written, "")}
    if ordinal := re.fullmatch("([0-9]+)(st|nd|rd|th)", written):
        return {"ordinal": Number(ordinal[1])}
    return {}


# Each of these yields a phrase, the grammar's name for its part in a sentence, and its meaning.
_Entries = Iterator[tuple[str, str, Term]]


def _of_the_language() -> _Entries:
    for place, word in enumerate(phrases.ORDINALS, 1):
        yield word, "ordinal", Number(str(place))
    for hand in POKER_HANDS:
        yield phrases.poker_name(hand), "poker_name", Name(hand.replace(" ", "_"))
    for word, phrase in {**CARD_VALUES, PLACE_WORD: PLACE_WORD}.items():
        if "(" not in phrase:
            yield phrase, "column", Name(word)
    for word, defined in DEFINITIONS.items():
        yield defined.has, "defined_holding", Name(word)
        yield defined.is_, "defined_state", Name(word)
        for noun in (defined.counts.one, defined.counts.many) if defined.counts else ():
            yield noun, "defined_count", Name(word)


def _of_the_deck(deal: BoundDeal, text: str) -> _Entries:
    cards = deal.cards
    tests = CardTests(cards)
    for word, heading in {**cards.headings, "colour": "colour"}.items():
        yield heading, "column", _own_name(word)
        yield f"{heading}s", "column", _own_name(word)
    for each in CARD_WORDS:
        if each.rank or each.suit is not None:
            value = Name(each.rank) if isinstance(each.rank, str) else Name(each.name)
            yield each.noun.one if each.rank else each.noun.many, "constant", value
        if tests.built_in_meant(each.name):
            yield each.noun.one, "kind", Name(each.name)
            yield each.noun.many, "kind", Name(each.name)
    for tag in tests.tags:
        is_taken = tag in (*PILE_WORDS, *cards.headings, *RESERVED) or tag in deal.names
        term = Text(tag) if is_taken or not tag.isidentifier() else Name(tag)
        noun = phrases.tag_noun(tag.replace("_", " ").strip())
        yield noun.one, "kind", term
        yield noun.many, "kind", term
    for card in cards.deck.counts:
        name = card.name if isinstance(card, CustomCard) else phrases.cards_named([card])
        if name.lower() in text:
            yield name, "card", Text(name)
            # Inside `previous` or `mean`, only a bare word is a test. Quoted, it is text.
            bare = read_question(
                as_word(name) if isinstance(card, CustomCard) else name.translate(_SUIT_LETTERS)
            )
            is_a_test = isinstance(bare, Name) and _names_only_a_card(bare.word, deal, tests)
            yield name, "card_test", bare if is_a_test else Text(name)


def _names_only_a_card(word: str, deal: BoundDeal, tests: CardTests) -> bool:
    is_taken = word in (*words_without_brackets(deal.cards), *FUNCTIONS, *RESERVED)
    return not (is_taken or word in deal.names or tests.tags_meant(word))


def _of_the_piles(deal: BoundDeal) -> _Entries:
    names = deal.names
    for name, group in names.named.items():
        is_the_only_one = not (group.is_group or names.piles[1:])
        part = "group_name" if group.is_group else "pile_name"
        yield group.name, part, IT if is_the_only_one else _own_name(as_word(name))
    yield names.players().name, "everyone", EACH


def _own_name(word: str) -> Term:
    """Return the name of a column or a pile, in a form that no word of a meaning is taken for."""
    return Call("named", (Text(word),)) if word in RESERVED else Name(word)
