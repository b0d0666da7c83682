"""Choosing the game, which sets up the table and the odds together."""

from collections.abc import Callable
from dataclasses import replace

from deckgui.core.cards import CustomCard
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.jobs import at_once
from deckgui.core.table import Table
from deckgui.core.words import counted, pile_words
from deckgui.files.saved.document import Document, Settings
from deckgui.odds.games import Game, game_with, seating
from deckgui.odds.language.presets import Ready, fitting_question, ready_questions
from deckgui.odds.on_table.folding import folded, rival_seats, with_leavers_last
from deckgui.odds.on_table.keeping import has_opening_hand, resized
from deckgui.odds.on_table.seats import seated_for
from deckgui.odds.question import fits
from deckgui.ui.state.document import Changes, Edit, OpenDocument
from deckgui.ui.state.messages import Messages
from deckgui.ui.state.requests import request_about

# A custom deck this large is taken for a card game's, whose opening hand is seven.
_GAME_DECK = 40
_OPENING_HAND = 7
# Trying questions on a deck this small takes less than handing it to a worker would.
_QUICK_CARDS = 120
# It suits all piles that can be dealt.
_ANY_QUESTION = "size"


def _suits(document: Document, question: str) -> bool:
    return bool(question.strip()) and fits(request_about(document, question))


def offered_questions(document: Document) -> list[Ready]:
    """The game's own that suit the deck and, in a game for any deck, the deck's. Never empty."""
    game = game_with(document.settings.piles)
    of_the_game = [Ready(*each) for each in game.questions.items()] if game else []
    fitting = [ready for ready in of_the_game if _suits(document, ready.question)]
    if fitting and not (game and game.needs_tag):
        return fitting
    of_the_deck = ready_questions(document.table.deck)
    return fitting + [ready for ready in of_the_deck if not (game and ready.cards)]


def _with_fitting_question(document: Document, changes: Changes, *, keeps: bool) -> Changes:
    changed = replace(document, settings=replace(document.settings, **changes))
    question = changed.settings.question
    given = changed.settings.given
    if not (keeps and _suits(changed, question)):
        question = offered_questions(changed)[0].question
    return {**changes, "question": question, "given": given if _suits(changed, given) else ""}


