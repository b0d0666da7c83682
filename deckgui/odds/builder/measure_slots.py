"""The drop-downs that say whose cards are looked at, and what is measured of them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from deckgui.odds.builder.choices import Choices, previous
from deckgui.odds.builder.sentence import Asks, Joiner, Measure, Shown, Trait, Whose
from deckgui.odds.builder.slots import Number, Put, Slot, Words, pick, swapped
from deckgui.odds.expressions.phrases import Noun, card_kind, column_noun
from deckgui.odds.words.vocabulary import PLACE_WORD

_RELATIONS = {"==": "is", "!=": "is not"}
_ORDERINGS = {">=": "is at least", "<=": "is at most", ">": "is above", "<": "is below"}
_TAKE_OUT = "(take this out)"
_NOUNS = {
    Asks.POINTS: Noun("point", "points"),
    Asks.SIZE: Noun("card", "cards"),
    Asks.REDRAWS: Noun("mulligan", "mulligans"),
}


class Form(Enum):
    ONE = auto()
    MANY = auto()
    WITH_ARTICLE = auto()

    def of(self, noun: Noun) -> str:
        if self is Form.WITH_ARTICLE:
            return card_kind(noun).text.removeprefix("is ").replace("an of ", "one of ", 1)
        return noun.one if self is Form.ONE else noun.many


class _Opens(Enum):
    """A choice that brings further drop-downs."""

    CARD = auto()
    COPIES = Noun("copy of", "copies of")
    COLUMN = Noun("card whose", "cards whose")


def whose_slots(
    choices: Choices, whose: Whose, put: Put[Whose], *more: Whose, in_a_test: bool = False
) -> Iterator[Slot]:
    piles = choices.piles
    within = replace(whose, card=0)

    def choose(chosen: Whose | _Opens) -> None:
        first_card = replace(within if within in piles.alone else Whose(), card=1)
        put(chosen if isinstance(chosen, Whose) else first_card)

    sections: list[Mapping[Whose | _Opens, str]] = [
        {each: piles.title(each) for each in section}
        for section in ((*more, *piles.alone), piles.quantified * in_a_test, piles.together)
    ]
    sections.append({_Opens.CARD: "card number"})
    value = _Opens.CARD if whose.card else whose
    yield pick("Whose cards", value, piles.title(whose), choose, *sections)
    if not whose.card:
        return
    yield Number(
        name="Which card",
        value=str(whose.card),
        put=lambda place: put(replace(whose, card=int(place))),
        least=1,
        most=piles.size(within) or len(choices.deck.deck),
    )
    if len(piles.alone) > 1:

        def move(chosen: Whose) -> None:
            put(replace(chosen, card=min(whose.card, piles.size(chosen) or whose.card)))

        yield Words("of")
        titles = {each: piles.title(each) for each in piles.alone}
        yield pick("Of which pile", within, piles.title(within), move, titles)


def values_slots(
    name: str,
    sign: str,
    values: tuple[str, ...],
    put: Put[tuple[str, ...]],
    *sections: Mapping[str, str],
) -> Iterator[Slot]:
    """One value, or several with "or" between them."""

    def choose(at: int, value: str) -> None:
        put(swapped(values, at, *filter(None, [value])))

    removal = {"": _TAKE_OUT} if len(values) > 1 else {}
    for at, value in enumerate(values):
        if at:
            yield Words("nor" if sign == "!=" else "or")
        yield pick(name, value, value.strip("\"'"), partial(choose, at), removal, *sections)


class MeasureSlots:
    def __init__(self, choices: Choices, shown: Shown, put: Put[Measure]) -> None:
        self._choices = choices
        self._deck = choices.deck
        self._whose = shown.whose
        self._measure = shown.measure
        self._put = put

    def slots(self, form: Form) -> Iterator[Slot]:
        """What follows the measure's own name."""
        measure = self._measure
        if measure.asks.family in (Asks.COUNT, Asks.FIRST, Asks.IS):
            yield from self._things(form)
        elif measure.column:
            titles = {c: self._deck.columns[c] for c in self._choices.columns_for(measure.asks)}
            put = self._put
            yield pick(
                "Column",
                measure.column,
                self._deck.columns.get(measure.column, measure.column),
                lambda c: put(replace(measure, column=c)),
                titles,
            )
        elif measure.rivals is not None:
            piles = self._choices.piles
            rivals = {each: piles.title(each) for each in piles.rivals(self._whose)}
            title = piles.title(measure.rivals)
            yield pick("Against", measure.rivals, title, self._put_rivals, rivals)

    def additions(self) -> dict[str, Callable[[], object]]:
        """Ways to say more about which cards count."""
        measure = self._measure
        if not measure.traits or measure.asks is Asks.POINTS:
            return {}
        traits = (*measure.traits, self._choices.first_trait(*measure.traits))
        titles = {Joiner.AND: "only cards that are also…", Joiner.OR: "other cards as well…"}
        longer = {
            title: replace(measure, traits=traits, joiner=joiner)
            for joiner, title in titles.items()
            if len(measure.traits) == 1 or joiner is measure.joiner
        }
        for at, trait in enumerate(measure.traits):
            if trait.sign in _RELATIONS and not self._choices.minds_places(trait):
                unused = (v for v in self._deck.values(trait.word) if v not in trait.values)
                if value := next(unused, None):
                    wider = swapped(
                        measure.traits, at, replace(trait, values=(*trait.values, value))
                    )
                    what = "card" if trait.word == "name" else self._deck.columns[trait.word]
                    longer[f"another {what}…"] = replace(measure, traits=wider)
        return {title: partial(self._put, each) for title, each in longer.items()}

    def _put_rivals(self, rivals: Whose) -> None:
        self._put(replace(self._measure, rivals=rivals))

    def _put_trait(self, at: int, *trait: Trait) -> None:
        old = self._measure
        if old.asks.family is Asks.COUNT and old.asks is not Asks.COUNT:
            self._put(Measure(Asks.COUNT, traits=trait))
            return
        traits = swapped(old.traits, at, *trait)
        self._put(replace(old, traits=traits, joiner=old.joiner if traits[1:] else Joiner.AND))

    def _noun(self, measure: Measure) -> Noun:
        title = self._deck.columns.get(measure.column, "")
        is_name = measure.column == "name"
        if measure.asks is Asks.DISTINCT:
            noun = _NOUNS[Asks.SIZE] if is_name else column_noun(title)
            return Noun(f"different {noun.one}", f"different {noun.many}")
        if measure.asks is Asks.ALIKE and is_name:
            return Noun("copy of the commonest card", "copies of the commonest card")
        if measure.asks is Asks.ALIKE:
            return Noun(f"card of the commonest {title}", f"cards of the commonest {title}")
        if measure.asks is Asks.RUN:
            noun = column_noun(title)
            return Noun(f"{noun.one} in the longest run", f"{noun.many} in the longest run")
        among = "".join(f" in {self._deck.noun(trait.word).many}" for trait in measure.traits)
        noun = _NOUNS[measure.asks]
        return Noun(noun.one + among, noun.many + among)

    def _things(self, form: Form) -> Iterator[Slot]:
        measure = self._measure
        if measure.asks not in (Asks.COUNT, Asks.FIRST, Asks.IS):
            yield self._thing(0, measure, form.of(self._noun(measure)), form)
            return
        for at, trait in enumerate(measure.traits):
            if at:
                yield self._trait_joiner(at, form)
                form = Form.MANY if form is Form.MANY else Form.WITH_ARTICLE
            if not trait.sign:
                yield self._thing(at, trait, form.of(self._deck.noun(trait.word)), form)
            elif (trait.word, trait.sign) == ("name", "=="):
                yield self._thing(at, _Opens.COPIES, "", form)
                yield from self._values(at, trait, "Card")
            else:
                yield self._thing(at, _Opens.COLUMN, "", form)
                yield from self._comparison(at, trait)

    def _thing(self, at: int, value: Measure | Trait | _Opens, title: str, form: Form) -> Slot:
        deck = self._deck

        def choose(chosen: Measure | Trait | _Opens) -> None:
            if isinstance(chosen, Measure):
                self._put(chosen)
            elif isinstance(chosen, Trait):
                self._put_trait(at, chosen)
            else:
                column = "name" if chosen is _Opens.COPIES else next(iter(deck.columns))
                self._put_trait(at, self._choices.compared(column))

        is_counted = not at and self._measure.asks.family is Asks.COUNT
        counts: list[Mapping[Measure | Trait | _Opens, str]] = [
            {each: form.of(self._noun(each)) for each in section}
            for section in self._choices.other_counts() * is_counted
        ]
        kinds: list[Mapping[Measure | Trait | _Opens, str]] = [
            {Trait(kind): form.of(deck.noun(kind)) for kind in section}
            for section in (deck.tags, deck.built_in_kinds)
        ]
        openers = [_Opens.COPIES, _Opens.COLUMN] if len(deck.columns) > 1 else [_Opens.COPIES]
        kinds.insert(0, {each: form.of(each.value) for each in openers})
        title = form.of(value.value) if isinstance(value, _Opens) else title
        return pick("What", value, title, choose, *counts[:1], *kinds, *counts[1:])

    def _trait_joiner(self, at: int, form: Form) -> Slot:
        def choose(joiner: Joiner | None) -> None:
            if joiner is None:
                self._put_trait(at)
            else:
                self._put(replace(self._measure, joiner=joiner))

        also = "that are also" if form is Form.MANY else "that is also"
        titles = {Joiner.AND: also, Joiner.OR: "or", None: _TAKE_OUT}
        return pick("Which cards", self._measure.joiner, "", choose, titles)

    def _comparison(self, at: int, trait: Trait) -> Iterator[Slot]:
        choices = self._choices
        put = partial(self._put_trait, at)

        def choose_sign(sign: str) -> None:
            values = trait.values if sign in _RELATIONS else trait.values[:1]
            put(replace(trait, sign=sign, values=values))

        columns = choices.trait_columns(self._whose)
        yield pick("Column", trait.word, trait.word, lambda c: put(choices.compared(c)), columns)
        is_place = self._deck.is_place(trait.word)
        signs = _RELATIONS | (
            _ORDERINGS if is_place or trait.word in self._deck.number_columns else {}
        )
        yield pick("Relation", trait.sign, _ORDERINGS.get(trait.sign, ""), choose_sign, signs)
        yield from self._values(at, trait, "Value")

    def _values(self, at: int, trait: Trait, name: str) -> Iterator[Slot]:
        deck = self._deck
        size = self._choices.piles.size(self._whose)
        relative = {}
        if deck.is_place(trait.word):
            values = {str(n): str(n) for n in range(1, (size or len(deck.deck)) + 1)}
        else:
            values = deck.values(trait.word)
            if size != 1 and len(trait.values) == 1:
                relative[previous(trait.word)] = "the previous card" + "'s" * (name != "Card")
                if trait.word in deck.number_columns and deck.is_place(PLACE_WORD):
                    relative[PLACE_WORD] = "its place in the pile"

        def put(chosen: tuple[str, ...]) -> None:
            self._put_trait(at, replace(trait, values=chosen))

        yield from values_slots(name, trait.sign, trait.values, put, values, relative)
