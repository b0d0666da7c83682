"""Cards read from typed text, and known cards written so that they read back."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, groupby

from deckgui.core.card_names import CardNames, plain_name
from deckgui.core.card_parser import CardParser, Mention, in_quotes
from deckgui.core.cards import JOKER, Card, CustomCard
from deckgui.core.deck import MAX_CARDS, Deck
from deckgui.core.errors import InputError
from deckgui.core.notation import write_card
from deckgui.core.words import cell_text, counted, quoted

_MOST_KINDS_LISTED = 4  # More would not fit under a field.


@dataclass(frozen=True)
class _Choice:
    """A card and, if the text says so, which of its copies, from 0."""

    card: Card
    copy: int | None = None


class CardReader:
    """Reads text that names any of the given cards: a deck, or its `counts`.

    `with_counts` lets the text ask for several copies, up to as many as were given.
    """

    def __init__(self, cards: Iterable[Card], *, with_counts: bool = True) -> None:
        self._names = _names_of(cards) if isinstance(cards, Deck) else CardNames(cards)
        self._with_counts = with_counts

    def all_named(self, text: str) -> list[Card]:
        """Return every card that the whole text names: `Jab` is `Jab (red)` and `Jab (blue)`."""
        kinds = self._names.meant_by(text)
        # Names that differ only in case or accents are different cards, and neither is meant.
        return kinds if len({plain_name(kind.name) for kind in kinds}) == 1 else []

    def share_read(self, text: str) -> float:
        """The share of the text's words that name cards."""
        return CardParser(self._names, text).share_named()

    def read(self, text: str, field: str = "") -> list[Card]:
        choices = _choices(self._names, text, field, counts=self._with_counts)
        return [choice.card for choice in choices]


def _choices(names: CardNames, text: str, field: str = "", *, counts: bool = True) -> list[_Choice]:
    """Parse a text into one choice for each card that it names."""
    choices: list[_Choice] = []
    for mention in CardParser(names, text, field, counts=counts).parse():
        first = _choose(names, mention, field)
        choices += [first, *[_Choice(first.card)] * (mention.count - 1)]
        if mention.count > 1 and len(choices) > MAX_CARDS:
            raise InputError(f"This names more than {MAX_CARDS:,} cards.", field, mention.span)
    return choices


def _choose(names: CardNames, mention: Mention, field: str) -> _Choice:
    """Return the card that a mention means, or raise InputError if it could be several kinds."""
    if mention.number is None:
        if len(mention.kinds) > 1:
            raise InputError(_which_kind(names, mention), field, mention.span)
        return _Choice(mention.kinds[0])
    copy = mention.number - 1
    for kind in mention.kinds:
        if copy < names.copies[kind]:
            break
        copy -= names.copies[kind]
    return _Choice(kind, copy)


def _number(names: CardNames, card: Card, copy: int = 0) -> int:
    """A copy's number among all the cards of its name."""
    kinds = names.with_name(card.name)
    return sum(names.copies[kind] for kind in kinds[: kinds.index(card)]) + copy + 1


def _which_kind(names: CardNames, mention: Mention) -> str:
    """Return the message that asks which of several kinds of card a name means."""

    def advice(card: Card) -> str:
        twins = names.with_name(card.name)
        if len(twins) == 1:
            return in_quotes(card.name)
        text = in_quotes(card.name, number=_number(names, card))
        for heading in dict.fromkeys(heading for twin in twins for heading in twin.attributes):
            if len({twin.attributes.get(heading) for twin in twins}) > 1:
                cell = cell_text(card.attributes.get(heading, ""))
                return f"{text} ({heading} {quoted(cell)})" if cell else f"{text} (no {heading})"
        return text

    choices = " or ".join(map(advice, mention.kinds[:_MOST_KINDS_LISTED]))
    more = ", and so on" if len(mention.kinds) > _MOST_KINDS_LISTED else ""
    return f"{quoted(mention.name)} names more than one kind of card. Write {choices}{more}."


@lru_cache(maxsize=1)  # The same deck is asked about at each change of its marks.
def _names_of(deck: Deck) -> CardNames:
    return CardNames(deck.counts)


@lru_cache(maxsize=1)  # Each binding of a question needs it, and for 10,000 cards it is 30 MB.
def face_reader(deck: Deck) -> CardReader:
    """Return a reader of the deck's cards with nothing added to them."""
    return CardReader(card.face for card in deck.counts)


def _places_by_card(deck: Deck, order: Iterable[int]) -> dict[Card, list[int]]:
    places: dict[Card, list[int]] = defaultdict(list)
    for place in order:
        places[deck.cards[place]].append(place)
    return places


