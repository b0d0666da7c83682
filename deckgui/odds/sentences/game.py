"""A game's piles as values to edit: read from their text, laid out as drop-downs, written back."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import count

from deckgui.core.bare_ranks import with_suits
from deckgui.core.card_text import find_more_cards
from deckgui.core.deck import MAX_CARDS, Deck
from deckgui.core.errors import InputError
from deckgui.odds.language.rules import WrittenPile, parse_piles, plain_clauses, with_roles
from deckgui.odds.measures.poker import HAND
from deckgui.odds.on_table.rewriting import known_text
from deckgui.odds.piles import MAX_PILES, MAX_STATED_REDRAWS, Rule, Using
from deckgui.odds.sentences.choices import Choices
from deckgui.odds.sentences.deck_choices import DeckChoices
from deckgui.odds.sentences.lines import joined_lines
from deckgui.odds.sentences.pile_choices import PileChoices
from deckgui.odds.sentences.reading import read_rule
from deckgui.odds.sentences.slots import Line, Number, Put, Slot, Words, pick
from deckgui.odds.sentences.values import Asks, Clause, Joined, Whose
from deckgui.odds.sentences.writing import write_test

_USUAL_SIZE = 5


class Dealt(Enum):
    ONCE = auto()
    REDRAWN_UP_TO = auto()
    REDRAWN = auto()
    UNTIL = auto()


_RULES = {Dealt.ONCE: Rule.COUNT, Dealt.UNTIL: Rule.UNTIL}
_MULLIGANS = {
    Dealt.ONCE: "with no mulligan",
    Dealt.REDRAWN_UP_TO: "redrawn up to",
    Dealt.REDRAWN: "redrawn again and again",
}


@dataclass(frozen=True, kw_only=True)
class PileRule:
    """`size`, `times` and `test` are kept while they do not apply, in case they do again."""

    name: str
    copies: int | None = None
    size: int = _USUAL_SIZE
    known: str = ""
    replaces: bool = False
    says_shared: bool = False
    using: int | Using | None = None
    dealt: Dealt = Dealt.ONCE
    times: int = 1
    test: Joined | None = None

    @property
    def outline(self) -> WrittenPile:
        return WrittenPile(
            name=self.name.casefold(),
            copies=self.copies,
            size=None if self.dealt is Dealt.UNTIL else self.size,
            rule=_RULES.get(self.dealt, Rule.REDRAW),
            replaces=self.replaces,
            says_shared=self.says_shared,
            using=self.using,
        )


def rule_choices(deck: DeckChoices, rules: Sequence[PileRule]) -> Choices:
    """For the test of the last of these."""
    *earlier, own = with_roles([rule.outline for rule in rules])
    return Choices(deck, PileChoices.of_rule(earlier, own))


def read_piles(text: str, deck: DeckChoices) -> list[PileRule]:
    """Raises InputError for text that cannot be taken apart."""
    rules: list[PileRule] = []
    for pile in parse_piles(text):
        known = text[slice(*pile.known)].strip() if pile.known else ""
        redrawn = Dealt.REDRAWN if pile.most_redraws is None else Dealt.REDRAWN_UP_TO
        is_all_known = pile.size is None and pile.rule is Rule.COUNT
        size = len(_known(deck.deck, known, ())) if is_all_known else pile.size
        rule = PileRule(
            name=pile.name,
            copies=pile.copies,
            size=size or _USUAL_SIZE,
            known=known,
            replaces=pile.replaces,
            says_shared=pile.says_shared,
            using=pile.using,
            dealt={rule: dealt for dealt, rule in _RULES.items()}.get(pile.rule, redrawn),
            times=1 if pile.most_redraws is None else pile.most_redraws,
        )
        if pile.test:
            rule = replace(
                rule, test=read_rule(text, pile.test, rule_choices(deck, [*rules, rule]))
            )
        rules.append(rule)
    return rules


def write_piles(rules: Sequence[PileRule], deck: DeckChoices) -> str:
    texts = (_write_pile(rule, rule_choices(deck, rules[:to])) for to, rule in enumerate(rules, 1))
    return "; ".join(texts)


def _write_pile(rule: PileRule, choices: Choices) -> str:
    times = f"{rule.times} time{'s' * (rule.times != 1)}"
    opening = {
        Dealt.UNTIL: "until",
        Dealt.REDRAWN: "redraw unless",
        Dealt.REDRAWN_UP_TO: f"redraw {times} unless",
    }.get(rule.dealt)
    words = [
        f"{rule.name}:",
        f"{rule.copies} x" if rule.copies else "",
        "" if rule.dealt is Dealt.UNTIL else str(rule.size),
        f"with {rule.known}" if rule.known else "",
        *plain_clauses(rule.outline),
        f"{opening} {write_test(rule.test, choices)}" if opening and rule.test else "",
    ]
    return " ".join(filter(None, words))


def refitted(rules: Sequence[PileRule], deck: DeckChoices) -> list[PileRule]:
    """Once a pile of one card has grown, "it is a king" becomes "it has exactly 1 king"."""

    def fitted(test: Joined, choices: Choices) -> Joined:
        for at, part in enumerate(test.parts):
            has_grown = choices.piles.size(test.meant(at)) != 1
            if has_grown and isinstance(part, Clause) and part.measure.asks is Asks.IS:
                counted = replace(part.measure, asks=Asks.COUNT)
                number = "1" if part.sign == "==" else "0"
                test = test.with_part(at, Clause(part.whose, counted, "==", (number,)))
        return test

    return [
        replace(rule, test=fitted(rule.test, rule_choices(deck, rules[:to]))) if rule.test else rule
        for to, rule in enumerate(rules, 1)
    ]


def new_pile(rules: Sequence[PileRule]) -> PileRule:
    taken = {rule.name.casefold() for rule in rules}
    names = (f"pile{number}" for number in count(len(rules) + 1))
    return PileRule(name=next(name for name in names if name not in taken))


def _known(deck: Deck, text: str, taken: Collection[int]) -> list[int]:
    return find_more_cards(deck, with_suits(deck, text, taken), taken)


def known_places(rules: Sequence[PileRule], deck: Deck, marked: Sequence[int]) -> list[list[int]]:
    """Each pile's known cards as places in the deck; none where their text does not fit it."""
    taken = set(marked)
    found: list[list[int]] = []
    for rule in rules:
        try:
            found.append(_known(deck, rule.known, taken) if rule.known else [])
        except InputError:
            found.append([])
        taken.update(found[-1])
    return found


