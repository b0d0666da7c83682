"""A whole sentence as lines of controls, one clause to a line."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from deckgui.odds.builder.clause_controls import ClauseControls
from deckgui.odds.builder.controls import (
    Actions,
    Button,
    Control,
    DropDown,
    Formula,
    Label,
    Line,
    Menu,
    Setter,
    drop_down,
)
from deckgui.odds.builder.options import Options
from deckgui.odds.builder.quantity_controls import NounForm, QuantityControls, subject_controls
from deckgui.odds.builder.sentence import (
    OF_FILTERS,
    OPERATORS,
    YES_OR_NO,
    Asked,
    Clause,
    Compound,
    Operator,
    Quantity,
    Sentence,
    Statistic,
    Subject,
    spliced,
)

_MOST_CLAUSES = 16
_HEADS = {
    Statistic.COUNT: "How many",
    Statistic.SUM: "The total",
    Statistic.MEAN: "The average",
    Statistic.MAX: "The highest",
    Statistic.MIN: "The lowest",
    Statistic.FIRST: "The place of the first",
    Statistic.PATTERN: "The shape by",
    Statistic.POKER: "The poker hand",
    Statistic.SHOWDOWN: "The showdown",
    Statistic.BLACKJACK: "The blackjack total",
    Statistic.CRIBBAGE: "The cribbage score",
}
_CHANCE = "The chance that"
_TWO_WAY = "A two-way table"


def sentence_lines(options: Options, sentence: Sentence, set_new: Setter[Sentence]) -> list[Line]:
    """Return the lines of a sentence. Using any control passes a changed sentence to `set_new`."""
    first, given = sentence.asked[0], sentence.given

    def set_asked(*asked: Asked) -> object:
        return set_new(Sentence(asked, given))

    def set_side(at: int, side: Asked) -> None:
        set_asked(*spliced(sentence.asked, at, side))

    def set_given(test: Compound | None) -> None:
        set_new(Sentence(sentence.asked, test))

    condition = Compound((options.default_clause(_first_quantity(options, first).subject),))
    more: Actions = {} if given else {"given that…": partial(set_given, condition)}
    columns = Compound((options.default_clause(Subject()),))
    head = _head(options, first, set_asked, partial(set_asked, first, columns))
    if len(sentence.asked) == 1:
        lines = _asked_lines(options, first, set_asked, [head], more)
    else:
        # Going back to the rows' own kind of question keeps the rows as they stand.
        back = replace(head, set=lambda to: set_asked(first) if to == head.value else head.set(to))
        lines = [Line([replace(back, value=_TWO_WAY)])]
        for at, side in enumerate(sentence.asked):
            choose = partial(set_side, at)
            lead: list[Control] = [Label(("rows:", "columns:")[at]), _head(options, side, choose)]
            lines += _asked_lines(options, side, choose, lead, more)
    if given:
        editor = CompoundEditor(options, given, set_given, partial(set_given, None))
        lines += editor.lines([Label("given that")], {})
    return lines


def _asked_lines(
    options: Options, asked: Asked, set_asked: Setter[Asked], lead: list[Control], more: Actions
) -> list[Line]:
    """Return the lines of a question, or of a table's side. `more` is added to their menus."""
    match asked:
        case Compound():
            return CompoundEditor(options, asked, set_asked).lines(lead, more)
        case Quantity():
            return [Line(lead, list(_distribution_controls(options, asked, set_asked, more)))]
    return [Line(lead, [Formula(asked), *_menu(more)])]


def _menu(actions: Actions) -> list[Control]:
    return [Menu("Add to this line", "+", actions)] if actions else []


def _first_quantity(options: Options, asked: Asked) -> Quantity:
    """Return the first quantity that is asked about, or a default if that is quantified."""
    match asked:
        case (Quantity() as first) | Compound([Clause(first), *_]) if not first.subject.quantifier:
            return first
    return options.default_count(Subject())


def _head(
    options: Options,
    asked: Asked,
    set_asked: Setter[Asked],
    make_two_way: Callable[[], object] | None = None,
) -> DropDown:
    """Return the drop-down that opens a question or, with no `make_two_way`, a table's side."""
    old = _first_quantity(options, asked)
    if old.statistic in YES_OR_NO:
        old = options.default_count(replace(old.subject, card=0))
    offered = {each: options.switched(old, each) for each in _HEADS} | {old.statistic.family: old}

    def choose(head: Statistic | str | None) -> None:
        if head == _TWO_WAY and make_two_way:
            make_two_way()
        elif head == _CHANCE:
            is_kept = old.statistic is not Statistic.COUNT or options.piles.size(old.subject) != 1
            clause = options.usual_clause(old) if is_kept else options.default_clause(old.subject)
            set_asked(Compound((clause,)))
        elif isinstance(head, Statistic) and (new := offered[head]):
            set_asked(new)

    sections: list[dict[Statistic | str | None, str]] = [
        {_CHANCE: _CHANCE if make_two_way else "Whether"},
        {each: title for each, title in _HEADS.items() if offered[each]},
        {_TWO_WAY: _TWO_WAY} if make_two_way else {},
    ]
    family = asked.statistic.family if isinstance(asked, Quantity) else None
    value = _CHANCE if isinstance(asked, Compound) else family
    return drop_down("What is asked", value, choose, *sections, title="The odds of")


