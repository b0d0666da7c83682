"""A list's cards under their headings: which are in the deck, their tags, and the totals."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from deckgui.core.words import quoted, word_key
from deckgui.files.decks.ambiguity import Choices
from deckgui.files.decks.lists.headings import Heading
from deckgui.files.decks.lists.name_parts import ListedCard
from deckgui.files.decks.sheet import wrong_total
from deckgui.files.decks.zones import MOST_COMMANDERS, SMALL_ZONES, Zone

# Magic's rules, by which a blank line alone can mark a sideboard or a commander.
_LIMITED_DECK = 40
_SMALLEST_DECK = 60
_COMMANDER_DECK = 100
_LARGEST_SIDEBOARD = 15
_FEWEST_LINES_IN_A_LIMITED_DECK = 10
# Commanders and Magic's planes come in ones and twos. "Planes" in fours is a kind of card.
_MOST_COPIES_ASIDE = 2
# Fewer headings than this are in alphabetical order by chance.
_FEWEST_SORTED = 4


@dataclass
class Section:
    """The cards from one heading or blank line to the next."""

    line: int
    heading: Heading | None
    cards: list[ListedCard] = field(default_factory=list)
    opens_zone: Zone | None = None  # None where the heading is a card type
    zone: Zone = Zone.DECK

    @property
    def copies(self) -> int:
        return sum(card.copies for card in self.cards)

    @property
    def size(self) -> int | None:
        return self.heading.size if self.heading else None


def place_cards(
    sections: Sequence[Section], totals: dict[int, int], choices: Choices, *, has_counts: bool
) -> None:
    """Give each card its zone and its headings' tags. `totals` are those stated, by their lines."""
    _find_zone_headings(sections)
    _assign_zones(sections)
    _ask_about_a_second_part(sections, choices)
    if has_counts:
        _split_at_blank_lines(sections, choices)
    _assign_tags(sections)
    for section in sections:
        for card in section.cards:
            card.zone = card.zone or section.zone
    _check_sizes(sections, totals)


def _find_zone_headings(sections: Sequence[Section]) -> None:
    """Decide which headings open a zone, and set `opens_zone` on each section.

    `Extra` or `Champion` opens a zone in a site's export, and is a card type elsewhere.
    """
    for section in sections:
        section.opens_zone = _own_zone(section)
    headed = [(section, section.heading) for section in sections if section.heading]
    has_own_words = not all(heading.is_known for _, heading in headed)
    # A site puts tokens last. Among a player's own categories, they are the cards that make them.
    for (section, _), (following, _) in pairwise(headed):
        if has_own_words and section.opens_zone is Zone.TOKENS and following.opens_zone is None:
            section.opens_zone = None
    first = next((section for section in sections if section.cards), None)
    # A site puts the leader first.
    ambiguous = {
        section.line
        for section, heading in headed
        if heading.may_be_card_type or (section.opens_zone is Zone.LEADER and section is not first)
    }
    sure = {section.opens_zone for section in sections if section.line not in ambiguous}
    if sure - {None, Zone.TOKENS, Zone.LEADER}:
        return
    for section in sections:
        is_board = section.opens_zone in (Zone.SIDEBOARD, Zone.EXTRA) and section is not first
        joins_leader = section.opens_zone is Zone.LEADER and Zone.LEADER in sure
        if section.line in ambiguous and not (joins_leader or (is_board and not has_own_words)):
            section.opens_zone = None


def _own_zone(section: Section) -> Zone | None:
    """Return the zone that a section's heading opens, as far as the section shows by itself."""
    heading = section.heading
    if heading is None or heading.zone is None:
        return None
    if heading.zone is Zone.LEADER and not 0 < section.copies <= MOST_COMMANDERS:
        return None
    comes_in_few = heading.zone in SMALL_ZONES or (
        heading.zone is Zone.OTHER and heading.may_be_card_type
    )
    if comes_in_few and any(card.copies > _MOST_COPIES_ASIDE for card in section.cards):
        return None
    categories = (tag for card in section.cards for tag in card.tags)
    return None if heading.key in map(word_key, categories) else heading.zone


def _assign_zones(sections: Sequence[Section]) -> None:
    """Set each section's zone: the one that it opens, the one that it lies in, or the deck."""
    keys = [s.heading.key for s in sections if s.heading and s.heading.zone not in SMALL_ZONES]
    # A site that sorts its categories puts Sorcery after Sideboard, not inside it.
    are_sorted = len(keys) >= _FEWEST_SORTED and keys == sorted(set(keys))
    outer: Section | None = None
    copies_inside = 0
    deck_has_begun = False
    for section in sections:
        if section.opens_zone:
            section.zone = section.opens_zone
            outer = None if section.opens_zone is Zone.DECK else section
            copies_inside = 0
        elif outer is not None:
            if section.heading is None:
                is_inside = deck_has_begun or outer.zone not in SMALL_ZONES
            else:
                is_over = are_sorted or outer.size == copies_inside > 0
                is_inside = not is_over and _is_subsection(outer, section.heading)
            section.zone = outer.zone if is_inside else Zone.DECK
            outer = outer if is_inside else None
        copies_inside += section.copies
        deck_has_begun = deck_has_begun or (section.zone is Zone.DECK and bool(section.cards))


