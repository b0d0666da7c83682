"""Fitting the question and the game to a deck or to piles that have changed."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from deckgui.core.cards import CustomCard, NumberedCard
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.table import Table
from deckgui.files.saved.document import Document, Settings, deal_settings
from deckgui.odds.language.deck_questions import ReadyQuestion
from deckgui.odds.language.question import fits
from deckgui.odds.language.ready_questions import fitting_question, naming_a_pile, ready_questions
from deckgui.odds.language.requests import formal_wild, stated_deal, stated_wild
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.language.text.printing import with_piles_renamed, write_term
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.game import Game
from deckgui.odds.words.vocabulary import completions
from deckgui.ui.document.steps import Changes
from deckgui.ui.odds.requests import request_about, reworded

# A custom deck this large is taken for a card game's, whose opening hand is seven.
_GAME_DECK = 40
_OPENING_HAND = 7
# It suits all piles that can be dealt.
ANY_QUESTION = "true"


def can_ask(document: Document, question: str) -> bool:
    return bool(question.strip()) and fits(request_about(document, question))


def with_settings(document: Document, changes: Changes) -> Document:
    return replace(document, settings=replace(document.settings, **changes))


def offered_questions(document: Document) -> list[ReadyQuestion]:
    """Return the game's questions that suit the deck, or else the deck's own. Never empty."""
    return list(_offered(document).values())


def words_to_complete(document: Document) -> list[str]:
    """Return the names of the piles, the deck's words and tags, and the names of its cards."""
    deck = document.table.deck
    names = (card.name for card in deck.counts)
    return list(dict.fromkeys([*document.settings.deal.sizes, *completions(deck), *names]))


def _offered(document: Document) -> dict[str, ReadyQuestion]:
    """Return the ready questions by their listed text, which may lack the name of a pile."""
    deck = document.table.deck
    game = document.settings.deal.game
    of_the_game = game.questions if game else {}
    fitting = {
        q: ReadyQuestion(title, q) for title, q in of_the_game.items() if can_ask(document, q)
    }
    if fitting and not (game and game.key_cards):
        return fitting
    of_the_deck = [ready for ready in ready_questions(deck) if not (game and ready.cards)]
    named = naming_a_pile(of_the_deck, request_about(document, ""))
    return fitting | dict(zip((ready.question for ready in of_the_deck), named, strict=True))


def with_fitting_question(document: Document, changes: Changes, *, keeps: bool) -> Changes:
    """Return the changes with the first ready question, unless it `keeps` one that still fits."""
    changed = with_settings(document, changes)
    question = changed.settings.question
    given = changed.settings.given
    offered = _offered(changed)
    if not (keeps and can_ask(changed, question)):
        question = next(iter(offered))
    question = offered[question].question if question in offered else question
    return {**changes, "question": question, "given": given if can_ask(changed, given) else ""}


def hands_that_fit(settings: Settings, cards: int, deck: Deck) -> Changes:
    return {"cards": cards, "hands": max(1, min(settings.hands, len(deck) // cards))}


def fitted_to_deck(settings: Settings, old: Deck, new: Deck, *, is_edit: bool) -> Changes:
    """Return the settings that carry the game and the question over to another deck."""
    wild = ""
    with suppress(InputError):
        wild = formal_wild(new, settings.wild)
    changes: dict[str, object] = {**deal_settings(Deal()), "wild": wild}
    settings = replace(settings, wild=wild)
    if CustomCard in new.families - old.families and len(new) >= _GAME_DECK:
        changes |= {"hands": 1, "cards": _OPENING_HAND}
    elif settings.hands * settings.cards > len(new):
        cards = settings.cards if settings.cards < len(new) else max(1, len(new) // 2)
        changes |= hands_that_fit(settings, cards, new)
        if NumberedCard in new.families:  # It is for the exercise of one hand's total.
            changes["hands"] = 1
    if settings.piles.strip():
        if (of_piles := _piles_fitted(Document(Table.new(new), settings), is_edit)) is not None:
            return changes | dict(of_piles)
        changes |= {"deck_face_down": False, "from_here": False}
    asked = settings.question
    # These would be refused for the hand that questions are tried on.
    if stated_deal(old, asked) or stated_wild(old, Deal.of_one_hand(1), asked):
        asked = write_term(request_about(Document(Table.new(old), settings), asked).question)
    question, given = fitting_question(old, new, asked, settings.given)
    is_dealt_alike = not settings.piles and changes.get("cards", settings.cards) == settings.cards
    if question == asked and is_dealt_alike:
        question = settings.question
    return changes | {"question": question, "given": given}


def piles_for(game: Game, document: Document) -> Deal:
    """Return the game's listed piles, for as many players as now if the deck has the cards."""
    deck = document.table.deck
    in_use = document.settings.deal
    is_seated = in_use.game is game and game.has_preset(in_use.text)
    if is_seated and sum(in_use.sizes.values()) <= len(deck):
        return in_use
    return read_deal(game.piles, game)


def _piles_fitted(document: Document, is_edit: bool) -> Changes | None:
    """Return the piles and question for the document's deck, or None if it cannot play them."""
    deal = document.settings.deal
    game = deal.game
    if not deal.is_as_listed:
        if can_ask(document, ANY_QUESTION) and not is_edit:
            return with_fitting_question(document, deal_settings(deal), keeps=True)
        if is_edit or game is None:  # The user's own rules stay, and say what is wrong.
            return deal_settings(deal)
    assert game is not None
    chosen = deal_settings(piles_for(game, document))
    playing = with_settings(document, chosen)
    asked = (ANY_QUESTION,) if game.key_cards else game.questions.values()
    if not any(can_ask(playing, question) for question in asked):
        return None
    return with_fitting_question(playing, chosen, keeps=True)


def carried_over(now: Document, then: Document, typed: str, names: Mapping[str, str]) -> str:
    """Return a question as asked of changed piles: by their new names, and stating no deal."""
    formal = write_term(request_about(now, typed).question)
    renamed = with_piles_renamed(formal, names)
    if renamed == formal and (can_ask(then, typed) or not can_ask(then, formal)):
        return typed
    return renamed if renamed in _offered(then) else reworded(then, renamed, typed)
