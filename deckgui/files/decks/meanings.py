"""Deciding what each line of a deck list is: a card, a heading, or something to pass over."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, islice, pairwise, takewhile

from deckgui.core.errors import InputError
from deckgui.core.words import quoted, word_key
from deckgui.files.decks.card_lines import (
    CardLine,
    Habits,
    read_card_line,
    read_name_line,
    split_count,
)
from deckgui.files.decks.headings import (
    COMMENT_MARKS,
    MOST_HEADING_WORDS,
    SIZE_FIRST_WORDS,
    SMALL_ZONES,
    Heading,
    Zone,
    is_known_title,
    plain_board,
    read_heading,
    zone_named,
)
from deckgui.files.decks.lines import Aside, Line, Meaning, Title, Total, is_credit, is_deck_code

# How far below "24 Lands" its cards are looked for, which keeps reading time in line with size.
_LONGEST_SECTION = 100
# Above the first heading, sites put the deck's name and at most two more lines, such as its hero.
_MOST_TITLE_LINES = 3
# A card's name may have this many words too, but seldom in lower case.
_SENTENCE_WORDS = 4
# Up to this many, a line is far likelier to be copies of a card than a heading.
_PLAYSET = 4

_SETTINGS = re.compile(r"\[(?:metadata|general|quest|shop|duel)\]|about", re.IGNORECASE)
_FACT = re.compile(r"[/# ]*(?P<key>[^\W\d][\w ]{0,24}?) ?[:=] ?(?P<value>.*)")
_NAME_KEYS = ("name", "deck name", "deck", "title", "nom", "nombre", "nome")
_FACT_KEY = re.compile(
    r"author|creator|created( by)?|player|class|format|hero|weapons?|equipment|faction|identity"
    r"|leader|packs?|date|source|url|comments?|notes?|description|deck code|code"
)
_TOTAL = re.compile(
    r"(?:totale?(?: (?:de |di )?(?:cards|count|cartes|cartas|carte))?|cartes totales|carte totali"
    r"|cartas totales|(?:karten )?(?:ins)?gesamt)(?: ?[:=-] ?| )(?P<after>[0-9]{1,9})(?: cards)?"
    r"|(?P<before>[0-9]{1,9}) (?:total|(?:total )?cards(?: total| \(.*\))?)",
    re.IGNORECASE,
)
# Where a list heads its deck, the first word tells the game, which keeps the others apart:
# Flesh and Blood, Riftbound and Vampire.
_APART_BESIDE = {
    "hero": ("weapon", "weapons", "equipment"),
    "legend": ("rune", "runes", "battlefield"),
    "library": ("crypt",),
}
_ETERNAL_MARKET = re.compile(r"-{5,}MARKET-{5,}")
_SIZE = re.compile(r" \([0-9]+\)$")
_STATISTIC = re.compile(
    r"influence (?:spent|used)|agenda points|\((?:max|min|between) [0-9]", re.IGNORECASE
)


def explain_counted(lines: Sequence[Line]) -> list[Line]:
    """Give every line of a list with counts its meaning, or refuse the first that has none."""
    habits = Habits.of([line.text for line in lines])
    lines = [line.meant(_plain_meaning(line.text, habits)) for line in lines]
    for explain in (
        _settings,
        _other_zones,
        _statistics,
        _sizes_first,
        _more_sizes_first,
        _totals,
        _bare_headings,
        _opening,
        _closing,
    ):
        lines = explain(lines)
    for line in lines:
        if line.meaning is Aside.UNKNOWN:
            advice = 'write it as "1 Name"'
            advice += ", or end it with a colon if it is a heading" if line.after_gap else ""
            raise InputError(f"Line {line.number}: {quoted(line.text)} has no count; {advice}.")
    return _without_stray_comments(lines)


def explain_names(lines: Sequence[Line]) -> list[Line]:
    """In a list with no counts, a line is a card unless it can be nothing else."""
    has_boards = any(plain_board(line.text) for line in lines)

    def meaning(line: Line) -> Meaning:
        text = line.text
        heading = read_heading(text)
        is_comment = text.startswith(COMMENT_MARKS) and not text[1:2].isdigit()
        if heading and heading.zone:
            starts_block = line.after_gap or line is lines[0]
            if heading.marked or plain_board(text) or (has_boards and starts_block):
                return heading
        if heading and (is_comment or text.endswith(":")):
            return heading
        if is_comment:
            return Aside.COMMENT
        is_address = "://" in text or (is_deck_code(text) and text.endswith("="))
        return Aside.REMARK if is_address else read_name_line(text)

    return _without_stray_comments(_sized_headings([line.meant(meaning(line)) for line in lines]))


def _sized_headings(lines: Sequence[Line]) -> list[Line]:
    """Among names alone, `Lands (3)` is a heading if three names follow it."""
    starts = [at for at, line in enumerate(lines) if not _is_card(line) or _SIZE.search(line.text)]
    explained = list(lines)
    for at, end in pairwise([*starts, len(lines)]):
        heading = read_heading(lines[at].text) if _is_card(lines[at]) else None
        if heading and heading.size == end - at - 1 and (heading.is_known or heading.size > 1):
            explained[at] = lines[at].meant(heading)
    return explained


def _plain_meaning(text: str, habits: Habits) -> Meaning:
    """What a line is, as far as it shows by itself."""
    if text.startswith(COMMENT_MARKS):
        return _comment_meaning(text)
    if (total := _TOTAL.fullmatch(text)) and total["after"]:
        return Total(int(total["after"]))
    heading = read_heading(text)
    if heading and heading.marked and heading.is_known:
        return heading
    if fact := _fact(text):
        return fact
    if card := read_card_line(text, habits):
        return card
    if heading and heading.is_known:
        return heading
    if is_credit(text) or is_deck_code(text):
        return Aside.REMARK
    if heading and heading.marked:
        return heading
    return Aside.UNKNOWN if re.search(r"\w", text) else Aside.COMMENT


def _comment_meaning(text: str) -> Meaning:
    if isinstance(fact := _fact(text), Title):
        return fact
    heading = read_heading(text)
    if heading and not is_credit(text):
        return heading
    return Aside.REMARK if split_count(text.lstrip("/# ")) else Aside.COMMENT


def _fact(text: str) -> Meaning | None:
    """A line such as `Format: Blitz` or `Commander: Orla`."""
    match = _FACT.fullmatch(text) if ":" in text or "=" in text else None
    if not match:
        return None
    key = word_key(match["key"])
    value = match["value"]
    zone = zone_named(key)
    if zone and (heading := read_heading(text)) and heading.zone:
        return None
    if key in _NAME_KEYS and value:
        return Title(value)
    if zone in (Zone.COMMANDER, Zone.COMPANION, Zone.SIDEBOARD) and value and key != "sb":
        return (read_card_line(value, Habits()) or read_name_line(value))._replace(zone=zone)
    is_fact = _FACT_KEY.fullmatch(key) and not value.isdigit() and not split_count(text)
    return Aside.REMARK if is_fact and value else None


def _settings(lines: Sequence[Line]) -> list[Line]:
    """Forge's [metadata] and Arena's About hold no cards, and run to the next heading."""
    explained = []
    inside = False
    for line in lines:
        if _SETTINGS.fullmatch(line.text):
            inside = True
            line = line.meant(Aside.COMMENT)
        elif isinstance(line.meaning, Heading | CardLine) and "=" not in line.text:
            inside = False
        elif inside and not isinstance(line.meaning, Title):
            is_name = line.text.lower().startswith("name ")
            line = line.meant(Title(line.text[5:]) if is_name else Aside.REMARK)
        explained.append(line)
    return explained


def _other_zones(lines: Sequence[Line]) -> list[Line]:
    """Headings that are outside the deck only in one game's lists, or in one program's."""
    texts = {line.text.lower() for line in lines}
    headings = [line.meaning for line in lines if isinstance(line.meaning, Heading)]
    is_forge = {"[metadata]", "[main]"} <= texts
    apart: set[str] = set()
    if any(heading.zone is Zone.DECK for heading in headings):
        signs = {heading.key for heading in headings} | {text.partition(":")[0] for text in texts}
        apart.update(*(keys for sign, keys in _APART_BESIDE.items() if sign in signs))
    explained = []
    for line in lines:
        if isinstance(heading := line.meaning, Heading) and not heading.zone:
            is_forges = is_forge and line.text.startswith("[")
            if is_forges or heading.key in apart or _ETERNAL_MARKET.fullmatch(line.text):
                line = line.meant(replace(heading, is_outside=True))
        explained.append(line)
    return explained


def _totals(lines: Sequence[Line]) -> list[Line]:
    """`60 cards` is a total if it ends the list, or if the cards above it add up to 60."""
    explained = []
    in_list = 0
    in_section = 0
    last = max((line.number for line in lines if _is_card(line)), default=0)
    for at, line in enumerate(lines):
        card = line.meaning
        if isinstance(card, Heading):
            in_section = 0
        elif isinstance(card, CardLine):
            is_sum = card.copies in (in_list, in_section) and not _runs_on(lines, at)
            fits = line.number == last or is_sum or "(" in line.text
            if in_list and fits and _TOTAL.fullmatch(line.text):
                line = line.meant(Total(card.copies))
            else:
                in_list += card.copies
                in_section += card.copies
        explained.append(line)
    return explained


def _runs_on(lines: Sequence[Line], at: int) -> bool:
    return any(_is_card(line) and not line.after_gap for line in lines[at + 1 : at + 2])


def _statistics(lines: Sequence[Line]) -> list[Line]:
    """`12 influence spent` is no card where it stands apart, and is written unlike the cards."""
    explained: list[Line] = []
    cards = 0
    in_lower_case = 0
    with_times = 0
    has_sizes = any(isinstance(line.meaning, Heading) and line.meaning.size for line in lines)
    for line in lines:
        card = line.meaning
        if isinstance(card, CardLine):
            is_lower = card.name[:1].islower()
            is_unlike = is_lower and not in_lower_case and (with_times == cards or has_sizes)
            may_be = cards > 0 and not card.times
            if may_be and (
                _STATISTIC.search(line.text) or (is_unlike and _is_apart(line, explained))
            ):
                line = line.meant(Aside.REMARK)
            else:
                cards += 1
                in_lower_case += is_lower
                with_times += bool(card.times)
        explained.append(line)
    return explained


def _is_apart(line: Line, above: Sequence[Line]) -> bool:
    """Whether it is neither among cards nor under a heading."""
    previous = above[-1].meaning
    return not isinstance(previous, Heading) and (line.after_gap or not _is_card(above[-1]))


def _is_card(line: Line) -> bool:
    return isinstance(line.meaning, CardLine)


def _cards_below(lines: Sequence[Line], at: int) -> list[CardLine]:
    """The unbroken run of cards that starts on the next line."""
    below = lines[at + 1 : at + _LONGEST_SECTION]
    run = [*below[:1], *takewhile(lambda line: not line.after_gap, below[1:])]
    return [line.meaning for line in takewhile(_is_card, run) if isinstance(line.meaning, CardLine)]


def _sizes_first(lines: Sequence[Line]) -> list[Line]:
    """`24 Lands` is a heading if the lines below it add up to 24, and otherwise 24 cards.

    In `19 LANDS (24)` the second figure also counts spells that can be lands, and is passed over.
    """
    cards = {
        at: line.meaning for at, line in enumerate(lines) if isinstance(line.meaning, CardLine)
    }
    headings = {
        at: Heading(title=title, size=card.copies)
        for at, card in cards.items()
        if not (card.zone or card.tags) and is_known_title(title := _SIZE.sub("", card.name))
    }
    usual = {at for at, heading in headings.items() if heading.key in SIZE_FIRST_WORDS}

    def adds_up(at: int) -> bool:
        below = (n for n in range(at + 1, at + _LONGEST_SECTION) if n in cards and n not in usual)
        return cards[at].copies in accumulate(cards[n].copies for n in below)

    def heads_its_block(at: int) -> bool:
        block = _cards_below(lines, at)
        is_sum = len(block) > 1 and sum(card.copies for card in block) == cards[at].copies
        return is_sum and not headings[at].zone and _opens_block(lines, at)

    # A game may well have cards called Trap, so other words need more to show for themselves.
    others = list(filter(heads_its_block, headings.keys() - usual))
    found = {at for at in others if len(others) > 1 or headings[at].title.endswith("s")}
    found.update(filter(adds_up, usual))
    return [line.meant(headings[at]) if at in found else line for at, line in enumerate(lines)]


def _more_sizes_first(lines: Sequence[Line]) -> list[Line]:
    """Beside `24 Lands`, any `12 Words` is a heading too if just 12 cards stand under it."""
    explained = list(lines)
    if not any(isinstance(line.meaning, Heading) and line.text[0].isdigit() for line in lines):
        return explained
    missing = 0  # of the size that the last heading gave
    for at, line in enumerate(lines):
        card = line.meaning
        if isinstance(card, Heading):
            missing = card.size or 0
        elif isinstance(card, CardLine):
            if missing <= 0 and card.copies > _PLAYSET and _heads_what_follows(lines, at, card):
                explained[at] = line.meant(Heading(title=card.name, size=card.copies))
                missing = card.copies
            else:
                missing -= card.copies
    return explained


def _heads_what_follows(lines: Sequence[Line], at: int, card: CardLine) -> bool:
    below = [each.copies for each in _cards_below(lines, at)]
    is_plain = not (card.zone or card.tags or card.times)
    return is_plain and len(below) > 1 and sum(below) == card.copies


def _bare_headings(lines: Sequence[Line]) -> list[Line]:
    """`Ramp` alone is a heading where its cards, its size or the list's layout say so."""
    explained = list(lines)
    by_layout = {}
    for at, line in enumerate(lines):
        if line.meaning is not Aside.UNKNOWN:
            continue
        above = lines[at - 1].meaning if at else None
        heading = read_heading(line.text)
        cards = _cards_below(lines, at)
        if isinstance(above, Heading) and above.zone in SMALL_ZONES and not line.after_gap:
            explained[at] = line.meant(read_name_line(line.text))
        elif heading and cards and _is_borne_out(heading, line.text, cards):
            explained[at] = line.meant(heading)
        elif heading and cards and _opens_block(lines, at) and heading.size is None:
            by_layout[at] = line.meant(heading)
    if _all_blocks_are_headed([by_layout.get(at, line) for at, line in enumerate(explained)]):
        return [by_layout.get(at, line) for at, line in enumerate(explained)]
    return explained


