"""English in each place where it may be typed: a question, a condition, and a pile's rule."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.odds.language.binding.deal import bind_deal
from deckgui.odds.language.binding.poker_rules import wild_cards
from deckgui.odds.language.english.blackjack_plays import check_is_no_play
from deckgui.odds.language.english.matchups import read_matchup, unread_matchup
from deckgui.odds.language.english.meanings.fitter import Fitter
from deckgui.odds.language.english.readings import in_formal_words, meanings_of
from deckgui.odds.language.english.starting_hands import RANGE
from deckgui.odds.language.english.templates import as_typed, unlikeliness
from deckgui.odds.language.question import bind
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.language.text.parse_question import MAX_LENGTH, TooLarge, read_question
from deckgui.odds.language.text.printing import text_literal, write_term
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.game import find_game
from deckgui.odds.model.piles import LONE_PILE
from deckgui.odds.model.request import Request
from deckgui.odds.model.term import Name, Source, Term, Unreadable, is_call, text_of, walk
from deckgui.odds.words.card_tests import CardTests

# A rule's test is read as if of a hand of this size, which is enough for any poker hand.
_RULE_HAND = 7


def with_english_read(request: Request, several_hands: Deal | None = None) -> Request:
    """Return the request with its English question and condition in the formal language.

    The formal meaning comes first. Text with no one meaning is kept, with its refusal. If it needs
    more than the request's one hand, it is read for `several_hands`.
    """
    asked = request.question
    try:
        check_is_no_play(asked.source.text[:MAX_LENGTH], request.deal)
        if isinstance(asked, Unreadable) and (matchup := read_matchup(asked.text)):
            matchup.check(request.deal, request.deck)
            request = replace(request, question=read_question(matchup.question(request.deal)))
    except InputError as refusal:
        refusal.field = asked.source.field
        return replace(
            request, question=Unreadable(asked.source.text, refusal, source=asked.source)
        )
    deals = [request.deal, *[several_hands] * bool(several_hands and request.deal.is_one_hand)]
    about = [
        replace(request, deal=deal, given=None, method="fair", passes=1, deals=0)
        for deal in deals
        if deal
    ]
    given = request.given and _read(request.given, about)
    return replace(request, question=_read(request.question, about), given=given)


def _read(term: Term, about: Sequence[Request]) -> Term:
    text, field = term.source.text, term.source.field
    # "QQ-TT, AKo" would also bind, as a table of a difference.
    is_a_range = not isinstance(term, Name) and RANGE.fullmatch(text.strip())
    if not is_a_range and _is_for_the_binder(term, about[0]):
        return term
    refusals = []
    for request in about:
        try:
            return read_question(in_formal_words(text, request), field)
        except InputError as refusal:
            refusal.field = field
            refusals.append(refusal)
    best = next((each for each in refusals if each.readings), refusals[0])
    if not (best.readings or isinstance(term, Unreadable)):
        return term  # It parses as formal, and the binder has the better advice on that.
    if not best.readings and (better := unread_matchup(text)):
        better.field, best = field, better
    return Unreadable(text, best, source=Source(field, text, (0, len(text))))


def _is_for_the_binder(term: Term, request: Request) -> bool:
    """Return whether a term binds as it is, or fails in a way that English would not mend."""
    try:
        bind(replace(request, question=term))
    except InputError as error:
        is_elsewhere = error.field != term.source.field
        return bool(error.readings) or is_elsewhere or isinstance(error, TooLarge)
    return True


def stated_deal(deck: Deck, question: str) -> Deal | None:
    """Return the deal that a sentence states, if its likeliest meanings agree on one."""
    try:
        check_is_no_play(question[:MAX_LENGTH])
    except InputError:  # It will be refused for that, and not for want of a deal.
        return Deal.of_one_hand(2)
    try:
        if matchup := read_matchup(question):
            return matchup.in_place_of(Deal(), deck)
    except InputError:  # It will be refused for its own fault, and not for want of a deal.
        return read_deal(find_game("holdem").piles)
    try:
        meanings = meanings_of(question[:MAX_LENGTH], bind_deal(deck, Deal.of_one_hand(1)))
    except InputError:
        return Deal.of_one_hand(2) if unread_matchup(question[:MAX_LENGTH]) else None
    least = min(map(unlikeliness, meanings))
    stated = {_stated(meaning) for meaning in meanings if unlikeliness(meaning) == least}
    return stated.pop() if len(stated) == 1 else None


def _stated(meaning: Term) -> Deal | None:
    for dealt in (term for term in walk(meaning) if is_call(term, "dealt")):
        terms = list(walk(dealt.children[1]))
        cards = int(text_of(terms[-1]))
        if any(is_call(term, "put_back") for term in terms):
            return read_deal(f"{LONE_PILE}: {cards} with replacement")
        return Deal.of_one_hand(cards)
    return None


def stated_wild(deck: Deck, deal: Deal, question: str) -> str:
    """Return the formal test of the cards that a sentence clearly says are wild, or else ""."""
    try:
        bound = bind_deal(deck, replace(deal, wild=None))
        if CardTests(bound.cards).is_own("wild"):
            return ""
        meanings = meanings_of(question[:MAX_LENGTH], bound)
    except InputError:
        return ""
    fitter = Fitter(bound)
    for _, alike in groupby(sorted(meanings, key=unlikeliness), unlikeliness):
        tests = {}
        for stated in (term for each in alike for term in walk(each) if is_call(term, "with_wild")):
            with suppress(InputError):
                test = as_typed(fitter.formal_terms(stated.children[1])[0])
                tests[wild_cards(deck, test).places] = write_term(test)
        if tests:
            return tests.popitem()[1] if len(tests) == 1 else ""
    return ""


def formal_rule(deck: Deck, test: str, *, is_until: bool) -> str:
    """Return the formal text of a rule's English test. One with no single meaning stays."""
    size = "until size == " * is_until + str(min(len(deck), _RULE_HAND))
    if not is_until and re.search("mulligan|redraw", test, re.IGNORECASE):  # It counts its own.
        size += f" redraw 7 times unless count(name == {text_literal(deck.top.name)}) == 1"
    request = Request(deck=deck, deal=read_deal(f"{LONE_PILE}: {size}"), question=Name("true"))
    try:
        return in_formal_words(test, request, is_until=is_until)
    except InputError:
        return test
