"""Printing terms and deals as text that parses to them again. What was typed stays as typed."""

from collections.abc import Mapping, Sequence
from typing import assert_never

from deckgui.core.card_parser import in_quotes
from deckgui.core.card_text import first_free_places, write_known_cards
from deckgui.core.cards import CustomCard
from deckgui.core.deck import Deck
from deckgui.odds.language.text.parse_question import read_question
from deckgui.odds.language.text.ranges import write_range
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.piles import PileSpec, Using
from deckgui.odds.model.rules import Bottom, Once, Redraw, Rule, Until
from deckgui.odds.model.term import (
    Arithmetic,
    Call,
    Comparison,
    Given,
    Items,
    Logic,
    Name,
    Negative,
    Not,
    Number,
    OrBetter,
    Term,
    Text,
    Unreadable,
    walk,
)


def text_literal(text: str) -> str:
    """Return any text as a constant of the language: a quote inside it is doubled."""
    return '"' + text.replace('"', '""') + '"'


def write_term(term: Term | None) -> str:
    """Return the text of a question or of a part of one. No condition is the empty text."""
    if term is None:
        return ""
    if term.written:
        return term.written
    match term:
        case Number(text) | Name(text) | Unreadable(text):
            return text
        case Text(text):
            return text_literal(text)
        case Call(spelling, arguments):
            return f"{spelling}({', '.join(map(write_term, arguments))})"
        case Items(items):
            return ", ".join(map(write_term, items))
        case Given(asked, condition):
            return f"{write_term(asked)} given {write_term(condition)}"
        case Negative(operand):
            return f"-{_operand(operand, term)}"
        case Not(operand):
            return f"not {_operand(operand, term)}"
        case OrBetter(operand):
            return f"{_operand(operand, term)} or better"
        case Logic(tests, operator):
            return f" {operator} ".join(_operand(test, term) for test in tests)
        case Comparison(sides, ("<=", "<=")):
            return "{1} between {0} and {2}".format(*(_operand(side, term) for side in sides))
        case Comparison() | Arithmetic():
            gap = "" if isinstance(term, Arithmetic) and term.is_glued else " "
            first, *others = (_operand(each, term) for each in term.operands)
            signed = (gap.join(["", *pair]) for pair in zip(term.signs, others, strict=True))
            return first + "".join(signed)
    assert_never(term)


def _precedence(term: Term) -> int:
    """Return how tightly a term binds. `and` and `or` are level, so that a mixture is bracketed."""
    match term:
        case Items() | Given():
            return 0
        case Logic():
            return 1
        case Not():
            return 2
        case Comparison() | OrBetter():
            return 3
        case Arithmetic(signs=signs):
            return 4 if signs[0] in "+-" else 5
        case Negative():
            return 6
    return 7


def _operand(term: Term, parent: Term) -> str:
    """Return the text of an operand, in brackets if it needs them and was typed with none."""
    text = write_term(term)
    if _precedence(term) > _precedence(parent):
        return text
    # One pair of brackets round it all would make a call, which `(a) or (b)` does not.
    has_brackets = term.written.startswith("(") and isinstance(read_question(f"f{text}"), Call)
    return text if has_brackets else f"({text})"


def write_deal(deal: Deal, deck: Deck) -> str:
    """Return the text of a deal's piles, which is empty for one hand. Marks are no part of it."""
    if deal.text or deal.is_one_hand:
        return deal.text
    taken = {*deal.held, *deal.out}

    def known(pile: PileSpec) -> str:
        if isinstance(pile.known, Text):
            return pile.known.text.strip()
        places = first_free_places(deck, pile.known, taken)
        taken.update(places)
        return write_card_names(deck, places)

    return "; ".join(_pile(pile, known(pile) if pile.known else "") for pile in deal.piles)


def _pile(pile: PileSpec, known: str) -> str:
    using = pile.using.value if isinstance(pile.using, Using) else pile.using
    words = [
        f"{pile.name}:",
        f"{pile.copies} x" if pile.copies else "",
        "" if pile.size is None else str(pile.size),
        f"from {write_range(pile.hand_range.combos)}" if pile.hand_range else "",
        pile.start.words if pile.start else "",
        f"with {known}" if known else "",
        "" if using is None else f"using {using}",
        "shared" if pile.says_shared else "",  # The parser does not take it before `using`.
        "with replacement" if pile.replaces else "",
        _rule(pile.rule),
    ]
    return " ".join(filter(None, words))


def _rule(rule: Rule[Term]) -> str:
    match rule:
        case Once():
            return ""
        case Until(test):
            return f"until {write_term(test)}"
        case Redraw(test, limit, bottom):
            times = "" if limit is None else f" {limit} time{'s' * (limit != 1)}"
            return f"redraw{times} unless {write_term(test)}{_bottom(bottom) if bottom else ''}"
    assert_never(rule)


def _bottom(bottom: Bottom) -> str:
    keeping = f" keeping {bottom.keeping} {write_term(bottom.kind)}" if bottom.kind else ""
    return f" then bottom {write_term(bottom.count)}{keeping}"


def write_card_names(deck: Deck, places: Sequence[int]) -> str:
    """Return a pile's known cards as text.

    Names of the user's own go in quotes, since they may hold `until` or a semicolon.
    """
    if CustomCard not in deck.families:
        return write_known_cards(deck, places)
    if len(set(deck.columns["name"])) == len(deck.counts):
        return ", ".join(in_quotes(deck.cards[place].name) for place in places)
    kinds = {card: at for at, card in enumerate(deck.counts)}
    namesakes: dict[str, list[int]] = {}
    for place in sorted(range(len(deck)), key=lambda place: kinds[deck.cards[place]]):
        namesakes.setdefault(deck.cards[place].name, []).append(place)

    def written(place: int) -> str:
        card = deck.cards[place]
        alike = namesakes[card.name]
        needs_number = len(alike) > deck.counts[card]
        return in_quotes(card.name, number=alike.index(place) + 1 if needs_number else None)

    return ", ".join(map(written, places))


def with_piles_renamed(question: str, names: Mapping[str, str]) -> str:
    """Return the text of a question or a condition, as typed but for its piles' new names."""
    words = (term for term in walk(read_question(question)) if isinstance(term, Name))
    for word in sorted(words, key=lambda term: term.span, reverse=True):
        if word.word in names:
            question = question[: word.span[0]] + names[word.word] + question[word.span[1] :]
    return question
