"""What the code that binds each kind of term can see, and can ask of the binder."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from deckgui.core.errors import InputError
from deckgui.odds.expressions.cards_in_play import CardsInPlay
from deckgui.odds.expressions.phrases import Phrase
from deckgui.odds.expressions.selection import Selection
from deckgui.odds.expressions.tree import Expression
from deckgui.odds.expressions.values import Value
from deckgui.odds.language.binding.bare_words import BareWords
from deckgui.odds.language.binding.pile_names import Group, PileNames
from deckgui.odds.language.binding.rank_scales import Scale
from deckgui.odds.language.binding.scope import Scope
from deckgui.odds.language.binding.unnamed_piles import implied_pile
from deckgui.odds.model.term import Call, Name, Source, Span, Term, Text, is_call, walk


@dataclass(frozen=True)
class WatchedTest:
    """A test within a question, kept so that a note can say if it always or never holds."""

    # Its plain words or, where those differ from pile to pile, how it was written.
    text: str
    span: Span
    # What it came to for each pile that it was asked of.
    uses: list[tuple[Expression, Scope]] = field(default_factory=list)


@contextmanager
def blaming(source: Source) -> Iterator[None]:
    """Mark errors with this field and span. The innermost span wins."""
    try:
        yield
    except InputError as error:
        error.field = source.field
        error.span = error.span or source.span
        raise


class Context(ABC):
    """The cards and piles that terms are bound to. `Binder` supplies the recursion."""

    def __init__(
        self,
        cards: CardsInPlay,
        names: PileNames,
        *,
        in_a_rule: bool = False,
        scale: Scale = Scale.USUAL,
    ) -> None:
        self.cards = cards
        self.names = names
        self.in_a_rule = in_a_rule
        self.words = BareWords(cards, names, scale, in_a_rule=in_a_rule)
        self.watched: dict[Span, WatchedTest] = {}

    @abstractmethod
    def value(self, term: Term, scope: Scope) -> Value:
        """Bind a term of any kind."""

    @abstractmethod
    def test(self, term: Term, scope: Scope) -> Value:
        """Bind a term that must be a yes/no test."""

    @abstractmethod
    def try_test(self, term: Term, scope: Scope) -> Value | None:
        """Bind a test, or return None. Either way, leave no note and no watched test behind."""

    @abstractmethod
    def amount(self, term: Term, scope: Scope) -> Value:
        """Bind a term that must be a number, or a test that counts as 1 or 0."""

    @abstractmethod
    def word_of(self, term: Name | Call, scope: Scope) -> Value:
        """Bind a word such as `aces` or `hcp`, whose pile is that of the scope."""

    @abstractmethod
    def on_scale(self, scale: Scale) -> "Context":
        """Return a binder that numbers the ranks in another way."""

    def watch(self, source: Source, test: Expression, scope: Scope, said: Phrase) -> None:
        words = f"a card {said.text}" if said.plural else said.text
        watched = self.watched.setdefault(source.span, WatchedTest(words, source.span))
        if watched.text != words:
            shared = f"a pile {said.predicate}" if said.predicate else source.written
            self.watched[source.span] = replace(watched, text=shared)
        watched.uses.append((test, scope))

    def implied_pile(self, term: Term, scope: Scope) -> Selection:
        with blaming(term.source):
            return implied_pile(self.names, term, scope)

    def group_named(self, term: Term, scope: Scope) -> Group:
        return self.names.group(term, self._pile_of_cards(term, scope))

    def pile_named(self, term: Term, scope: Scope) -> Selection:
        return self.names.one(term, self._pile_of_cards(term, scope))

    def _pile_of_cards(self, term: Term, scope: Scope) -> Selection:
        """Return the pile that any `card(2)` or `choose(2)` in the name of a pile is from."""
        cards = (
            each for each in walk(term) if is_call(each, "card", "choose") and not each.children[1:]
        )
        return next((self.implied_pile(card, scope) for card in cards), scope.pile)

    def in_quotes(self, term: Term, scope: Scope) -> Value | None:
        """Return the test or the count of the cards that quoted text names, if it names any."""
        if not (isinstance(term, Text) and self.words.tests.in_quotes(term.text)):
            return None
        pile = self.implied_pile(term, scope)
        return self.words.in_quotes(term.text, Scope(pile, scope.of_a_card))
