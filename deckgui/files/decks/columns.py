"""Finding which column of a spreadsheet holds the names, and which the counts."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from deckgui.core.card_names import rank_named, suit_named
from deckgui.core.words import quoted, some_of
from deckgui.files.decks.ambiguity import Choices
from deckgui.files.decks.cells import (
    COUNT_HEADINGS,
    NAME_HEADINGS,
    TOTAL_ROW,
    heading_key,
    looks_like_numbering,
)
from deckgui.files.decks.sheet import Role, Row, Sheet
from deckgui.files.decks.site_columns import printing_columns
from deckgui.files.decks.zones import Zone, zone_named

# With no plainer heading beside it, a column of whole numbers under one of these is the count.
_COUNT_PHRASE = re.compile(
    r"(#|no\.?|num\.?|number|nb|total|amount) ?(of )?(copies|cards)( in (the )?deck)?"
    r"|(card|deck|print) ?(count|qty|quantity|copies)"
    r"|((#|no\.?|num|number|count|qty|quantity|copies|amount) ?)?(in|per) ?(the )?deck|how many\??"
    r"|cnt|qnt|qnty|quant|qtd|qtde|cant|amt|anz|pcs|stk|stück|antal|exemplaires|copias|counts"
)
# Under one of these it may be, but it may also number the cards or be printed on them.
_MAYBE_COUNT = re.compile(
    r"[nqx×]|(#|n[obr°º]\.?|num|number)( .*)?|numero|nombre|ct|cp|qt|copy|total|freq(uency)?|times"
    r"|dupl?(icate|e)s|mult(iplicity|iple|iplier)?|occurrences?|instances|owned|have|pieces|units"
    r"|[1-9] ?p(layers?)?|deck|cards|stock|supply|.*(\bcount\b|qty|quantity|copies|amount).*"
)
# Where a sheet has just names and numbers, any heading but these may mean the count.
_STAT_HEADING = re.compile(
    r".*(cost|value|point|pts|score|power|price|level|rank|weight|strength|attack|damage|speed"
    r"|defen[cs]e|health|mana|energy|tier|year|height|size|gold|coin|rating|priority).*"
    r"|id|age|hp|vp|xp|atk|def|cmc|mv"
)
_WHOLE_NUMBER = re.compile(r"[x×]?\d+(?:[.,]0+)? ?[x×]?|\d(?:\.\d+)?[eE]\+?\d+")
_NAME_PHRASE = re.compile(r".*(name|title)|(name|title)\b.*")
_OTHER_NAME = re.compile(r"set|file|image|art|edition|pack|deck|user|player|binder|expansion|sur")
_RANK_HEADINGS = ("face", "value", "card", "number", "name")
# In fewer rows than this, a column's cells all differ by chance.
_FEWEST_TO_SHOW_NAMES = 4
_MOST_WORDS_IN_A_NAME = 6
_MOST_UNHEADED_COLUMNS = 3
_MOST_OFFERED = 4  # The preview can make any other column the count.

Column = Sequence[str]


def count_known_headings(cells: Sequence[str]) -> int:
    """Return for how many of the name and count columns the row has a known heading: 0, 1 or 2."""
    keys = set(map(heading_key, cells))
    heads_faces = "suit" in keys and not keys.isdisjoint(("rank", *_RANK_HEADINGS))
    heads_names = heads_faces or not keys.isdisjoint(NAME_HEADINGS)
    return heads_names + (not keys.isdisjoint(COUNT_HEADINGS))


def assign_roles(sheet: Sheet, choices: Choices) -> Sheet:
    """Return the sheet with a role for each column, and `column N` for each blank heading."""
    sheet = _split_main_and_side_counts(sheet)
    rows = [row.cells for row in sheet.rows if not any(map(TOTAL_ROW.fullmatch, row.cells[:2]))]
    columns: list[Column] = [[row[at] for row in rows] for at in range(len(sheet.headings))]
    headings = _with_rank_and_suit(sheet.headings, columns, choices)
    keys = list(map(heading_key, headings))
    counts = [at for at, key in enumerate(keys) if key in COUNT_HEADINGS]
    name = _name_column(keys, columns, counts)
    if not counts and (counts := _count_column(keys, columns, name, choices)):
        sheet = _with_single_copies(sheet, counts[0]) if "" in columns[counts[0]] else sheet

    def role(at: int) -> Role:
        if not keys[at] and not any(columns[at]):
            return Role.IGNORED
        return Role.NAME if at == name else Role.COUNT if at in counts else Role.ATTRIBUTE

    sheet = replace(
        sheet,
        headings=tuple(heading or f"column {at}" for at, heading in enumerate(headings, 1)),
        roles=tuple(map(role, range(len(keys)))),
    )
    if not counts:
        sheet = sheet.with_notes("There is no count column, so each row is one card.")
    return _without_printings(sheet, counts)


def _with_rank_and_suit(
    headings: Sequence[str], columns: Sequence[Column], choices: Choices
) -> list[str]:
    """Return the headings, with `rank` and `suit` over the columns that plainly hold them."""
    keys = list(map(heading_key, headings))

    def holding(named: Callable[[str], object], allowed: Sequence[str]) -> list[int]:
        cells = ([cell for cell in column if cell.lower() != "joker"] for column in columns)
        return [at for at, own in enumerate(cells) if keys[at] in allowed and _mostly(named, own)]

    suits = [keys.index("suit")] if "suit" in keys else holding(suit_named, [""])
    if "rank" in keys or not suits:
        return list(headings)
    ranks = [keys.index("face")] if "face" in keys else holding(rank_named, ("", *_RANK_HEADINGS))
    # Beside a column of names, a value is only a value.
    if not ranks or any(key in NAME_HEADINGS and at not in ranks for at, key in enumerate(keys)):
        return list(headings)
    rank, suit = min(ranks, key=lambda at: _holds_integers(columns[at])), suits[0]
    is_once_each = len(set(columns[suit])) == len(columns[suit])
    if is_once_each and not keys[rank] and _holds_integers(columns[rank]):
        question = f"The numbers in column {rank + 1} could be ranks, or counts of each suit."
        answers = {"ranks": "each row is one card", "counts": "the numbers are counts"}
        if choices.pick(question, answers) == "counts":
            return ["count" if at == rank else heading for at, heading in enumerate(headings)]
    return [{rank: "rank", suit: "suit"}.get(at, heading) for at, heading in enumerate(headings)]


def _mostly(test: Callable[[str], object], column: Column) -> bool:
    """Return whether over two thirds of the filled cells pass, so that a typo changes nothing."""
    filled = Counter(filter(None, column))
    return 3 * sum(rows for cell, rows in filled.items() if test(cell)) > 2 * filled.total()


def _holds_integers(column: Column) -> bool:
    return _mostly(_WHOLE_NUMBER.fullmatch, column)


def _name_column(keys: Sequence[str], columns: Sequence[Column], counts: list[int]) -> int | None:
    """Return the column of card names, found by its heading or else its cells, or None."""
    for key in NAME_HEADINGS:
        # "Nombre" is a name in Spanish, and a number in French.
        if key in keys and not (
            key in ("nombre", "cards") and _holds_integers(columns[keys.index(key)])
        ):
            return keys.index(key)
    if {"rank", "suit"} <= set(keys):
        return None
    text_columns = [
        at
        for at, cells in enumerate(columns)
        if at not in counts
        and 2 * sum(bool(re.search(r"[^\W\d]{2}", c)) for c in cells) > len(cells)
    ]
    named = [at for at in text_columns if _NAME_PHRASE.fullmatch(keys[at])]
    if named := [at for at in named if not _OTHER_NAME.match(keys[at]) and all(columns[at])]:
        return max(named, key=lambda at: len(set(columns[at])))
    for at in text_columns:
        cells = columns[at]
        is_short = 2 * sum(cell.count(" ") < _MOST_WORDS_IN_A_NAME for cell in cells) > len(cells)
        is_telling = at == text_columns[0] or len(cells) >= _FEWEST_TO_SHOW_NAMES
        if is_short and is_telling and all(cells) and len(set(cells)) == len(cells):
            return at
    # With no header, a card may be listed again for its sideboard or for another printing.
    if (
        len(text_columns) == 1
        and not any(keys)
        and 3 * len(set(columns[text_columns[0]])) > 2 * len(columns[0])
    ):
        return text_columns[0]
    return None


def _count_column(
    keys: Sequence[str], columns: Sequence[Column], name: int | None, choices: Choices
) -> list[int]:
    """Return a list of the count column, or an empty one, where no heading says so plainly."""
    integer_columns = [
        at for at, cells in enumerate(columns) if at != name and _holds_integers(cells)
    ]
    sure = [at for at in integer_columns if _COUNT_PHRASE.fullmatch(keys[at])]
    if len(sure) == 1 and all(columns[sure[0]]):
        return sure
    has_header = any(key not in ("", "rank", "suit") for key in keys)
    is_pair = name is not None and len(keys) == 2
    positive = [at for at in integer_columns if "0" not in columns[at]]
    if has_header:
        ambiguous = sure or [at for at in integer_columns if _MAYBE_COUNT.fullmatch(keys[at])]
        ambiguous = ambiguous or [
            at for at in positive if is_pair and not _STAT_HEADING.fullmatch(keys[at])
        ]
    elif name is None and (len(keys) > _MOST_UNHEADED_COLUMNS or len(integer_columns) == len(keys)):
        ambiguous = []  # Cards with no names are told apart by their numbers.
    else:
        ambiguous = [at for at in positive if not keys[at]]
    ambiguous = [at for at in ambiguous[:_MOST_OFFERED] if _may_count(columns, at, has_header)]
    if not has_header and name is not None and len(integer_columns) == len(ambiguous) == 1:
        cells = columns[ambiguous[0]]
        if (is_pair or ambiguous == [0]) and all(cells) and not looks_like_numbering(cells):
            return ambiguous  # 4,Ash Runner
    if not ambiguous:
        return []
    labels = {at: quoted(keys[at]) if keys[at] else f"column {at + 1}" for at in ambiguous}
    answers = {f"column-{at + 1}": f"{label} holds the copies" for at, label in labels.items()}
    question = f"The numbers in {some_of(list(labels.values()))} may be the copies of each card."
    answer = choices.pick(question, answers | {"one-each": "each row is one card"})
    return [at for at in ambiguous if answer == f"column-{at + 1}"]


def _may_count(columns: Sequence[Column], at: int, has_header: bool) -> bool:
    """Return whether a column of integers could be counts, and does not just tell rows apart."""
    cells = columns[at]
    is_id = len(cells) >= _FEWEST_TO_SHOW_NAMES and looks_like_numbering(cells)
    if (is_id and (has_header or len(columns) > 2)) or any(cell.startswith("00") for cell in cells):
        return False
    others = set(zip(*columns[:at], *columns[at + 1 :], strict=True))
    return 3 * len(others) > 2 * len(cells)


def _with_single_copies(sheet: Sheet, at: int) -> Sheet:
    """Put 1 in the empty cells of a column that marks only the cards with several copies."""
    rows = (
        row._replace(cells=(*row.cells[:at], row.cells[at] or "1", *row.cells[at + 1 :]))
        for row in sheet.rows
    )
    return replace(sheet, rows=tuple(rows))


def _split_main_and_side_counts(sheet: Sheet) -> Sheet:
    """Split each row that has counts under `Main` and `Side` into a row for each zone."""
    zones = [zone_named(heading) for heading in sheet.headings]
    has_count = any(heading_key(heading) in COUNT_HEADINGS for heading in sheet.headings)
    if has_count or not {Zone.DECK, Zone.SIDEBOARD} <= set(zones):
        return sheet
    boards = (zones.index(Zone.DECK), zones.index(Zone.SIDEBOARD))
    if not all(re.fullmatch("[0-9]*", row.cells[at]) for row in sheet.rows for at in boards):
        return sheet

    def others(cells: Sequence[str]) -> list[str]:
        return [cell for at, cell in enumerate(cells) if at not in boards]

    rows = tuple(
        Row(row.line, (*others(row.cells), row.cells[at]), zone)
        for row in sheet.rows
        for at, zone in zip(boards, (row.zone, Zone.SIDEBOARD), strict=True)
        if row.cells[at].strip("0")
    )
    return replace(sheet, headings=(*others(sheet.headings), "count"), rows=rows)


def _without_printings(sheet: Sheet, counts: Sequence[int]) -> Sheet:
    """Return the sheet with the columns that only tell printings apart marked as ignored."""
    in_deck = [row.cells for row in sheet.rows if row.zone is Zone.DECK]
    if not (columns := printing_columns(sheet.headings, in_deck, counts)):
        return sheet
    roles = tuple(Role.IGNORED if at in columns else role for at, role in enumerate(sheet.roles))
    named = some_of([quoted(sheet.headings[at]) for at in columns])
    note = f"Printings of one card count as one card, which leaves out {named}."
    return replace(sheet, roles=roles).with_notes(note)