def find_known_cards(
    deck: Deck, holding: str, without: str, prefer: Sequence[int] = ()
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The places in the new deck of the cards typed as held and as out.

    Among copies of a card, those in `prefer` are taken first.
    """
    if not (holding.strip() or without.strip()):
        return (), ()
    texts = {"holding": holding, "without": without}
    choices = {field: _choices(_names_of(deck), text, field) for field, text in texts.items()}
    _check_copies(deck, choices)
    every = range(len(deck))
    copies = _places_by_card(deck, every)
    numbered = {
        copies[choice.card][choice.copy]
        for choice in chain(*choices.values())
        if choice.copy is not None
    }
    best_last = reversed(dict.fromkeys([*prefer, *every]))
    free = _places_by_card(deck, (place for place in best_last if place not in numbered))

    def take(choice: _Choice) -> int:
        return free[choice.card].pop() if choice.copy is None else copies[choice.card][choice.copy]

    return tuple(map(take, choices["holding"])), tuple(map(take, choices["without"]))


def find_more_cards(deck: Deck, text: str, taken: Collection[int]) -> list[int]:
    """The places of the typed cards, among those that are not `taken` already."""
    copies = _places_by_card(deck, range(len(deck)))
    found: dict[int, None] = {}
    for choice in _choices(_names_of(deck), text):
        own = copies[choice.card]
        meant = own if choice.copy is None else [own[choice.copy]]
        place = next((at for at in meant if at not in taken and at not in found), None)
        if place is None:
            raise InputError(_named_too_often(deck, choice.card))
        found[place] = None
    return list(found)


def first_free_places(deck: Deck, cards: Iterable[Card], taken: Collection[int]) -> list[int]:
    """Return a place for each card: its first copy that is not `taken`, as if it had been typed."""
    copies = _places_by_card(deck, (at for at in reversed(range(len(deck))) if at not in taken))
    places = []
    for card in cards:
        if not copies.get(card):
            raise InputError(_named_too_often(deck, card))
        places.append(copies[card].pop())
    return places


def _named_too_often(deck: Deck, card: Card) -> str:
    held = counted(deck.counts[card], "time")
    return f"{quoted(card.name)} is named more often than the deck holds it ({held})."


def _check_copies(deck: Deck, choices: dict[str, list[_Choice]]) -> None:
    named: Counter[Card] = Counter()
    seen: set[_Choice] = set()
    for field, chosen in choices.items():
        for choice in chosen:
            card = choice.card
            named[card] += 1
            if named[card] > deck.counts[card]:
                raise InputError(_named_too_often(deck, card), field)
            if choice.copy is not None and choice in seen:
                number = _number(_names_of(deck), card, choice.copy)
                raise InputError(f"{quoted(card.name)} #{number} is named twice.", field)
            seen.add(choice)


def write_known_cards(deck: Deck, places: Sequence[int], *, same_copies: bool = False) -> str:
    """Text that `find_known_cards` reads as these cards, in this order, with few quotes.

    With `same_copies` it reads as these very places, and not as equal cards elsewhere.
    """
    if not places:
        return ""
    if not same_copies and _has_plain_names(deck):
        return " ".join(write_card(deck.cards[place]).strip() for place in places)
    names = _names_of(deck)
    copies = _places_by_card(deck, range(len(deck)))

    def choose(place: int) -> _Choice:
        card = deck.cards[place]
        if len(names.with_name(card.name)) > 1 or (same_copies and len(copies[card]) > 1):
            return _Choice(card, bisect_left(copies[card], place))
        return _Choice(card)

    choices = list(map(choose, places))
    runs = [list(run) for _, run in groupby(choices)]
    text = ", ".join(_plainest(names, run) for run in runs)
    if _reads_as(names, text, choices):
        return text
    # Names that are clear alone can make another name side by side.
    return ", ".join(_in_quotes(names, run) for run in runs)


def _has_plain_names(deck: Deck) -> bool:
    """Whether short notation tells all the deck's cards apart, which spares indexing them."""
    families = {type(card) for card in deck.counts if card.name != JOKER.name}
    return (
        CustomCard not in deck.families
        and len(families) <= 1
        and len({card.name for card in deck.counts}) == len(deck.counts)
    )


def _reads_as(names: CardNames, text: str, choices: list[_Choice]) -> bool:
    with suppress(InputError):
        return _choices(names, text) == choices
    return False


def _in_quotes(names: CardNames, run: list[_Choice]) -> str:
    first = run[0]
    number = None if first.copy is None else _number(names, first.card, first.copy)
    return in_quotes(first.card.name, count=len(run), number=number)


def _plainest(names: CardNames, run: list[_Choice]) -> str:
    """Write a run of equal cards, with quotes only if it would not read back without them."""
    first = run[0]
    text = write_card(first.card).strip()
    if len(run) > 1:
        text = f"{len(run)}x {text}"
    if first.copy is not None:
        text = f"{text} #{_number(names, first.card, first.copy)}"
    # A comma in a bare name would look like the end of it.
    if "," not in text and _reads_as(names, text, run):
        return text
    return _in_quotes(names, run)
