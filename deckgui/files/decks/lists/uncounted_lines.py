"""Lines with no count, in a list that has counts: headings, a title, remarks or single cards.

A line is settled only where a known word or the list's layout leaves no doubt. The user is asked
about the rest.
"""

from itertools import accumulate

from deckgui.core.words import quoted
from deckgui.files.decks.ambiguity import Choices
from deckgui.files.decks.cells import count_or_zero
from deckgui.files.decks.lists.counts import Count
from deckgui.files.decks.lists.headings import Heading, read_heading
from deckgui.files.decks.lists.line_kinds import MOST_HEADING_WORDS, ListLines, OtherKind, Title
from deckgui.files.decks.lists.name_parts import has_site_marks
from deckgui.files.decks.zones import SMALL_ZONES

# Above the first heading, sites put the deck's name and at most two more lines, such as its hero.
_MOST_TITLE_LINES = 3
# A list that has one of these sizes without its first line is whole without it.
_USUAL_SIZES = {30, 40, 50, 60, 75, 99, 100}
_LONG_LIST = 10


def classify_uncounted_lines(listed: ListLines, choices: Choices) -> None:
    """Give every line that is still unknown its kind."""
    for step in (_mark_known_headings, _mark_block_headings, _mark_sentences, _mark_title_lines):
        if listed.unknown and listed.cards:
            step(listed)
    if not (ambiguous := listed.unknown):
        return
    answer = "cards" if _are_single_cards(listed) else _ask(listed, choices)
    headings = _uncounted_block_starts(listed) if answer == "headings" else ()
    for at in (*ambiguous, *(listed.cards if answer == "names" else ())):
        text = listed.lines[at].text
        if at in headings:
            listed.kinds[at] = Heading(title=text)
        elif answer != "not-cards":
            listed.kinds[at] = Count(text)
        elif list(ambiguous) == [0]:
            listed.kinds[at] = Title(text)
        else:
            listed.kinds[at] = Heading(title=text) if _may_head(listed, at) else OtherKind.REMARK


def _may_head(listed: ListLines, at: int) -> bool:
    """Return whether a line is short enough for a heading, and has a card below it."""
    return listed.is_card(at + 1) and len(listed.lines[at].text.split()) <= MOST_HEADING_WORDS


def _writes_ones(listed: ListLines) -> bool:
    """Return whether the list writes `1 Name`, and so would not leave other single cards bare."""
    return any(card.copies == "1" for card in listed.cards.values())


def _mark_known_headings(listed: ListLines) -> None:
    """Mark headings that are known words or have a size, and the one card under `Commander`."""
    first_card = min(listed.cards)
    top = read_heading(listed.lines[first_card - 1].text) if first_card else None
    is_headed = top and top.is_known
    for at, text in listed.unknown.items():
        heading = read_heading(text)
        above = None if listed.opens_block(at) else listed.kinds[at - 1]
        if heading and heading.is_known:
            # Among cards with no heading above them, "Trap" may be one more.
            is_zone = heading.zone and not heading.may_be_card_type
            is_among_cards = at > first_card and above and not isinstance(above, Heading)
            if is_headed or is_zone or not is_among_cards:
                listed.kinds[at] = heading
        elif heading and heading.size is not None:
            if listed.is_card(at + 1) or at < first_card:
                listed.kinds[at] = heading
        elif isinstance(above, Heading) and above.zone in SMALL_ZONES:
            listed.kinds[at] = Count(text)


def _mark_block_headings(listed: ListLines) -> None:
    """Mark the short line above each block of cards as a heading, if every block has one."""
    unknown = listed.unknown
    headings = listed.headings
    tops = [at - 1 for at in listed.cards if listed.opens_block(at) or not listed.is_card(at - 1)]
    bare = [at for at in tops if at in unknown]
    if len(tops) <= 1 or not all(at in unknown or at in headings for at in tops):
        return
    if bare == [0] and all(heading.zone for heading in headings.values()):
        return  # Above a deck and its sideboard, it is a title or a card.
    inside_blocks = [at for at in unknown if listed.is_card(at - 1) and not listed.opens_block(at)]
    if not inside_blocks or _writes_ones(listed):
        for at in bare:
            if _may_head(listed, at):
                listed.kinds[at] = Heading(title=unknown[at])