def _is_subsection(outer: Section, inner: Heading) -> bool:
    """Return whether a heading stays in the zone above it, as `Creatures` does in `Sideboard`."""
    if inner.is_comment and not inner.is_known and outer.heading and not outer.heading.is_comment:
        return True
    if outer.zone in SMALL_ZONES or any(card.zone for card in outer.cards[:1]):
        return False
    return outer.zone is Zone.SIDEBOARD or not outer.cards


def _ask_about_a_second_part(sections: Sequence[Section], choices: Choices) -> None:
    """Ask whether an unknown heading after `Deck` is a sideboard, perhaps in another language."""
    in_deck = [section for section in sections if section.zone is Zone.DECK and section.cards]
    if len(in_deck) != 2 or in_deck[0].opens_zone is not Zone.DECK:
        return
    heading = in_deck[1].heading
    if heading and not (heading.is_known or heading.is_comment):
        _ask_if_outside(in_deck[1], f"The cards under {quoted(heading.title)}", Zone.OTHER, choices)


def _ask_if_outside(section: Section, cards: str, zone: Zone, choices: Choices) -> None:
    question = f"{cards} could be in the deck, or outside it as a sideboard is."
    answers = {"inside": "they are in the deck", "outside": "they are left out"}
    if choices.pick(question, answers) == "outside":
        section.zone = zone


def _split_at_blank_lines(sections: Sequence[Section], choices: Choices) -> None:
    """Find, by its size, a sideboard or commander that only a blank line marks, as in MTGO."""
    zones = {card.zone or section.zone for section in sections for card in section.cards}
    blocks = [section for section in sections if section.zone is Zone.DECK and section.cards]
    gaps = sum(block.heading is None for block in blocks[1:])
    if Zone.SIDEBOARD in zones or not gaps or blocks[-1].heading:
        return
    first, *between, last = (block.copies for block in blocks)
    above = blocks[-2].heading
    if above and not above.zone and above.size is None:  # Both blocks may be of that kind.
        return
    if first + last == _COMMANDER_DECK and sum(between) <= _LARGEST_SIDEBOARD and gaps <= 2:
        if last <= MOST_COMMANDERS and len(between) == gaps - 1:
            for block in blocks[1:]:
                block.zone = Zone.COMMANDER if block is blocks[-1] else Zone.SIDEBOARD
            return
        if first <= MOST_COMMANDERS and not between:
            blocks[0].zone = Zone.COMMANDER
            return
    deck = first + sum(between)
    is_limited = deck == _LIMITED_DECK and len(blocks[0].cards) >= _FEWEST_LINES_IN_A_LIMITED_DECK
    is_whole = is_limited or deck == _SMALLEST_DECK
    fits = last <= _LARGEST_SIDEBOARD
    if gaps == 1 and fits and (is_whole or (deck > _SMALLEST_DECK and last == _LARGEST_SIDEBOARD)):
        blocks[-1].zone = Zone.SIDEBOARD
    elif gaps == 1 and (is_whole or (fits and (deck == _LIMITED_DECK or deck > _SMALLEST_DECK))):
        _ask_if_outside(
            blocks[-1], f"The cards from line {blocks[-1].line}", Zone.SIDEBOARD, choices
        )


def _assign_tags(sections: Sequence[Section]) -> None:
    """Tag cards with their heading. `Trainer (12)` also tags `Item (8)` and `Tool (4)` below it."""
    parent: tuple[str, ...] = ()
    missing = 0
    for section in sections:
        heading = section.heading
        if heading is None or section.opens_zone:
            missing = 0
            continue
        tags = (*(parent if missing >= section.copies else ()), heading.tag)
        for card in section.cards:
            card.tags = (*tags, *card.tags)
        missing -= section.copies
        if not section.cards and heading.is_known:
            parent = (heading.tag,)
            missing = heading.size or 0


def _check_sizes(sections: Sequence[Section], totals: dict[int, int]) -> None:
    """Refuse a list in which a heading's size, or a total, fits none of what it could count."""
    cards = [card for section in sections for card in section.cards]
    by_zone: Counter[Zone | None] = Counter()
    for card in cards:
        by_zone[card.zone] += card.copies
    deck = by_zone[Zone.DECK]
    whole = {deck, by_zone.total(), deck + sum(by_zone[zone] for zone in SMALL_ZONES)}
    whole.add(deck + by_zone[Zone.COMMANDER])
    above = [0, *accumulate(section.copies for section in sections)]
    boundaries = set(above)
    for at, section in enumerate(sections):
        size = section.size
        if size is None or size in (section.copies, len(section.cards)):  # Some sites count lines.
            continue
        heads_all = at == 0 or section.opens_zone is Zone.DECK
        heads_sections = section.opens_zone or not section.cards or at == 0
        if not (
            (heads_all and size in whole) or (heads_sections and above[at] + size in boundaries)
        ):
            raise wrong_total(section.line, size, section.copies or deck)
    starts = [section.line for section in sections]
    for line, total in totals.items():
        below = bisect(starts, line)
        near = sections[max(0, below - 1) : below + 1]
        parts = {size for section in near for size in (section.copies, by_zone[section.zone])}
        # A lone total at either end of the deck is for the whole of it.
        is_inner = len(totals) > 1 or cards[0].line < line < cards[-1].line
        may_be_a_part = is_inner or near[0].zone is not Zone.DECK
        if total not in whole and not (may_be_a_part and total in parts):
            raise wrong_total(line, total, deck)