def _is_borne_out(heading: Heading, text: str, cards: Sequence[CardLine]) -> bool:
    if heading.size is not None and re.search(r"[:–-] ?[0-9]", text):
        return heading.size in (len(cards), sum(card.copies for card in cards))
    return heading.key in map(word_key, cards[0].tags) or all(card.zone for card in cards)


def _opens_block(lines: Sequence[Line], at: int) -> bool:
    is_short = len(lines[at].text.split()) <= MOST_HEADING_WORDS
    return is_short and (at == 0 or lines[at].after_gap) and not lines[at + 1].after_gap


def _all_blocks_are_headed(lines: Sequence[Line]) -> bool:
    """Beside a block headed `Deck`, an unknown heading may as well mean a sideboard."""
    blocks = [
        above.meaning
        for above, line in zip([Line(0, ""), *lines], lines, strict=False)
        if _is_card(line) and (line.after_gap or not _is_card(above))
    ]
    if not all(isinstance(start, Heading) and start.zone is not Zone.DECK for start in blocks):
        return False
    return sum(isinstance(start, Heading) and start.zone is None for start in blocks) > 1


def _opening(lines: Sequence[Line]) -> list[Line]:
    """The deck's name, and what a site says about the deck, come before its cards."""
    above = list(takewhile(lambda line: not isinstance(line.meaning, CardLine | Heading), lines))
    unknown = [line for line in above if line.meaning is Aside.UNKNOWN]
    free = [line for line in unknown if not re.match(r"\w+( \w+)? ?: ", line.text)]
    has_name = any(isinstance(line.meaning, Title) for line in above)
    is_headed = any(isinstance(line.meaning, Heading) for line in lines[len(above) :][:1])
    is_a_header = is_headed or len(free) < len(above)
    if not unknown or len(free) > (_MOST_TITLE_LINES if is_a_header else 1):
        return list(lines)
    explained = {line.number: line.meant(Aside.REMARK) for line in unknown}
    if not has_name and (free or unknown[0] is lines[0]):
        first = (free or unknown)[0]
        explained[first.number] = first.meant(Title(first.text, is_guess=True))
    return [explained.get(line.number, line) for line in lines]


