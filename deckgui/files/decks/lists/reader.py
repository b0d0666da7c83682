"""Reading a deck list: known formats first, then the plain rule of a count and a name."""

import re
from collections import defaultdict
from collections.abc import Sequence

from deckgui.core.deck_list import MAX_TEXT
from deckgui.core.errors import InputError
from deckgui.core.tags import TAGS, tags_cell
from deckgui.core.words import quoted, some_of, word_key
from deckgui.files.decks.ambiguity import Choices
from deckgui.files.decks.cells import looks_like_numbering
from deckgui.files.decks.lists.counts import Count, find_counts
from deckgui.files.decks.lists.headings import Heading
from deckgui.files.decks.lists.known_formats import as_plain_list
from deckgui.files.decks.lists.line_kinds import ListLines, OtherKind, Title, Total
from deckgui.files.decks.lists.lines import numbered_lines, without_layout
from deckgui.files.decks.lists.multi_card_lines import split_multi_card_lines
from deckgui.files.decks.lists.name_parts import ListedCard, extract_name_parts, has_site_marks
from deckgui.files.decks.lists.names_only import classify_names, has_counts_first
from deckgui.files.decks.lists.playing_cards import read_playing_cards
from deckgui.files.decks.lists.sections import Section, place_cards
from deckgui.files.decks.lists.size_headings import mark_size_headings
from deckgui.files.decks.lists.uncounted_lines import classify_uncounted_lines
from deckgui.files.decks.sheet import Role, Row, Sheet, no_cards
from deckgui.files.decks.zones import POKEMON_TYPES, Zone

# Where a list heads its deck, the first word tells the game, which keeps the others outside:
# Flesh and Blood, Riftbound and Vampire.
_OUTSIDE_BESIDE = {
    "hero": ("weapon", "weapons", "equipment"),
    "legend": ("rune", "runes", "battlefield"),
    "library": ("crypt",),
}
_ETERNAL_MARKET = re.compile(r"-{5,}MARKET-{5,}")
_NAMES_PACKS = re.compile(r"influence spent|^Packs?: |^Cards up to ")
# These cells are kept only where they tell cards of one name apart.
_OPTIONAL_CELLS = ("set", "dots")
LIST_COLUMNS = {TAGS, "cost", "level", "number", *_OPTIONAL_CELLS}  # all that a list can give


def read_list(text: str, name: str, choices: Choices) -> Sheet:
    """Return the sheet of any text that is no spreadsheet."""
    if not (lines := numbered_lines(text)):
        raise no_cards()
    if sheet := read_playing_cards(lines, name, choices):
        return sheet
    lines = split_multi_card_lines(without_layout(as_plain_list(lines)), choices)
    listed = ListLines(lines, find_counts(lines, choices), name)
    has_counts = has_counts_first(listed) or classify_names(listed, choices)
    if has_counts:
        mark_size_headings(listed, choices)
        classify_uncounted_lines(listed, choices)
    listed.drop_stray_comments()
    sections = _group_into_sections(listed)
    if not (cards := [card for section in sections for card in section.cards]):
        raise no_cards()
    extract_name_parts(
        cards if has_counts else [card for card in cards if has_site_marks(card.name)],
        is_pokemon=any(heading.key in POKEMON_TYPES for heading in listed.headings.values()),
        has_packs=any(_NAMES_PACKS.search(line.text) for line in lines),
    )
    if not any(count.times for count in listed.cards.values()):
        _resolve_numbering(cards, choices)
    _mark_other_zones(listed)
    kinds = list(zip(lines, listed.kinds, strict=True))
    totals = {line.number: kind.cards for line, kind in kinds if isinstance(kind, Total)}
    place_cards(sections, totals, choices, has_counts=has_counts)
    sheet = sheet_of_cards(cards, next((k.name for _, k in kinds if isinstance(k, Title)), name))
    remarks = [f"line {n} ({quoted(text)})" for (n, text, _), k in kinds if k is OtherKind.REMARK]
    return sheet.with_notes(f"Not read as cards: {some_of(remarks)}.") if remarks else sheet


