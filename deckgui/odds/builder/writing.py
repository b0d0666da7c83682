"""A sentence as the text of a question."""

from collections.abc import Iterator, Sequence

from deckgui.odds.builder.choices import Choices
from deckgui.odds.builder.sentence import (
    BETWEEN,
    YES_OR_NO,
    Asks,
    Clause,
    Joined,
    Joiner,
    Measure,
    Over,
    Paired,
    Part,
    Sentence,
    Shown,
    Single,
    Trait,
    Typed,
    Whose,
)


def write_sentence(sentence: Sentence, choices: Choices) -> tuple[str, str]:
    """The question and its condition."""
    given = write_test(sentence.given, choices) if sentence.given else ""
    return _asked(sentence.asked, choices), given


def _asked(asked: Single | Paired, choices: Choices) -> str:
    match asked:
        case Typed(text):
            return text
        case Shown(whose, measure) if measure == Measure(Asks.SUM, choices.deck.total_column):
            return _call("total", _pile(whose, choices))
        case Shown(whose, measure):
            return _measure(measure, _pile(whose, choices), whose, choices)
        case Paired(down, across):
            return f"{_asked(down, choices)}, {_asked(across, choices)}"
    return write_test(asked, choices)


def write_test(test: Joined, choices: Choices) -> str:
    if not test.is_mixed:
        return _run(test.parts, test.joiners[0] if test.joiners else test.outer, choices)
    parts: list[Part] = []
    for group in test.groups:
        inner = test.parts[group.start : group.stop]
        is_bracketed = len(inner) > 1
        parts += [Typed(f"({_run(inner, test.outer.other, choices)})")] if is_bracketed else inner
    return _run(parts, test.outer, choices)


def _run(parts: Sequence[Part], joiner: Joiner, choices: Choices) -> str:
    joining = f" {joiner.value} "
    texts = []
    for first, *same in _about_one_pile(parts):
        if isinstance(first, Typed):
            texts.append(first.text)
        elif first.whose.over is Over.ONE:
            texts.append(_clause(first, _pile(first.whose, choices), choices))
        else:
            tests = (_clause(c, "", choices) for c in (first, *same) if isinstance(c, Clause))
            piles = " + ".join(first.whose.names)
            texts.append(_call(first.whose.over.value, joining.join(tests), piles))
    return joining.join(texts)


def _about_one_pile(parts: Sequence[Part]) -> Iterator[list[Part]]:
    run = [parts[0]]
    for part in parts[1:]:
        if not (isinstance(part, Clause) and part.whose.over is Over.SAME):
            yield run
            run = []
        run.append(part)
    yield run


def _call(word: str, *arguments: str) -> str:
    return f"{word}({', '.join(filter(None, arguments))})" if any(arguments) else word


def _named(whose: Whose, choices: Choices) -> str:
    return " + ".join(choices.piles.names_of(whose))


def _pile(whose: Whose, choices: Choices) -> str:
    piles = "" if choices.piles.alias and not whose.names else _named(whose, choices)
    return _call("card", str(whose.card), piles) if whose.card else piles


def _compared(left: str, sign: str, values: Sequence[str]) -> str:
    if sign == BETWEEN:
        return f"{left} between {values[0]} and {values[1]}"
    if len(values) > 1:
        return f"{left} {'in' if sign == '==' else 'not in'} ({', '.join(values)})"
    return f"{left} {sign} {values[0]}"


def _trait(trait: Trait) -> str:
    return _compared(trait.word, trait.sign, trait.values) if trait.sign else trait.word


def _measure(measure: Measure, pile: str, whose: Whose, choices: Choices) -> str:
    if measure.rivals is not None:
        return _call("showdown", _named(whose, choices), _named(measure.rivals, choices))
    if measure == Measure(Asks.SUM, "value"):
        return _call("total", pile)
    cards = f" {measure.joiner.value} ".join(map(_trait, measure.traits))
    word = Asks.COUNT.value if measure.asks is Asks.IS else measure.asks.value
    return _call(word, measure.column or cards, pile)


def _clause(clause: Clause, pile: str, choices: Choices) -> str:
    measure = clause.measure
    left = _measure(measure, pile, clause.whose, choices)
    if measure.asks in (Asks.COUNT, Asks.IS):
        first, *others = measure.traits
        if not (others or first.sign):
            is_one = measure.asks is Asks.IS
            left = _call(choices.deck.singular(first.word) if is_one else first.word, pile)
        elif measure.asks is Asks.IS:
            return f"{left} == {int(clause.sign == '==')}"
    if measure.asks in YES_OR_NO:
        return left if clause.sign == "==" else f"not {left}"
    return _compared(left, clause.sign, clause.values)