def _closing(lines: Sequence[Line]) -> list[Line]:
    """Below the cards and apart from them, a sentence is a remark, and `Meadow (4)` no heading."""
    end = len(lines) - sum(1 for _ in takewhile(lambda line: not _is_card(line), reversed(lines)))
    explained = list(lines[:end])
    for line in islice(lines, end, None):
        meaning = line.meaning
        if meaning is Aside.UNKNOWN and explained and _is_apart(line, explained):
            line = line.meant(Aside.REMARK if _is_remark(line.text) else meaning)
        elif isinstance(meaning, Heading) and meaning.size and not meaning.is_known:
            line = line.meant(
                Aside.COMMENT if line.text.startswith(COMMENT_MARKS) else Aside.UNKNOWN
            )
        explained.append(line)
    return explained


def _is_remark(text: str) -> bool:
    if re.fullmatch(r"[\w ]+: [0-9]+ ?/ ?[0-9]+", text):  # Influence: 12/15
        return True
    words = text.split()
    in_lower_case = sum(word.islower() and len(word) > len("the") for word in words)
    return len(words) >= _SENTENCE_WORDS and (in_lower_case > 1 or text.endswith("."))


def _without_stray_comments(lines: list[Line]) -> list[Line]:
    """`// Ramp` heads the cards below it. A longer comment, or a lone one on top, does not."""
    comments = [
        at
        for at, line in enumerate(lines)
        if isinstance(line.meaning, Heading)
        and line.text.startswith(COMMENT_MARKS)
        and not line.meaning.is_known
    ]
    for at in comments:
        heads_cards = at + 1 < len(lines) and _is_card(lines[at + 1])
        is_short = len(lines[at].text.lstrip("/# ").split()) <= MOST_HEADING_WORDS
        if not (heads_cards and is_short) or comments == [0]:
            lines[at] = lines[at].meant(Aside.COMMENT)
    return lines