def _distribution_controls(
    options: Options, quantity: Quantity, set_quantity: Setter[Quantity], more: Actions
) -> Iterator[Control]:
    """Yield what follows a head such as "How many"."""

    def set_subject(subject: Subject) -> None:
        new = quantity.of(subject)
        set_quantity(new if options.allows(new) else options.default_count(subject))

    family = quantity.statistic.family
    arguments = QuantityControls(options, quantity, set_quantity)
    what = arguments.controls(NounForm.MANY if family is Statistic.COUNT else NounForm.ONE)
    whose = subject_controls(options, quantity.subject, set_subject)
    if family is Statistic.SHOWDOWN:
        yield from (Label("of"), *whose, Label("against"), *what)
    else:
        yield from (*what, Label("in" if family in OF_FILTERS else "of"), *whose)
    if family is Statistic.FIRST:
        yield Label("(0 if none)")
    yield from _menu(arguments.additions() | more)


def _has_dangling(test: Compound) -> bool:
    """Return whether some clause says "that same one" with nothing to refer to."""
    continuing = (at for at, p in enumerate(test.parts) if isinstance(p, Clause) and p.continues)
    return not all(map(test.may_continue, continuing))


@dataclass(frozen=True)
class CompoundEditor:
    """Makes the lines of a test. Its only line can be taken out if there is a `remove_test`."""

    options: Options
    test: Compound
    set_test: Setter[Compound]
    remove_test: Callable[[], object] | None = None

    def lines(self, lead: list[Control], more: Actions) -> list[Line]:
        """Return the lines. `lead` opens the first, and `more` is added to the menu of each."""
        test = self.test
        lines = []
        for group in test.groups:
            is_bracketed = test.is_mixed and len(group) > 1
            for at in group:
                before, controls = [self._operator(at)] if at else lead, self._controls(at, more)
                if is_bracketed and at == group.start:
                    controls.insert(0, Label("either" if test.inner == "or" else "both"))
                elif is_bracketed:
                    before, controls = [], [*before, *controls]
                lines.append(Line(before, controls, group if is_bracketed else None))
        return lines

    def _controls(self, at: int, more: Actions) -> list[Control]:
        test = self.test
        part = test.parts[at]
        actions: Actions = {}
        if len(test.parts) < _MOST_CLAUSES:
            actions |= {f"{each}…": partial(self._add, at, each) for each in OPERATORS}
        if isinstance(part, Clause):
            clause = ClauseControls(
                self.options, part, lambda new: self._set(test.with_part(at, new))
            )
            controls = list(
                clause.controls(test.subject(at - 1) if test.may_continue(at) else None)
            )
            actions |= clause.additions()
        else:
            controls = [Formula(part)]
        regrouped = replace(test, outer=test.inner)
        if test.is_mixed and not _has_dangling(regrouped):
            actions["group the lines the other way"] = partial(self.set_test, regrouped)
        controls += _menu(actions | more)
        if remove := partial(self._remove, at) if test.operators else self.remove_test:
            controls.append(Button("Take out this line", "×", remove))
        return controls

    def _operator(self, at: int) -> Control:
        operators = self.test.operators

        def choose(operator: Operator) -> None:
            self._set(replace(self.test, operators=spliced(operators, at - 1, operator)))

        return drop_down("Joined by", operators[at - 1], choose, {each: each for each in OPERATORS})

    def _add(self, at: int, operator: Operator) -> None:
        test = self.test
        subject = test.subject(at)
        new = replace(self.options.default_clause(subject), continues=bool(subject.quantifier))
        operators = (*test.operators[:at], operator, *test.operators[at:])
        self._set(Compound(spliced(test.parts, at, test.parts[at], new), operators, test.outer))

    def _remove(self, at: int) -> None:
        test = self.test
        match test.parts[at : at + 2]:
            case Clause(continues=False), Clause() as following:
                test = test.with_part(at + 1, replace(following, continues=False))
        # The first of a group takes the group's operator with it, so that the rest stay apart.
        opens = any(len(group) > 1 and at == group.start for group in test.groups)
        operators = spliced(test.operators, at if opens or not at else at - 1)
        self._set(Compound(spliced(test.parts, at), operators, test.outer))

    def _set(self, test: Compound) -> None:
        """Set a changed test, mending any clause that the change has left senseless."""
        if not test.is_mixed:
            test = replace(test, outer="and")
        elif _has_dangling(test) and not _has_dangling(other := replace(test, outer=test.inner)):
            test = other
        for at, part in enumerate(test.parts):
            if isinstance(part, Clause):
                quantity = part.quantity.of(test.subject(at - 1 if part.continues else at))
                continues = part.continues and test.may_continue(at)
                clause = replace(part, quantity=quantity, continues=continues)
                if not self.options.allows(quantity):
                    clause = self.options.default_clause(quantity.subject)
                test = test.with_part(at, clause)
        self.set_test(test)