def with_known(rule: PileRule, deck: Deck, places: Sequence[int]) -> PileRule:
    known = known_text(deck, places)
    return replace(rule, known=known, size=max(rule.size, len(places)))


def pile_lines(deck: DeckChoices, rules: Sequence[PileRule], put: Put[PileRule]) -> list[Line]:
    """Of the last of these piles."""
    rule = rules[-1]
    choices = rule_choices(deck, rules)
    lines = [Line([], list(_dealing_slots(rule, choices, put)))]
    if rule.test and rule.dealt is not Dealt.ONCE:
        lead: list[Slot] = [Words("until" if rule.dealt is Dealt.UNTIL else "unless")]
        lines += joined_lines(choices, rule.test, lambda test: put(replace(rule, test=test)), lead)
    return lines


def _dealing_slots(rule: PileRule, choices: Choices, put: Put[PileRule]) -> Iterator[Slot]:
    def deal(dealt: Dealt) -> None:
        test = rule.test or Joined((choices.clause(choices.counting(Whose())),))
        put(replace(rule, dealt=dealt, test=test))

    def put_copies(copies: str) -> None:
        group = int(copies) if int(copies) > 1 else None
        put(replace(rule, copies=group, says_shared=rule.says_shared and not group))

    def put_size(size: str) -> None:
        put(replace(rule, size=int(size)))

    def put_times(times: str) -> None:
        put(replace(rule, times=int(times)))

    copies = rule.copies or 1
    yield Number(name="How many piles", value=str(copies), put=put_copies, least=1, most=MAX_PILES)
    yield Words("pile of" if copies == 1 else "piles of")
    is_open = rule.dealt is Dealt.UNTIL
    if not is_open:
        yield Number(name="Cards", value=str(rule.size), put=put_size, least=1, most=MAX_CARDS)
    sizing = {Dealt.ONCE: "card" if rule.size == 1 else "cards", Dealt.UNTIL: "cards drawn until…"}
    yield pick("How it ends", Dealt.UNTIL if is_open else Dealt.ONCE, "", deal, sizing)
    putting = {False: "not put back", True: "each put back"}
    yield pick("Replacement", rule.replaces, "", lambda r: put(replace(rule, replaces=r)), putting)
    # A first pile has nobody to share with, and one called "board" is shared already.
    by_name = with_roles([*choices.piles.written[:-1], replace(rule.outline, says_shared=False)])
    may_be_shared = len(by_name) > 1 and by_name[-1].role.may_play and not rule.copies
    if may_be_shared or rule.says_shared:
        sharing = {False: "one hand", True: "shared by all"}
        yield pick(
            "Whose", rule.says_shared, "", lambda s: put(replace(rule, says_shared=s)), sharing
        )
    if rule.using is not None:
        playing = {n: f"playing {n} of them" for n in range(HAND + 1)} | {Using.ANY: "playing any"}
        yield pick("Cards played", rule.using, "", lambda n: put(replace(rule, using=n)), playing)
    if not is_open:
        yield pick("Mulligan", rule.dealt, "", deal, _MULLIGANS)
    if rule.dealt is Dealt.REDRAWN_UP_TO:
        times = str(rule.times)
        yield Number(name="Times", value=times, put=put_times, least=0, most=MAX_STATED_REDRAWS)
        yield Words("time" if rule.times == 1 else "times")
