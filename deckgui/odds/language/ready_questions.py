"""Ready questions, for people who would rather not make their own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckgui.core.cards import (
    CodedCard,
    CustomCard,
    NumberedCard,
    PlayingCard,
    TarotCard,
)
from deckgui.core.deck import Deck
from deckgui.odds.expressions.cards_in_play import is_numeric
from deckgui.odds.language.deck_questions import ReadyQuestion as ReadyQuestion
from deckgui.odds.language.deck_questions import has_resource, own_questions, until_first
from deckgui.odds.language.question import fits, with_piles_named
from deckgui.odds.language.requests import read_request
from deckgui.odds.model.request import Request

# With this many cards a hand can be asked most things, poker included.
_TRIAL_HAND = 5


def ready_questions(deck: Deck) -> list[ReadyQuestion]:
    """Return the questions to offer for a deck. The first suits any hand size."""
    return list(deck.cached(_ready_questions))


def _ready_questions(deck: Deck) -> list[ReadyQuestion]:
    total = [ReadyQuestion("Total value of the hand", "total")]
    questions = [
        *(total if is_numeric(deck.columns.get("value", ())) else ()),
        *own_questions(deck),
        *_for_playing_cards(deck),
    ]
    return [ready for ready in questions if (ready.cards or 1) <= len(deck)]


def naming_a_pile(questions: Sequence[ReadyQuestion], request: Request) -> list[ReadyQuestion]:
    """Return the questions, each about the likeliest pile if the request deals several."""
    if request.deal.is_one_hand:
        return list(questions)
    named = with_piles_named([ready.question for ready in questions], request)
    return [
        replace(ready, words=f"{ready.words} ({text.meaning})", question=str(text))
        if text.meaning and not ready.cards
        else ready
        for ready, text in zip(questions, named, strict=True)
    ]


def fitting_question(old: Deck, new: Deck, question: str, given: str) -> tuple[str, str]:
    """Return the question and condition for another deck: the same ones, where they fit it."""

    def fits_the_new(text: str) -> bool:
        return fits(read_request(new, text, cards=min(len(new), _TRIAL_HAND)))

    offered = [ready.question for ready in ready_questions(new)]
    before = [ready.question for ready in ready_questions(old)]
    # An edit may push a question off the ready list, but the user is still watching its answer.
    is_left_behind = question in before and not _shares_most_cards(old, new)
    outdated = question not in offered and (is_left_behind or not fits_the_new(question))
    # A new column brings a new default, and tagging lands brings up their question.
    has_news = new.headings != old.headings or (has_resource(new) and not has_resource(old))
    if outdated or (question == before[0] and has_news):
        question = offered[0]
    return question, given if given.strip() and fits_the_new(given) else ""


def _shares_most_cards(old: Deck, new: Deck) -> bool:
    names = set(new.columns["name"])
    is_own = CustomCard in old.families and CustomCard in new.families
    return is_own and 2 * len(names.intersection(old.columns["name"])) > len(names)


def _for_playing_cards(deck: Deck) -> Iterator[ReadyQuestion]:
    if not all(isinstance(card, CodedCard) for card in deck.counts):
        return
    suited = all(card.suited for card in deck.counts if isinstance(card, PlayingCard))
    if NumberedCard not in deck.families:
        yield ReadyQuestion("At least two aces", "aces >= 2")
        yield ReadyQuestion("How many hearts", "count(hearts)")
        yield until_first(deck, "ace", "ace")
        yield ReadyQuestion("Two-way table: are hearts and aces independent?", "hearts, aces")
    if suited:
        yield ReadyQuestion("Poker: the hand", "poker", 5, size_words="in five cards")
        yield ReadyQuestion(
            "Poker: a flush or better", 'poker >= "flush"', 7, size_words="in seven cards"
        )
    if deck.families == {PlayingCard}:
        yield ReadyQuestion("Bridge: high-card points", "hcp", 13)
        yield ReadyQuestion(
            "Bridge: balanced with 15 to 17 points", "balanced and 15 <= hcp <= 17", 13
        )
        if suited:
            yield ReadyQuestion("Blackjack: 21", "blackjack == 21", 2, size_words="in two cards")
    if TarotCard in deck.families:
        for kind, ranks in (("trumps", "rank > 0"), ("bouts", "rank in (0, 1, 21)")):
            question = f"count(suit == trumps and {ranks})"
            yield ReadyQuestion(f"Tarot: {kind}", question, 18, size_words="in a hand of 18")
    if any(card.suit == 0 for card in deck.counts):
        yield ReadyQuestion("At least one joker", "jokers >= 1")
    yield ReadyQuestion("How the suits split", "pattern(suit)")
    yield ReadyQuestion("All of one suit", "distinct(suit) == 1")
    yield ReadyQuestion("How many different ranks", "distinct(rank)")
    yield ReadyQuestion("The highest rank", "max(rank)")