def _mark_sentences(listed: ListLines) -> None:
    """Mark sentences above the cards, or below them and apart, as remarks."""
    first, last = min(listed.cards), max(listed.cards)
    for at, text in listed.unknown.items():
        is_apart = 0 < at < first or (at > last and (at > last + 1 or listed.opens_block(at)))
        words = text.split()
        in_lower_case = sum(word.islower() and len(word) > len("the") for word in words)
        is_sentence = len(words) >= MOST_HEADING_WORDS and (in_lower_case > 1 or text[-1] in ".!")
        if is_apart and is_sentence:
            listed.kinds[at] = OtherKind.REMARK


def _mark_title_lines(listed: ListLines) -> None:
    """Mark the unknown lines at the top of the list as the deck's title, and remarks on it."""
    first_card = min(listed.cards)
    top = {at: text for at, text in listed.unknown.items() if at < first_card}
    end = max((at for at in range(first_card) if at not in top), default=0)
    plain_lines = [at for at, text in top.items() if ": " not in text]
    if listed.opens_block(first_card) and (len(plain_lines) <= 1 or top == listed.unknown):
        end = first_card
    elif top and _is_title(listed, min(top)):
        end = max(end, min(top) + 1)
    if sum(at < end for at in plain_lines) > _MOST_TITLE_LINES:
        return
    has_title = any(isinstance(kind, Title) for kind in listed.kinds)
    for at in (at for at in top if at < end):
        listed.kinds[at] = OtherKind.REMARK if has_title else Title(top[at])
        has_title = True


def _is_title(listed: ListLines, at: int) -> bool:
    """Return whether a first line with no count is plainly the deck's name, and no single card."""
    if listed.opens_block(at + 1) or listed.reads_as_title(at):
        return True
    cards = listed.cards
    sums = accumulate(count_or_zero(card.copies) for card in cards.values())
    at_ends_of_blocks = {
        size
        for place, size in zip(cards, sums, strict=True)
        if listed.opens_block(place + 1) or not listed.is_card(place + 1)
    }
    is_long = len(cards) >= _LONG_LIST and _writes_ones(listed)
    is_export = all(has_site_marks(card.name) for card in cards.values())
    return len(listed.unknown) == 1 and (
        is_long or is_export or bool(at_ends_of_blocks & _USUAL_SIZES)
    )


def _are_single_cards(listed: ListLines) -> bool:
    """Return whether the lines with no count are plainly single cards."""
    cards = listed.cards
    ambiguous = listed.unknown
    if not cards or _writes_ones(listed) or _uncounted_block_starts(listed):
        return False
    heads_nothing = any(listed.opens_block(at + 1) or at + 1 not in cards for at in ambiguous)
    if not all(card.times for card in cards.values()):
        return heads_nothing and 1 < len(ambiguous) <= len(cards)
    heads_little = len(ambiguous) > 1 and any(at + 2 not in cards for at in ambiguous)
    return heads_nothing or heads_little or min(ambiguous) > min(cards)


def _uncounted_block_starts(listed: ListLines) -> list[int]:
    """Return the first lines of the blocks, if there are several and none has a count."""
    firsts = [at for at in range(len(listed.lines)) if listed.opens_block(at)]
    firsts = [at for at in firsts if at == 0 or not isinstance(listed.kinds[at], Heading)]
    return firsts if len(firsts) > 1 and set(firsts) <= listed.unknown.keys() else []


def _ask(listed: ListLines, choices: Choices) -> str:
    """Ask what the lines with no count are, and return the answer's word."""
    first, *others = (listed.lines[at] for at in listed.unknown)
    subject = "each line with no count" if others else "it"
    answers = {"cards": f"{subject} is one card"}
    if 0 < len(_uncounted_block_starts(listed)) <= len(others):
        answers["headings"] = "each block starts with a heading, and the others are single cards"
    elif len(others) >= len(listed.cards):
        answers["names"] = "every line is one card, and its number is part of its name"
    else:
        answers["not-cards"] = f"{subject} is a title, a heading or a remark"
    return choices.pick(f"Line {first.number}: {quoted(first.text)} has no count.", answers)
