"""Choosing the game, which sets up the table and the odds together."""

from collections.abc import Callable
from dataclasses import replace

from deckgui.core.cards import CustomCard
from deckgui.core.deck import Deck
from deckgui.core.jobs import at_once
from deckgui.core.table import Table
from deckgui.files.saved.document import Document, Settings
from deckgui.odds.games import Game, game_with
from deckgui.odds.language.presets import Ready, fitting_question, ready_questions
from deckgui.odds.on_table.dealing import seated_for
from deckgui.odds.question import fits
from deckgui.ui.state.document import Changes, Edit, OpenDocument
from deckgui.ui.state.requests import request_about

# A custom deck this large is taken for a card game's, whose opening hand is seven.
_GAME_DECK = 40
_OPENING_HAND = 7
# Trying questions on a deck this small takes less than handing it to a worker would.
_QUICK_CARDS = 120


def _suits(document: Document, question: str) -> bool:
    return bool(question.strip()) and fits(request_about(document, question))


def offered_questions(document: Document) -> list[Ready]:
    """The game's own that suit the deck, or else the deck's. Never empty."""
    game = game_with(document.settings.piles)
    of_the_game = [Ready(*each) for each in game.questions.items()] if game else []
    fitting = [ready for ready in of_the_game if _suits(document, ready.question)]
    return fitting or ready_questions(document.table.deck)


def _with_fitting_question(document: Document, changes: Changes, *, keeps: bool) -> Changes:
    changed = replace(document, settings=replace(document.settings, **changes))
    question = changed.settings.question
    given = changed.settings.given
    if not (keeps and _suits(changed, question)):
        question = offered_questions(changed)[0].question
    return {**changes, "question": question, "given": given if _suits(changed, given) else ""}


def _hands_that_fit(settings: Settings, cards: int, deck: Deck) -> Changes:
    return {"cards": cards, "hands": max(1, min(settings.hands, len(deck) // cards))}


def fitted_to_deck(settings: Settings, old: Deck, new: Deck) -> Changes:
    """The game and the question to carry over to another deck."""
    changes: dict[str, object] = {"piles": settings.piles}
    if CustomCard in new.families - old.families and len(new) >= _GAME_DECK:
        changes |= {"hands": 1, "cards": _OPENING_HAND}
    elif settings.hands * settings.cards > len(new):
        cards = settings.cards if settings.cards < len(new) else max(1, len(new) // 2)
        changes |= _hands_that_fit(settings, cards, new)
    game = game_with(settings.piles)
    if game and settings.piles in game.piles:
        changes["piles"] = game.piles_for(new)
        now = Document(Table.new(new), replace(settings, piles=game.piles_for(new)))
        if any(_suits(now, each) for each in (settings.question, *game.questions.values())):
            return _with_fitting_question(now, changes, keeps=True)
        if len(game.piles) > 1 and _suits(now, "size"):  # It is meant for any deck.
            return _with_fitting_question(now, changes, keeps=False)
        changes |= {"piles": "", "deck_face_down": False}
    elif settings.piles.strip():  # Piles that were made by hand stay, and say what is wrong.
        return changes
    question, given = fitting_question(old, new, settings.question, settings.given)
    return changes | {"question": question, "given": given}


class GameChooser:
    def __init__(self, document: OpenDocument) -> None:
        self._document = document

    def choose(self, game: Game) -> None:
        def changes(now: Document) -> Changes:
            chosen = {
                "piles": game.piles_for(now.table.deck),
                "deck_face_down": game.deck_face_down,
            }
            return _with_fitting_question(now, chosen, keeps=False)

        self._set_up(game.title, changes)

    def use_piles(self, piles: str) -> None:
        """The question stays, where it still fits."""
        self._set_up("Piles", lambda now: _with_fitting_question(now, {"piles": piles}, keeps=True))

    def use_hands(self) -> None:
        def changes(now: Document) -> Changes:
            chosen = {"piles": "", "deck_face_down": False}
            return _with_fitting_question(now, chosen, keeps=True)

        self._set_up("Hands", changes)

    def ask(self, question: str, *, cards: int | None = None, piles: str | None = None) -> None:
        """A question that comes with its own hand size, or its own piles, brings them along."""

        def changes(now: Document) -> Changes:
            deck = now.table.deck
            hands = _hands_that_fit(now.settings, min(cards, len(deck)), deck) if cards else {}
            return {"question": question, "piles": piles or "", **hands}

        if cards is None and piles is None:
            self._document.change(question=question)
        else:
            self._set_up("Question", changes)

    def _set_up(self, text: str, find_changes: Callable[[Document], Changes]) -> None:
        """The cards stay where they lie as long as the piles do."""

        def step(now: Document) -> None:
            def prepare() -> Edit:
                changes = find_changes(now)
                is_same = changes["piles"] == now.settings.piles
                return Edit(
                    now.table if is_same else seated_for(now.table, changes["piles"]), changes
                )

            self._document.queue.hold(
                at_once(prepare),
                lambda edit: self._document.push(text, edit),
                quick=len(now.table.deck) <= _QUICK_CARDS,
            )

        self._document.ask(step)