def _group_into_sections(listed: ListLines) -> list[Section]:
    """Return the cards in sections. A blank line starts one, unless a heading's size is not met."""
    sections: list[Section] = []
    missing = 0  # of the size that the last heading gave
    for line, kind in zip(listed.lines, listed.kinds, strict=True):
        if isinstance(kind, Heading):
            sections.append(Section(line.number, kind))
            missing = kind.size or 0
        elif isinstance(kind, Count):
            if not sections or (line.after_gap and missing <= 0 and sections[-1].cards):
                sections.append(Section(line.number, None))
            card = ListedCard(line.number, kind.name, kind.copies, kind.zone)
            sections[-1].cards.append(card)
            missing -= card.copies
    return sections


def _resolve_numbering(cards: Sequence[ListedCard], choices: Choices) -> None:
    """Turn counts that run 1, 2, 3 into a `number` cell, if they only number the cards."""
    numbers = [card.count for card in cards]
    if not looks_like_numbering(numbers):
        return
    question = f"The numbers {', '.join(numbers[:3])}… could count the cards or number them."
    answers = {"numbering": "they number the cards", "counts": "they are counts"}
    if numbers[:3] == ["0", "1", "2"] or choices.pick(question, answers) == "numbering":
        for card in cards:
            card.cells.setdefault("number", card.count)
            card.count = "1"


def _mark_other_zones(listed: ListLines) -> None:
    """Mark the headings that are outside the deck in one game's lists only."""
    headings = listed.headings.values()
    outside: set[str] = set()
    if any(heading.zone is Zone.DECK for heading in headings):
        signs = {heading.key for heading in headings}
        signs.update(line.text.partition(":")[0].lower() for line in listed.lines)
        outside.update(*(keys for sign, keys in _OUTSIDE_BESIDE.items() if sign in signs))
    for at, heading in listed.headings.items():
        if heading.key in outside or _ETERNAL_MARKET.match(listed.lines[at].text):
            heading.zone = Zone.OTHER


def sheet_of_cards(cards: Sequence[ListedCard], name: str) -> Sheet:
    """Return a sheet with a row for each card, and a column for each kind of cell."""
    _share_tags_among_printings(cards)
    columns = {"name": [card.name for card in cards], "count": [card.count for card in cards]}
    for heading in dict.fromkeys(heading for card in cards for heading in card.cells):
        cells = [card.cells.get(heading, "") for card in cards]
        if heading not in _OPTIONAL_CELLS or _tells_cards_apart(cards, heading):
            columns[heading] = cells
    if any(card.tags for card in cards):
        columns[TAGS] = [tags_cell(card.tags) for card in cards]
        for card, cell in zip(cards, columns[TAGS], strict=True):
            if len(cell) > MAX_TEXT:
                raise InputError(f"The tags of {quoted(card.name)} pass {MAX_TEXT:,} characters.")
    rows = zip(cards, zip(*columns.values(), strict=True), strict=True)
    return Sheet(
        name=name,
        headings=tuple(columns),
        roles=(Role.NAME, Role.COUNT, *[Role.ATTRIBUTE] * (len(columns) - 2)),
        rows=tuple(Row(card.line, cells, card.zone or Zone.DECK) for card, cells in rows),
    )


def _tells_cards_apart(cards: Sequence[ListedCard], heading: str) -> bool:
    """Return whether cards of one name differ in this cell.

    Pokémon's trainers and energies do not count, since they are alike in every set.
    """
    seen: dict[str, str] = {}
    for card in cards:
        is_alike = any(word_key(tag) in POKEMON_TYPES - {"pokemon"} for tag in card.tags)
        cell = card.cells.get(heading, "")
        if card.zone is Zone.DECK and not is_alike and seen.setdefault(card.name, cell) != cell:
            return True
    return False


def _share_tags_among_printings(cards: Sequence[ListedCard]) -> None:
    """Give all the printings of a card the same tags, and its copies outside the deck too."""
    in_deck = defaultdict(list)
    for card in cards:
        if card.zone is Zone.DECK:
            in_deck[card.name].append(card)
    for namesakes in in_deck.values():
        if len(namesakes) > 1 and any(card.is_printing for card in namesakes):
            tags = tuple(dict.fromkeys(tag for card in namesakes for tag in card.tags))
            for card in namesakes:
                card.tags = tags
    for card in cards:
        if card.zone is not Zone.DECK and card.name in in_deck:
            card.tags = in_deck[card.name][0].tags
