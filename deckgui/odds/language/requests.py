"""Reading a request from what a user typed: a command's flags, or the window's fields."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from types import ModuleType
from typing import Any

from deckgui.core.bare_ranks import with_suits
from deckgui.core.card_text import CardReader, find_known_cards
from deckgui.core.deck import Deck, short_deck
from deckgui.core.errors import InputError
from deckgui.core.words import listed
from deckgui.odds.language.binding.poker_rules import wild_cards
from deckgui.odds.language.english.matchups import with_stated_hands
from deckgui.odds.language.text.parse_deal import check_deal, read_deal, read_wild, unparsed_tests
from deckgui.odds.language.text.parse_question import read_condition, read_question
from deckgui.odds.language.text.printing import text_literal
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.game import Game, find_game
from deckgui.odds.model.piles import PILES_FIELD, PLAYERS
from deckgui.odds.model.ranking import Ranking, find_ranking
from deckgui.odds.model.request import Request
from deckgui.odds.model.term import OVER_PILES_WORDS, Name, Term, Unreadable, chooses, is_call, walk
from deckgui.odds.model.turns import OPENING_GAME
from deckgui.odds.words.card_tests import built_in_word
from deckgui.odds.words.vocabulary import BARE_PILE_WORDS

_FIRST_QUESTION = "total"
# Turns and mulligans. "The turn" is Hold'em's.
_OF_AN_OPENING_HAND = re.compile(
    r"(by|on)_turn|(?<!the )\bturns?\b(?! up| over| out)|\bby T[0-9]|\bmulligan", re.IGNORECASE
)
_WILD = re.compile(r"\bwild\b", re.IGNORECASE)
# A bracket straight after a word makes a call, but in P(…).
_FORMAL_SIGN = re.compile(r"[<>=≤≥≠*…]|[0-9]\.\.|(?<=\w)(?<!\b[Pp])(?<!\bPr)\(")


def read_request(
    deck: Deck,
    question: str,
    *,
    given: str = "",
    piles: str = "",
    game: Game | None = None,
    cards: int = 0,
    hands: int | None = None,
    held: tuple[int, ...] = (),
    out: tuple[int, ...] = (),
    wild: str = "",
    ranking: Ranking | None = None,
    **simulation: Any,
) -> Request:
    """Return the request about some `piles`, or else about `hands` of `cards`.

    Text that does not parse is kept, and refused when the request is bound. `simulation` sets the
    request's deals, seed, method and passes.
    """
    piles = with_formal_rules(deck, piles)
    deal = read_deal(piles, game) if piles.strip() else Deal.of_one_hand(cards)
    request = Request(
        deck=deck,
        deal=replace(deal, wild=read_wild(wild), ranking=ranking or deal.ranking),
        question=read_question(question),
        given=read_condition(given),
        **simulation,
    )
    if any(map(_may_be_english, request.terms)):
        several = deal_of_hands(hands, cards).with_poker_of(request.deal) if hands else None
        request = _english().with_english_read(request, several)
    deal = request.deal
    if deal.is_one_hand and hands is not None and reads_several_hands(request.terms, hands):
        deal = deal_of_hands(hands, cards).with_poker_of(deal)
    return replace(request, deal=replace(deal, held=held, out=out))


def stated_deal(deck: Deck, question: str) -> Deal | None:
    """Return the deal that a question states, as "two aces in 5 cards" does."""
    term = read_question(question)
    may_state_one = isinstance(term, Unreadable) and _may_be_english(term)
    deal: Deal | None = _english().stated_deal(deck, question) if may_state_one else None
    return deal


def stated_wild(deck: Deck, deal: Deal, question: str) -> str:
    """Return the formal test of any wild cards that a question states, as "deuces wild" does."""
    may_state_some = _WILD.search(question) and _may_be_english(read_question(question))
    return str(_english().stated_wild(deck, deal, question)) if may_state_some else ""


def formal_wild(deck: Deck, text: str) -> str:
    """Return the formal test of the wild cards that a text names. Raise InputError if none."""
    if (test := read_wild(text)) is None:
        return ""
    try:
        wild_cards(deck, test)
    except InputError:
        if not re.search(r"[0-9]s\b", text):  # 2S is a card, but 2s are the twos.
            with suppress(InputError):
                if cards := dict.fromkeys(CardReader(deck).read(text)):
                    return ", ".join(text_literal(card.name) for card in cards)
        sentence = f"{text}{'' if _WILD.search(text) else ' wild'}: a flush"
        if in_english := stated_wild(deck, Deal.of_one_hand(1), sentence):
            return in_english
        raise
    return text.strip()


def with_formal_rules(deck: Deck, piles: str) -> str:
    """Return the text of a deal, with each English test that has one meaning made formal."""
    for test, is_until in reversed(unparsed_tests(piles)):
        if not _FORMAL_SIGN.search(test.written):
            formal = _english().formal_rule(deck, test.written, is_until=is_until)
            piles = f"{piles[: test.span[0]]} {formal.strip()}{piles[test.span[1] :]}"
    return piles


def _english() -> ModuleType:
    """Import the reader of English. A formal question needs neither its grammar nor its engines."""
    from deckgui.odds.language.english import fields

    return fields


def _may_be_english(term: Term) -> bool:
    """Return whether text has none of the formal language's signs, and is not one of its words."""
    text = term.source.text
    is_formal = isinstance(term, Name) and (
        term.word in BARE_PILE_WORDS or built_in_word(term.word)
    )
    return (
        bool(text.strip()) and not (is_formal and text.islower()) and not _FORMAL_SIGN.search(text)
    )