def _hands_that_fit(settings: Settings, cards: int, deck: Deck) -> Changes:
    return {"cards": cards, "hands": max(1, min(settings.hands, len(deck) // cards))}


def fitted_to_deck(settings: Settings, old: Deck, new: Deck, *, is_edit: bool) -> Changes:
    """The game and the question to carry over to another deck."""
    changes: dict[str, object] = {"piles": ""}
    if CustomCard in new.families - old.families and len(new) >= _GAME_DECK:
        changes |= {"hands": 1, "cards": _OPENING_HAND}
    elif settings.hands * settings.cards > len(new):
        cards = settings.cards if settings.cards < len(new) else max(1, len(new) // 2)
        changes |= _hands_that_fit(settings, cards, new)
    if settings.piles.strip():
        if (of_piles := _piles_fitted(Document(Table.new(new), settings), is_edit)) is not None:
            return changes | dict(of_piles)
        changes |= {"deck_face_down": False, "from_here": False}
    question, given = fitting_question(old, new, settings.question, settings.given)
    return changes | {"question": question, "given": given}


def _piles_fitted(document: Document, is_edit: bool) -> Changes | None:
    """None for a game that the deck cannot play."""
    piles = document.settings.piles
    game = game_with(piles)
    is_as_listed = game is not None and game.lists(piles)
    if not is_as_listed:
        if _suits(document, _ANY_QUESTION) and not is_edit:
            return _with_fitting_question(document, {"piles": piles}, keeps=True)
        if is_edit or game is None:  # The user's own rules stay, and say what is wrong.
            return {"piles": piles}
    assert game is not None
    piles = game.piles_for(document.table.deck, in_use=piles)
    playing = replace(document, settings=replace(document.settings, piles=piles))
    asked = (_ANY_QUESTION,) if game.needs_tag else game.questions.values()
    if not any(_suits(playing, question) for question in asked):
        return None
    return _with_fitting_question(playing, {"piles": piles}, keeps=True)


def _reseated(table: Table, old: str, new: str) -> Table:
    """Within one game, the piles that are still there keep their cards, unless rules name some."""
    if new == old:
        return table
    seated = seated_for(table, new)
    if game_with(old) is None or game_with(old) is not game_with(new):
        return seated
    seats = seating(new)
    if (going_on := resized(table, old, new)) is not None:
        return going_on
    if has_opening_hand(new):  # Its piles count together, so half of them would mislead.
        return seated
    table = with_leavers_last(table, old, new)
    lying = dict(zip(table.names, table.hands, strict=False))
    hands = []
    for name, size in seats.sizes.items():
        # A pile and the first of a group of the same name are one player.
        names = (name, name.removesuffix("1"), f"{name}1")
        mine = (each for each in names if each == name or each not in seats.sizes)
        hand = next((lying.pop(each) for each in mine if each in lying), ())
        hands.append(hand if len(hand) <= size and not seats.has_known_cards else ())
    hands += table.hands[len(table.names) :]  # Cards that were laid aside are still dead.
    face_down = table.face_down.intersection(card for hand in hands for card in hand)
    return replace(seated, hands=tuple(hands), face_down=face_down)


def _news_of_leavers(now: Document, edit: Edit) -> str:
    rivals = rival_seats(now.settings.piles)
    if not 0 < len(rival_seats(edit.settings["piles"])) < len(rivals):
        return ""
    lying = (seat for seat in rivals if seat < len(now.table.names))
    known = {card for seat in lying for card in now.table.face_up(seat)}
    if not (returned := known.intersection(edit.table.rest)):
        return ""
    cards = counted(len(returned), "known card")
    return f"{cards} went back into the deck. To keep a hand's cards dead, Undo and Fold it."


class GameChooser:
    def __init__(self, document: OpenDocument, messages: Messages) -> None:
        self._document = document
        self._messages = messages
        # The hands that a question brought along, and the user's own that they stand in for.
        self._lent: tuple[Changes, Changes] | None = None
        document.leaving.connect(self._forget_loan)

    def fold(self, seat: int | None) -> None:
        """The seat is given as it is in the table in view."""
        seen = self._document.table

        def step(now: Document) -> None:
            if now.table.names != seen.names:
                raise InputError("The seats changed before that fold's turn, so it was not made.")
            table, piles = folded(now.table, now.settings.piles, seat)
            assert seat is not None
            name = pile_words(seen.names[seat]).capitalize()
            is_last = seat == rival_seats(now.settings.piles)[-1]
            moving_up = "" if is_last else ", and later rivals move up a seat"
            news = f"{name} folded{moving_up}. The seat is gone until you add a player under Game."
            self._push_prepared(
                "Fold",
                lambda: Edit(table, _with_fitting_question(now, {"piles": piles}, keeps=True)),
                lambda _: news,
            )

        self._document.ask(step)

    def choose(self, game: Game) -> None:
        """As it is listed: with no card held or out, and no condition."""

        def changes(now: Document) -> Changes:
            chosen = {
                "piles": game.piles_for(now.table.deck, in_use=now.settings.piles),
                "deck_face_down": game.deck_face_down,
                "from_here": game.from_here,
                "given": "",
            }
            return _with_fitting_question(now, chosen, keeps=False)

        self._set_up(game.title, changes, unmarks=True)

    def use_piles(self, piles: str) -> None:
        """The question stays, where it still fits."""
        self._set_up("Piles", lambda now: _with_fitting_question(now, {"piles": piles}, keeps=True))

    def use_hands(self) -> None:
        def changes(now: Document) -> Changes:
            if not now.settings.piles.strip():
                return {"piles": ""}
            chosen = {"piles": "", "deck_face_down": False, "from_here": False}
            return _with_fitting_question(now, chosen, keeps=True)

        self._set_up("Hands", changes)

    def ask(self, question: str, *, cards: int | None = None, piles: str = "") -> None:
        """It brings its piles along, or its hand size until the next question is chosen.

        The last question's condition goes with it. Undo brings both back.
        """

        def step(now: Document) -> None:
            deck = now.table.deck
            own = self._own_hands(now)
            hands = own
            if cards:
                hands = _hands_that_fit(replace(now.settings, **own), min(cards, len(deck)), deck)
            self._lent = (hands, own) if cards else None
            dealt = "" if cards else piles or now.settings.piles
            changes = {"question": question, "given": "", "piles": dealt, **hands}
            self._change(now, "Question", lambda _: changes, unmarks=False)

        self._document.ask(step)

    def _forget_loan(self) -> None:
        self._lent = None

    def _own_hands(self, now: Document) -> Changes:
        """A wait for the first ace takes all 52 cards, which would spoil every later answer."""
        in_use = {"hands": now.settings.hands, "cards": now.settings.cards}
        if self._lent is None or self._lent[0] != in_use:
            return in_use
        own = self._lent[1]
        return own if own["hands"] * own["cards"] <= len(now.table.deck) else in_use

    def _set_up(
        self, text: str, find_changes: Callable[[Document], Changes], *, unmarks: bool = False
    ) -> None:
        self._document.ask(lambda now: self._change(now, text, find_changes, unmarks=unmarks))

    def _change(
        self,
        now: Document,
        text: str,
        find_changes: Callable[[Document], Changes],
        *,
        unmarks: bool,
    ) -> None:
        def prepare() -> Edit:
            changes = find_changes(now)
            table = _reseated(now.table, now.settings.piles, changes["piles"])
            return Edit(table.unmarked(table.order) if unmarks else table, changes)

        self._push_prepared(text, prepare, lambda edit: _news_of_leavers(now, edit))

    def _push_prepared(
        self, text: str, prepare: Callable[[], Edit], news_of: Callable[[Edit], str]
    ) -> None:
        def push(edit: Edit) -> None:
            self._document.push(text, edit)
            if news := news_of(edit):
                self._messages.tell(news)

        is_quick = len(self._document.in_turn.table.deck) <= _QUICK_CARDS
        self._document.queue.hold(at_once(prepare), push, quick=is_quick)
