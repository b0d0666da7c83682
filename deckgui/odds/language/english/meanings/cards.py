"""The grammar's words for kinds of card and for columns."""

from deckgui.core.errors import InputError
from deckgui.core.words import counted
from deckgui.odds.expressions.cards_in_play import is_joker
from deckgui.odds.expressions.tree import all_of
from deckgui.odds.language.binding.binder import Binder
from deckgui.odds.language.binding.scope import Scope
from deckgui.odds.language.english.meanings.piles import Piles
from deckgui.odds.language.english.meanings.refusals import NotMeant, Unclear
from deckgui.odds.language.english.templates import (
    TRUE,
    as_typed,
    formal,
    template,
    whole_number,
)
from deckgui.odds.language.text.printing import write_term
from deckgui.odds.model.term import (
    Logic,
    Name,
    Number,
    Term,
    text_of,
    walk,
)
from deckgui.odds.words.card_tests import word_for

_COST_COLUMNS = ("cost", "cmc", "mana_value", "mv", "mana_cost")
_RANKS = range(2, 11)


class Cards(Piles):
    def a_rank(self, rank: Term) -> Term:
        if isinstance(rank, Number) and not self._cards.are_playing_cards:
            return formal("rank == _1", rank)
        if isinstance(rank, Number) and whole_number(rank) not in _RANKS:
            raise InputError(f"No playing card is a {rank.digits}.")
        value = whole_number(rank) if isinstance(rank, Number) else text_of(rank).upper()
        return Name(word_for(rank=value).name)

    def one_eyed(self, court: Term) -> Term:
        if text_of(court) != "j":
            raise InputError("Name those cards, as in KD.")
        return template("JS or JH")

    def all_of_them(self, kind: Term, number: Term) -> Term:
        """The kind of "both red kings" or "the four queens", of which the deck has just so many."""
        if kind == TRUE or self._copies(kind) != whole_number(number):
            raise NotMeant
        return kind

    def in_the_deck(self, kind: Term) -> Term:
        return Number(str(self._copies(kind)))

    def different(self, column: Term, stated: Term | None = None) -> Term:
        scope = Scope(self._names.whole(0), of_a_card=True)
        cell = Binder(self._cards, self._names).value(as_typed(column), scope)
        cells = self._cards.each_card(cell.expression)[self._cards.each_card(cell.present) > 0]
        number = Number(str(len(set(cells.tolist()))))
        if stated not in (None, number):
            raise InputError(f"The deck has {number.digits} of those.")
        return number

    def with_numbers(self, column: Term) -> Term:
        """A column that a number can describe, as in "3 mana" but not "one suit"."""
        is_unclear = column == Name("value") and self._cards.has_unclear_value
        if is_unclear or text_of(column) in ("rank", "suit"):
            raise InputError(f"Say which {text_of(column)} is meant, or how many different ones.")
        return column

    def adding_up(self, column: Term) -> Term:
        """A column whose "average" may be of the hand's total, unlike a rank or a cost."""
        if text_of(column) in ("rank", *_COST_COLUMNS):
            raise InputError("Say whether it is the total.")
        return column

    def cost_column(self) -> Term:
        return Name(next((name for name in _COST_COLUMNS if name in self._cards.headings), "cost"))

    def with_jokers(self, question: Term, number: Term) -> Term:
        jokers, wanted = sum(map(is_joker, self._cards.deck)), whole_number(number)
        has = f"This deck has {counted(jokers, 'joker') if jokers else 'no jokers'}."
        if jokers < wanted:
            raise Unclear(f"{has} Add them with --jokers {wanted}, or choose the deck A shoe.")
        if jokers > wanted:
            raise InputError(has)
        return question

    def _copies(self, kind: Term) -> int:
        """Return how many cards are of a kind. The binder would refuse "red and spade" whole."""
        scope = Scope(self._names.whole(0), of_a_card=True)
        binder = Binder(self._cards, self._names)
        is_both = isinstance(kind, Logic) and kind.operator == "and"
        tests = (
            binder.test(as_typed(each), scope) for each in (kind.children if is_both else [kind])
        )
        return int(self._cards.each_card(all_of(*(test.expression for test in tests))).sum())

    def _check_some_card_is(self, kind: Term) -> None:
        """Refuse words side by side that no card answers to, such as "an ace king"."""
        for each in walk(kind):
            if isinstance(each, Logic) and each.operator == "and" and not self._copies(each):
                raise InputError(f"No card of this deck is {write_term(each)}.")
