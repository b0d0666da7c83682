"""A list's cards under their headings: which are in the deck, and which tags they get."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from deckgui.core.words import counted, quoted, some_of, word_key
from deckgui.files.decks.card_lines import CardLine
from deckgui.files.decks.headings import SMALL_ZONES, Heading, Zone
from deckgui.files.decks.lines import Line

# Magic's rules, by which a blank line alone can mark a sideboard or a commander.
_LIMITED_DECK = 40
_SMALLEST_DECK = 60
_COMMANDER_DECK = 100
_LARGEST_SIDEBOARD = 15
MOST_COMMANDERS = 2
_MOST_BLOCKS = 3  # the deck, the sideboard and the commander
# Commanders and Magic's planes come in ones and twos. "Planes" in fours is a kind of card.
_MOST_COPIES_ASIDE = 2
# Fewer headings than this are in alphabetical order by chance.
_FEWEST_SORTED = 4


@dataclass
class Section:
    """The cards from one heading or blank line to the next, by their lines."""

    line: int
    heading: Heading | None
    cards: dict[int, CardLine] = field(default_factory=dict)
    opens: Zone | None = None  # None where the heading is a kind of card
    zone: Zone = Zone.DECK
    tags: tuple[str, ...] = ()

    @property
    def copies(self) -> int:
        return sum(card.copies for card in self.cards.values())

    @property
    def size(self) -> int | None:
        return self.heading.size if self.heading else None


def place_cards(
    lines: Sequence[Line], *, has_counts: bool
) -> tuple[dict[int, CardLine], list[str]]:
    """Each card by its line, with its zone and all its tags, and notes on what was assumed."""
    sections = _sections(lines)
    _read_headings(sections)
    _assign_zones(sections)
    notes = _split_at_blank_lines(sections) if has_counts else []
    notes += [*_assign_tags(sections), *_wrong_sizes(sections)]
    cards = {
        line: card._replace(zone=card.zone or section.zone, tags=(*section.tags, *card.tags))
        for section in sections
        for line, card in section.cards.items()
    }
    return cards, notes


def _sections(lines: Sequence[Line]) -> list[Section]:
    is_double_spaced = len(lines) > _MOST_BLOCKS and all(line.after_gap for line in lines[1:])
    sections: list[Section] = []
    missing = 0  # of the size that the last heading gave
    for line in lines:
        if isinstance(line.meaning, Heading):
            sections.append(Section(line.number, line.meaning))
            missing = line.meaning.size or 0
        elif isinstance(line.meaning, CardLine):
            is_break = line.after_gap and not is_double_spaced and missing <= 0
            if not sections or (is_break and sections[-1].cards):
                sections.append(Section(line.number, None))
            sections[-1].cards[line.number] = line.meaning
            missing -= line.meaning.copies
    return sections


def _read_headings(sections: Sequence[Section]) -> None:
    """`Extra` or `Champion` opens a zone in a site's export, and is a kind of card elsewhere."""
    for section in sections:
        section.opens = _own_zone(section)
    headed = [(section, section.heading) for section in sections if section.heading]
    has_own_words = not all(heading.is_known for _, heading in headed)
    # A site puts tokens last. Among a player's own categories, they are the cards that make them.
    for (section, _), (following, _) in pairwise(headed):
        if has_own_words and section.opens is Zone.TOKENS and following.opens is None:
            section.opens = None
    first = next((section for section in sections if section.cards), None)
    # A site puts the leader first.
    doubtful = {
        section.line
        for section, heading in headed
        if heading.is_designers_word or (section.opens is Zone.LEADER and section is not first)
    }
    sure = {section.opens for section in sections if section.line not in doubtful}
    if sure - {None, Zone.TOKENS, Zone.LEADER}:
        return
    for section in sections:
        is_board = section.opens in (Zone.SIDEBOARD, Zone.EXTRA) and section is not first
        joins_leader = section.opens is Zone.LEADER and Zone.LEADER in sure
        if section.line in doubtful and not (joins_leader or (is_board and not has_own_words)):
            section.opens = None


def _own_zone(section: Section) -> Zone | None:
    """The zone that a section's heading opens, as far as the section shows by itself."""
    heading = section.heading
    if heading is None:
        return None
    if heading.zone is Zone.LEADER and not 0 < section.copies <= MOST_COMMANDERS:
        return None
    has_many_copies = any(card.copies > _MOST_COPIES_ASIDE for card in section.cards.values())
    comes_in_few = heading.zone in (*SMALL_ZONES, Zone.OTHER) and not heading.is_outside
    if comes_in_few and has_many_copies:
        return None
    categories = (tag for card in section.cards.values() for tag in card.tags)
    return None if heading.zone and heading.key in map(word_key, categories) else heading.zone


