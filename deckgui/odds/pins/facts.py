"""All that can move a pin's answer, each thing in a few plain words."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import assert_never

from deckgui.core.cards import CustomCard
from deckgui.core.errors import InputError
from deckgui.core.notation import write_card
from deckgui.core.words import capitalised, counted, shortened
from deckgui.odds.expressions.cards_in_play import CardsInPlay
from deckgui.odds.expressions.phrases import cards_named, pile_subject
from deckgui.odds.language.binding.deal import bind_deal
from deckgui.odds.language.binding.describe_deal import Share
from deckgui.odds.language.question import bind
from deckgui.odds.language.ready_questions import ready_questions
from deckgui.odds.language.text.printing import write_term
from deckgui.odds.language.text.ranges import write_range
from deckgui.odds.model.piles import LONE_PILE, PLAYERS
from deckgui.odds.model.ranking import Ranking
from deckgui.odds.model.rules import Once, Redraw, Until
from deckgui.odds.model.term import Term
from deckgui.odds.pins.pin import Pin
from deckgui.odds.pins.sweep_choices import tags_read
from deckgui.odds.pins.sweeps import NumberSweep, tagged
from deckgui.odds.pins.turn_sweep import TurnSweep
from deckgui.odds.report.chosen import chosen_words
from deckgui.odds.report.view import View
from deckgui.odds.table.from_here import question_from_here
from deckgui.shuffles.methods import find_method
from deckgui.shuffles.order_names import name_passes

# More known cards than this are counted, and named only if that leaves two pins alike.
_MOST_NAMED = 5
_LONGEST_RANGE = 32
_NONE_KNOWN = "no known cards"
_OWN_HANDS = (LONE_PILE, "me")


class Topic(Enum):
    QUESTION = auto()
    CONDITION = auto()
    DECK = auto()
    GAME = auto()
    RULE = auto()
    POKER = auto()
    KNOWN = auto()
    SHUFFLE = auto()


@dataclass(frozen=True)
class Fact:
    """One thing that is true of a pin.

    Facts are compared as they are worded, since a label can only tell what reads differently.
    One with no words does not apply to its pin, and is no difference from any other.
    """

    topic: Topic
    words: str
    about: object = None
    # It says only that something is absent, such as a condition.
    is_default: bool = False
    # What brief words leave out.
    in_full: str = ""
    # It is told wherever it differs, even if most pins share it.
    is_always_told: bool = False

    @property
    def key(self) -> object:
        """What it is about. Facts of one key are compared with each other."""
        return self.topic, self.about

    def agrees_with(self, other: "Fact") -> bool:
        return self == other or (self.is_default and other.is_default)


class PinFacts:
    """The facts of one pin, by their keys."""

    def __init__(self, pin: Pin, of_its_deck: Fact) -> None:
        self._pin = pin
        self._request = request = pin.request
        text = write_term(request.asked)
        self.game = game = request.deal.game
        of_the_game = {text: words for words, text in game.questions.items()} if game else {}
        self.asks_of_its_game = text in of_the_game
        listed = {ready.question: ready.words for ready in ready_questions(request.deck)}
        self.question = (listed | of_the_game).get(text) or self._read(request.asked)
        self.question = capitalised(self.question) + _as_viewed(pin)
        if isinstance(pin.sweep, TurnSweep):
            with suppress(InputError):
                self.question = pin.sweep.worded(self.question, request)
        given = " and ".join(map(self._read, request.conditions))
        given = given and f"given that {given}"
        is_fair = find_method(request.method).is_fair
        shuffle = "fair shuffle" if is_fair else name_passes(request.method, request.passes)
        facts = (
            Fact(Topic.QUESTION, self.question, is_always_told=True),
            Fact(Topic.CONDITION, given or "no condition", is_default=not given),
            of_its_deck,
            *([Fact(Topic.GAME, game.title)] if game else []),
            *self._of_the_deal(),
            Fact(Topic.SHUFFLE, shuffle, is_default=is_fair),
        )
        self.facts = {fact.key: fact for fact in facts}

    def _read(self, term: Term) -> str:
        """Return a question or a condition in words, or as it was typed if it cannot be read."""
        try:
            return bind(replace(self._request, question=term, given=None)).measured
        except InputError:
            return write_term(term)

    def _of_the_deal(self) -> Iterator[Fact]:
        try:
            question = question_from_here(self._request, self._pin.position)
            shares = bind_deal(self._request.deck, self._request.deal).shares
        except InputError:
            return
        yield from _of_poker(question.cards)
        places = question.cards.places
        known = {pile.name: [places[card] for card in pile.known] for pile in question.piles}
        for share in shares:
            is_alone = len(shares) == 1 and not share.written.copies
            yield self._of_the_size(share, is_alone=is_alone)
            is_past = len(known.get(share.written.name, ())) == share.size
            for fact in _of_the_rule(share, is_alone=is_alone):
                yield replace(fact, words="") if is_past else fact
        out = question.request.deal.out
        has_known = any(known.values()) or bool(out)
        for name, cards in known.items():
            called = pile_subject(name).name.removeprefix("the ")
            lead = "holding" if name in _OWN_HANDS else f"{called} with"
            none = f"{called} unknown" if has_known else _NONE_KNOWN
            yield self._of_cards(lead, cards, about=name, none=none)
        none = "no cards out" if has_known else _NONE_KNOWN
        yield self._of_cards("without", out, about=None, none=none)

    def _of_the_size(self, share: Share, *, is_alone: bool) -> Fact:
        written = share.written
        sweeps = (each for each in self._pin.sweeps if isinstance(each, NumberSweep))
        sized = [each for each in sweeps if each.sized_pile == written.name]
        game = self.game
        words = counted(share.size, "card")
        if written.hand_range:
            words = ""
        elif ending := _how_it_ends(share):
            words = ending
        elif sized:
            words = f"{words} each" if all(each.of_group for each in sized) else ""
        elif written.name == PLAYERS and written.copies:
            words = f"{counted(written.copies, 'hand')} of {share.size:,}"
        elif game and written.name == game.rival_pile and self._request.deal.is_as_listed:
            words = counted(1 + len(written.member_names), "player")
        elif not is_alone:
            words += f" to {share.whom}"
        return Fact(Topic.RULE, words, about=("size", "" if is_alone else written.name))

    def _of_cards(self, lead: str, places: Sequence[int], *, about: object, none: str) -> Fact:
        if not places:
            return Fact(Topic.KNOWN, none, about=about, is_default=True)
        deck = self._request.deck
        cards = [deck.cards[place] for place in places]
        named = " ".join(write_card(card).strip() for card in cards)
        named = cards_named(cards) if CustomCard in deck.families else named
        if len(cards) <= _MOST_NAMED:
            return Fact(Topic.KNOWN, f"{lead} {named}", about=about)
        brief = counted(len(cards), "card")
        for tag in tags_read(self._request)[:1]:
            brief = f"{tagged(tag, len(deck.tags[tag].intersection(places)))} in {brief}"
        return Fact(Topic.KNOWN, f"{lead} {brief}", about=about, in_full=named)


def _of_poker(cards: CardsInPlay) -> Iterator[Fact]:
    wild = f"{cards.wild.name} wild" if cards.wild else "no wild cards"
    if cards.poker_hands:
        yield Fact(Topic.POKER, wild, about="wild", is_default=not cards.wild)
        is_usual = cards.ranking is Ranking.STANDARD
        ranking = f"{'usual' if is_usual else 'short-deck'} ranking"
        yield Fact(Topic.POKER, ranking, about="ranking", is_default=is_usual)


def _as_viewed(pin: Pin) -> str:
    if pin.chosen:
        return f" ({chosen_words(pin.chosen)})"
    return "" if pin.view is View.EXACTLY or pin.sweep else f" (“{pin.view.value}” view)"


def _how_it_ends(share: Share) -> str:
    """Return the words that stand in place of a pile's size, if its rule decides that."""
    match share.written.rule:
        case Once() | Redraw():
            return ""
        case Until():
            return f"until {share.test.text}" if share.test else ""
    assert_never(share.written.rule)


