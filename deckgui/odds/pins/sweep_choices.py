"""What a request offers to vary, the likeliest first, each with a good range."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from itertools import count, islice

from deckgui.core.cards import Card, CustomCard
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.figures import round_sizes
from deckgui.odds.engine.exact.classes import card_classes, needed_measures
from deckgui.odds.expressions.cards_in_play import as_word
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.question import Question, bind, fits
from deckgui.odds.model.piles import PLAYERS, PileSpec
from deckgui.odds.model.request import Request
from deckgui.odds.model.term import Term, text_of, walk
from deckgui.odds.pins.lettering import with_letters
from deckgui.odds.pins.numbers import (
    Amount,
    Key,
    Path,
    amount,
    cards_by_key,
    numbers_under,
    value_at,
    with_numbers,
)
from deckgui.odds.pins.sweeps import (
    LARGEST,
    MOST_STEPS,
    CountSweep,
    NumberSweep,
    Sweep,
    free_copies,
)
from deckgui.odds.words.card_tests import singulars

# A longer list could not be chosen from.
_MOST_OFFERED = 300
_EITHER_SIDE = 2
_STEPS_EITHER_SIDE = 3
_MOST_STEPS_EITHER_SIDE = 12
# Finding whether a column is read takes a binding, which is slow for a large deck.
_MOST_COLUMNS_TRIED = 8


def _mentions(terms: Sequence[Term], name: str) -> bool:
    """Return whether these terms have a tag's or a card's name, as a word or in quotes."""
    texts = {text_of(each).casefold() for term in terms for each in walk(term)}
    words = {each for word in re.findall(r"\w+", " ".join(texts)) for each in singulars(word)}
    return name.casefold() in texts or not words.isdisjoint(singulars(as_word(name)))


def tags_read(request: Request) -> list[str]:
    """Return the tags that the question names, and then those of its condition and rules."""
    terms = (*request.terms, *request.deal.tests)
    return list({tag: None for t in terms for tag in request.deck.tags if _mentions([t], tag)})


def cards_read(request: Request, cards: Sequence[Card]) -> list[Card]:
    """Return those of `cards` that the request tells apart by more than a tag that it names."""
    whole = request
    with suppress(InputError):  # A deck at its largest has no room for those that it lacks.
        whole = replace(request, deck=Deck((*request.deck.cards, *cards)))
    unread = _read_as_blanks(whole, _blank_for(whole.deck))
    deck = whole.deck
    by_tag = {deck.cards[place] for tag in tags_read(whole) for place in deck.tags[tag]}
    terms = (*request.terms, *request.deal.tests)
    return [c for c in cards if c not in unread and (c not in by_tag or _mentions(terms, c.name))]


def _blank_for(deck: Deck) -> Card:
    taken = {card.name.casefold() for card in deck.counts}
    names = ("Blank" if number == 1 else f"Blank {number}" for number in count(1))
    return CustomCard(next(name for name in names if name.casefold() not in taken))


def _read_as_blanks(request: Request, blank: Card) -> set[Card]:
    """Return the cards that the question and the rules cannot tell from a blank one."""
    try:
        question = bind(replace(request, deck=Deck((*request.deck.cards, blank))))
    except InputError:
        return set()
    for each in card_classes(question, needed_measures(question)):
        cards = {question.cards.cards[card] for card in each.free}
        if blank in cards:
            return cards - {blank}
    return set()


def _features(question: Question) -> list[list[int]]:
    """Return all that the question and the rules can tell of each card."""
    return [list(each) for measure in needed_measures(question) for each in measure.card_features()]


def _is_modest(number: Amount) -> bool:
    """Return whether a range round this number is within bounds."""
    return -LARGEST < 2 * number < LARGEST


def _around(path: Path, present: Amount) -> NumberSweep:
    """Return a sweep to about half the number either side, and at least a few steps."""
    unit = Decimal(10) ** min(0, int(Decimal(present).as_tuple().exponent))
    half = abs(present / unit) / 2
    every = unit * next(n for n in round_sizes() if half <= n * _MOST_STEPS_EITHER_SIDE)
    reach = every * max(_STEPS_EITHER_SIDE, int(half * unit / every))
    low = present - reach if present < 0 else max(present - reach, present % every)
    return NumberSweep(
        path=path, low=amount(low), high=amount(present + reach), every=amount(every)
    )


def narrowed(sweep: Sweep, request: Request, most: int) -> Sweep:
    """Return the sweep with no more than so many of its steps, those round the present one."""
    steps = sweep.steps
    before = sum(step < sweep.present(request) for step in steps)
    steps = steps[max(0, min(before - most // 2, len(steps) - most)) :][:most]
    return replace(sweep, low=steps[0], high=steps[-1], every=sweep.stride)


class SweepChoices:
    """The sweeps that a request offers, in `groups`.

    It is slow to make, and raises InputError if the request does not fit its deck.
    """

    def __init__(self, request: Request) -> None:
        self.request = request
        self._question = bind(request)
        self.kind = self._question.kind
        self.blank = _blank_for(request.deck)
        self.free = free_copies(request)
        unread = _read_as_blanks(request, self.blank)
        self._by_copies = sorted(request.deck.counts, key=lambda card: -self.free[card])
        self._unread = [card for card in self._by_copies if card in unread]
        self._read = [card for card in self._by_copies if card not in unread]
        read = tags_read(request)
        named = [card for card in self._by_copies if _mentions([request.question], card.name)]
        other_tags = [tag for tag in sorted(request.deck.tags) if tag not in read]
        other_cards = [card for card in self._by_copies if card not in named]
        self._cells: dict[Key, list[NumberSweep]] = {}
        sizes = [sweep for pile in request.deal.piles for sweep in self._of_pile(pile)]
        self.groups: list[list[Sweep]] = [
            [*map(self.of_card, named), *map(self._of_tag, read)],
            [*sorted(sizes, key=self._unlikeliness)],
            self._of_written_numbers(),
            self._of_columns(),
            list(map(self._of_tag, other_tags[:_MOST_OFFERED])),
            list(map(self.of_card, other_cards[:_MOST_OFFERED])),
        ]

    def cells(self, sweep: NumberSweep) -> list[NumberSweep]:
        """Return a sweep of each card's cell in this one's column, the most numerous first."""
        return self._cells[sweep.path[-1]]

    def members(self, sweep: CountSweep) -> list[Card]:
        """Return the cards that a sweep counts, the most numerous first."""
        if not sweep.tag:
            return [sweep.card]
        counted = sweep.counted_cards(self.request.deck)
        return [card for card in self._by_copies if card in counted][:_MOST_OFFERED]

    def fillers(self, sweep: CountSweep) -> list[tuple[Card, ...]]:
        """Return the fillers on offer, best first. With single copies, several must make room."""
        counted = sweep.counted_cards(self.request.deck)

        def offered(cards: list[Card]) -> tuple[Card, ...]:
            others = (card for card in cards if card not in counted and self.free[card])
            return tuple(islice(others, _MOST_OFFERED))

        unread = offered(self._unread)
        singles = [(card,) for card in unread]
        several = [unread] if len(unread) > 1 else []
        if unread and self.free[unread[0]] < _EITHER_SIDE:
            best = [*several, *singles]
        else:
            best = [*singles[:1], *several, *singles[1:]]
        return [*best, (), (self.blank,), *((card,) for card in offered(self._read))]

    def fitted(self, sweep: CountSweep) -> CountSweep:
        """Return the sweep with the best filler, and a possible range round the present count."""
        present = sweep.present(self.request)
        fillers = self.fillers(sweep)[0]
        spare = sum(self.free[card] for card in fillers) if fillers else _EITHER_SIDE
        return replace(
            sweep,
            fillers=fillers,
            low=present - min(_EITHER_SIDE, self.free[sweep.card]),
            high=present + min(_EITHER_SIDE, spare),
        )

    def of_card(self, card: Card) -> CountSweep:
        """Return a sweep of a card's copies, which has yet to be `fitted`."""
        return CountSweep(card=card, low=0, high=1)

    def _of_tag(self, tag: str) -> CountSweep:
        deck = self.request.deck
        cards = (deck.cards[place] for place in sorted(deck.tags[tag]))
        return replace(self.of_card(max(cards, key=self.free.__getitem__)), tag=tag)

    def _of_written_numbers(self) -> list[Sweep]:
        """Return a sweep of each number in the question, in its condition and in the rules."""
        request = self.request
        found = (
            each for part in ("question", "given", "piles") for each in numbers_under(request, part)
        )
        sweeps = (_around(path, number) for path, number in found if _is_modest(number))
        trimmed = map(self._trimmed, islice((e for e in sweeps if e.is_lettered), _MOST_OFFERED))
        named = (with_letters(request, [each])[0] for each in trimmed if each.low < each.high)
        return [each for each in named if isinstance(each, NumberSweep) and each.clause]

    def _of_columns(self) -> list[Sweep]:
        """Return a sweep of one cell for each column of numbers that is read."""
        request = self.request
        keys = {card: key for key, card in cards_by_key(request.deck).items()}
        columns: dict[Key, dict[Path, Amount]] = {}
        for card in self._by_copies[:_MOST_OFFERED]:
            for path, number in numbers_under(request, "deck", keys[card]):
                if _is_modest(number):
                    columns.setdefault(path[-1], {})[path] = number
        terms = (*request.terms, *request.deal.tests)
        named = [column for column in columns if _mentions(terms, str(column))]
        others = [column for column in columns if column not in named][:_MOST_COLUMNS_TRIED]
        for column in (*named, *(each for each in others if self._reads(columns[each]))):
            self._cells[column] = [_around(*cell) for cell in columns[column].items()]
        return [cells[0] for cells in self._cells.values()]

    def _reads(self, cells: dict[Path, Amount]) -> bool:
        """Return whether these cells matter with no word to name them, as values do to `total`."""
        changed = {path: number + 1 + at % 2 for at, (path, number) in enumerate(cells.items())}
        try:
            return _features(bind(with_numbers(self.request, changed))) != _features(self._question)
        except InputError:
            return True

    def _of_pile(self, pile: PileSpec) -> list[NumberSweep]:
        if pile.size is None:
            return []
        question = self._question
        spare = max(0, len(question.cards.places) - sum(each.least for each in question.piles))
        most = pile.size + (MOST_STEPS if pile.replaces else spare // (pile.copies or 1))
        sweeps = [self._ranged(pile.name, pile.size, most, of_group=False)]
        if copies := value_at(self.request, ("piles", pile.name, "copies")):
            most = copies + spare // pile.size
            sweeps.append(self._ranged(pile.name, copies, most, of_group=True))
        return [sweep for sweep in map(self._trimmed, sweeps) if sweep.low < sweep.high]

    def _trimmed(self, sweep: NumberSweep) -> NumberSweep:
        """Return the sweep without the steps at either end that could not be asked."""

        def can_ask(step: Amount) -> bool:
            return fits(sweep.at(self.request, step))

        if sweep.low >= sweep.high:
            return sweep
        present = sweep.present(self.request)
        steps = sorted({*sweep.steps, present})
        low = next(filter(can_ask, steps), present)
        return replace(sweep, low=low, high=next(filter(can_ask, reversed(steps)), present))

    def _unlikeliness(self, sweep: NumberSweep) -> tuple[bool, bool]:
        """Return a sort key: a group that is asked about first, a pile with known cards last."""
        name = sweep.sized_pile
        is_read = name == PLAYERS or _mentions([self.request.question], name)
        has_known = any(pile.known for pile in self._question.piles if pile.name == name)
        return not (sweep.of_group and is_read), has_known

    def _ranged(self, pile: str, present: int, most: int, *, of_group: bool) -> NumberSweep:
        low = 1
        high = max(2 * present, 10)
        if self.kind is Kind.YES_NO and self.request.deal.is_one_hand:
            low = max(1, len(self.request.deal.held))
            high = max(2 * present, MOST_STEPS)
        elif self.kind not in (Kind.YES_NO, Kind.NUMBER):
            low = max(1, present - _EITHER_SIDE)
            high = present + _EITHER_SIDE
        return NumberSweep.of_size(low, min(high, most), pile, of_group)