def _assign_zones(sections: Sequence[Section]) -> None:
    keys = [s.heading.key for s in sections if s.heading and s.heading.zone not in SMALL_ZONES]
    # A site that sorts its categories puts Sorcery after Sideboard, not inside it.
    are_sorted = len(keys) >= _FEWEST_SORTED and keys == sorted(set(keys))
    outer: Section | None = None
    copies_inside = 0
    deck_has_begun = False
    for section in sections:
        if section.opens:
            section.zone = section.opens
            outer = None if section.opens is Zone.DECK else section
            copies_inside = 0
        elif outer is not None:
            if section.heading is None:
                is_inside = deck_has_begun or outer.zone not in SMALL_ZONES
            else:
                is_over = are_sorted or outer.size == copies_inside > 0
                is_inside = not is_over and _holds(outer, section.heading)
            section.zone = outer.zone if is_inside else Zone.DECK
            outer = outer if is_inside else None
        copies_inside += section.copies
        deck_has_begun = deck_has_begun or (section.zone is Zone.DECK and bool(section.cards))


def _holds(outer: Section, inner: Heading) -> bool:
    """Whether `Creatures` below `Sideboard` is still the sideboard."""
    if inner.is_comment and not inner.is_known and outer.heading and not outer.heading.is_comment:
        return True
    if outer.zone in SMALL_ZONES or any(card.zone for card in outer.cards.values()):
        return False
    return outer.zone is Zone.SIDEBOARD or not outer.cards


def _split_at_blank_lines(sections: Sequence[Section]) -> list[str]:
    """MTGO marks its sideboard and its commander with nothing but a blank line."""
    zones = {card.zone or section.zone for section in sections for card in section.cards.values()}
    blocks = [section for section in sections if section.zone is Zone.DECK and section.cards]
    unheaded = [block for block in blocks[1:] if block.heading is None]
    if Zone.SIDEBOARD in zones or not unheaded or unheaded[-1] is not blocks[-1]:
        return []
    above = blocks[-2]
    may_be_same_kind = above.heading and not above.heading.zone and above.size is None
    sizes = [block.copies for block in blocks]
    guess = {} if may_be_same_kind else _zones_by_size(sizes, len(unheaded))
    for at, zone in guess.items():
        blocks[at].zone = zone
    if guess:
        return ["Blank lines and the sizes of the blocks were taken to mark the deck, as in MTGO."]
    if len(unheaded) > 1:
        return []
    return [
        f"The cards from line {blocks[-1].line} were kept; "
        'if they are a sideboard, put "Sideboard" above them.'
    ]


def _zones_by_size(sizes: Sequence[int], gaps: int) -> dict[int, Zone]:
    """The blocks that are outside the deck, by their places."""
    first, *between, last = sizes
    if first + last == _COMMANDER_DECK and sum(between) <= _LARGEST_SIDEBOARD and gaps <= 2:
        if last <= MOST_COMMANDERS and len(between) == gaps - 1:
            return dict.fromkeys(range(1, gaps), Zone.SIDEBOARD) | {gaps: Zone.COMMANDER}
        if first <= MOST_COMMANDERS and not between:
            return {0: Zone.COMMANDER}
    deck = sum(sizes) - last
    is_whole_deck = deck == _LIMITED_DECK or deck >= _SMALLEST_DECK
    if gaps == 1 and is_whole_deck and last <= _LARGEST_SIDEBOARD:
        return {len(sizes) - 1: Zone.SIDEBOARD}
    return {}


def _assign_tags(sections: Sequence[Section]) -> list[str]:
    """`Trainer (12)` also tags the `Item (8)` and `Tool (4)` below it."""
    unknown = {}
    parent: tuple[str, ...] = ()
    missing = 0
    for section in sections:
        heading = section.heading
        if heading is None or section.opens:
            missing = 0
            continue
        section.tags = (*(parent if missing >= section.copies else ()), heading.tag)
        missing -= section.copies
        if not section.cards and heading.is_known:
            parent = (heading.tag,)
            missing = heading.size or 0
        may_be_outside = heading.zone or not heading.is_known
        if section.cards and section.zone is Zone.DECK and may_be_outside:
            unknown[heading.key] = heading.title
    if not unknown:
        return []
    return [headings_note(unknown.values())]


def headings_note(titles: Iterable[str]) -> str:
    """For headings that might have meant a sideboard."""
    named = some_of([quoted(title) for title in titles])
    return f"The cards under {named} are in the deck, and tagged so."


def _wrong_sizes(sections: Sequence[Section]) -> Iterator[str]:
    """A heading may count copies or lines."""
    for section in sections:
        is_sized = section.cards and section.size is not None
        if is_sized and section.size not in (section.copies, len(section.cards)):
            held = counted(section.copies, "card")
            yield f"Line {section.line} says {section.size}, but heads {held}."