def _of_the_rule(share: Share, *, is_alone: bool) -> Iterator[Fact]:
    written = share.written
    pile = "" if is_alone else written.name
    whose = "" if is_alone or written.name == LONE_PILE else f" for {share.whom}"
    match written.rule:
        case Once() | Until():
            is_redrawn = False
            redraws = "no mulligan"
        case Redraw(_, limit):
            is_redrawn = True
            redraws = "with mulligans" if limit is None else f"up to {counted(limit, 'mulligan')}"
        case _:
            assert_never(written.rule)
    yield Fact(Topic.RULE, redraws + whose, about=("redraws", pile), is_default=not is_redrawn)
    keeping = f"kept if {share.test.text}" if is_redrawn and share.test else ""
    yield Fact(Topic.RULE, keeping, about=("keeping", pile))
    how_many, _, which = share.bottom.removeprefix("then ").partition(", ")
    bottom = how_many or "nothing put on the bottom" * is_redrawn
    yield Fact(Topic.RULE, bottom, about=("bottom", pile), is_default=not how_many)
    yield Fact(Topic.RULE, which.replace("chosen at", "bottomed at"), about=("bottom kind", pile))
    hands = write_range(written.hand_range.combos) if written.hand_range else "any hand"
    holder = "" if is_alone else f"{share.whom} "
    yield Fact(
        Topic.RULE,
        f"{holder}from {shortened(hands, _LONGEST_RANGE)}",
        about=("range", pile),
        is_default=hands == "any hand",
        in_full=hands if len(hands) > _LONGEST_RANGE else "",
    )
    yield Fact(Topic.RULE, written.start.words if written.start else "", about=("start", pile))
    replacement = f"{'with' if written.replaces else 'without'} replacement{whose}"
    yield Fact(Topic.RULE, replacement, about=("replaces", pile), is_default=not written.replaces)