def deal_of_hands(hands: int, cards: int) -> Deal:
    """Return so many hands of so many cards, as the group `players`."""
    return read_deal(f"{PLAYERS}: {hands} x {cards}")


def reads_several_hands(terms: Sequence[Term], hands: int) -> bool:
    """Return whether a question about so many like hands needs more than one of them dealt."""
    return any(
        (isinstance(each, Name) and re.fullmatch(f"{PLAYERS}[0-9]*", each.word))
        or (is_call(each, *OVER_PILES_WORDS) and hands > 1 and not chooses(*each.children[1:]))
        for term in terms
        for each in walk(term)
    )


def chosen_request(
    deck: Deck,
    question: str | None,
    *,
    given: str,
    cards: int | None,
    piles: str,
    game: str,
    wild: str = "",
    ranking: str = "",
) -> Request:
    """Return the request about one hand, some piles, a game, or a game with its piles changed.

    Short-deck poker is played with the deck less its twos to fives.
    """
    is_unsaid = cards is None and not (piles.strip() or game)
    if is_unsaid and (stated := stated_deal(deck, question or "")):
        cards, piles = (stated.hand_size, "") if stated.is_one_hand else (None, stated.text)
    elif is_unsaid and _OF_AN_OPENING_HAND.search(question or ""):
        game = OPENING_GAME
    elif is_unsaid:
        raise InputError("Say what is dealt: a number of cards, some piles or a game.")
    if cards is not None and (piles.strip() or game):
        raise InputError("Say what is dealt in one way: with cards, or with piles or a game.")
    found = find_game(game) if game else None
    if found and not piles.strip():
        piles = found.piles
    if question is None:
        question = found.first_question if found else _FIRST_QUESTION
    ranked = find_ranking(ranking) if ranking else found.ranking if found else None
    deck = short_deck(deck) if ranked is Ranking.SHORT_DECK else deck
    if piles.strip():
        piles = with_stated_hands(deck, read_deal(piles, found), question).text
    dealt = read_deal(piles, found) if piles.strip() else Deal.of_one_hand(1)
    wild = formal_wild(deck, wild) or stated_wild(deck, dealt, question)
    request = read_request(
        deck,
        question,
        given=given,
        cards=cards or 0,
        piles=piles,
        game=found,
        wild=wild,
        ranking=ranked,
    )
    if found and request.deal.game is None:
        check_deal(request.deal)
        raise InputError(f"{found.title} has the piles {listed(list(found.roles))}.", PILES_FIELD)
    return request


def with_known_cards(
    request: Request, holding: str, without: str, prefer: Sequence[int] = ()
) -> Request:
    """Return the request with the typed cards held and out. Among copies, `prefer` go first."""
    # As one text, so that a bare rank in one never takes a card that the other names.
    lines = with_suits(request.deck, f"{holding}\n{without}").split("\n")
    held_lines = holding.count("\n") + 1
    suited = "\n".join(lines[:held_lines]), "\n".join(lines[held_lines:])
    held, out = find_known_cards(request.deck, *suited, prefer)
    deal = replace(request.deal, held=held, out=out, has_bare_ranks=suited != (holding, without))
    return replace(request, deal=deal)
