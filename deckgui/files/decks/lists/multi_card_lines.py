"""Lines that list several cards, such as `5 Guard, 2 Priest` or `5 red 3 blue`."""

import re
from collections.abc import Sequence

from deckgui.core.card_names import suit_named
from deckgui.core.words import quoted
from deckgui.files.decks.ambiguity import Choices
from deckgui.files.decks.lists.lines import Line

_COUNT = re.compile(r"[0-9]+(?: ?[x×])? [^\W\d]|[0-9]+[x×]")
# Not the comma of "100,000 Arrows".
_SEPARATOR = re.compile(r"(?:[,;]? (?:and|&|\+|/|\|) |[,;] ?)(?!(?<=[0-9],)[0-9]{3}\b)(?=\S)")
_NEXT_COUNT = re.compile(r" (?=[0-9]+ ?[x×]? [^\W\d][^\W\dA-Z])")
_NEXT_IN_CAPITALS = re.compile(r" (?=[0-9]+ [^\W\d])")
_EACH_OF = re.compile(r"([0-9]+) (?:each of|of each:) (.+(?:,| and ).+)")
# `Red: 1, 1, 2, 3`
_LABELLED = re.compile(r"([^\W\d][\w ]*): ((?:[^\s,][^,]*, ){3,}[^,]+|(?:\w\w? ){3,}\w\w?)")
_TWO_NUMBERS = re.compile(r"[0-9][^0-9]+[0-9]")


def split_multi_card_lines(lines: list[Line], choices: Choices) -> list[Line]:
    """Return the lines with one card on each. Ask if it is unclear that a line lists several."""
    if len(lines) == 1 and not re.search("[0-9]", lines[0].text):
        names = re.split("[,;] ?", lines[0].text)
        return [lines[0]._replace(text=name) for name in names if name] if len(names) > 2 else lines
    lines = _expand_labelled_rows(lines, choices) or [
        line._replace(text=text, after_gap=line.after_gap and not at)
        for line in lines
        for at, text in enumerate(_expand_each_of(line.text))
    ]
    crowded = [line for line in lines if _TWO_NUMBERS.search(line.text) and not line.is_comment]
    by_separators = {
        line: pieces for line in crowded if (pieces := _split_at_separators(line.text))
    }
    split = by_separators or {
        line: pieces for line in crowded if (pieces := _split_at_spaces(line.text))
    }
    if not split:
        return lines
    names = [piece.strip("0123456789x×:() ") for pieces in split.values() for piece in pieces]
    repeats = len(set(names)) < len(names)
    is_sure = not repeats and 4 * len(split) > len(lines)
    if not by_separators and len(lines) > 1:
        # Most likely these are names such as "Level 2 Wizard".
        has_times = all(re.match("[0-9]+[x×]", p) for pieces in split.values() for p in pieces)
        is_common = 2 * len(split) >= sum(line.text[0].isdigit() for line in lines)
        if not has_times and (repeats or not is_common):
            return lines
        is_sure = has_times or all(name.islower() and " " not in name for name in names)
    first = next(iter(split))
    if not (is_sure or _ask_if_several(first, choices)):
        return lines
    return [
        Line(line.number, text, line.after_gap and at == 0)
        for line in lines
        for at, text in enumerate(split.get(line, [line.text]))
    ]


def _ask_if_several(line: Line, choices: Choices) -> bool:
    question = f"Line {line.number}, {quoted(line.text)}, could list one card or several."
    answers = {"several": "a line lists several cards", "one-a-line": "a line lists one card"}
    return choices.pick(question, answers) == "several"


def _expand_each_of(text: str) -> list[str]:
    """Return a line for each name in `12 each of red, blue and green`."""
    if not (match := _EACH_OF.fullmatch(text)):
        return [text]
    return [f"{match[1]}x {name}" for name in re.split(",? and |, ?", match[2])]


def _expand_labelled_rows(lines: Sequence[Line], choices: Choices) -> list[Line]:
    """Return a line for each card, if every line is like `Red: 1, 1, 2, 3`, and otherwise [].

    The items may also be whole names, as in `Rooms: Hall, Study, Attic, Shed`.
    """
    rows = []
    for line in lines:
        if not (row := _LABELLED.fullmatch(line.text)):
            return []
        rows.append(row)
    if any(re.search(r"[0-9] ?x?\s\w{3}|\w{3} x?[0-9]", row[2]) for row in rows):
        return []  # Its pieces have counts.
    if not _ask_if_several(lines[0], choices):
        return []
    cards = []
    for line, row in zip(lines, rows, strict=True):
        label, items = row[1], row[2].split(", " if "," in row[2] else " ")
        is_rank = 2 * sum(len(item) <= len("10") for item in items) > len(items)
        if suit_named(label):
            items = [f"{rank} of {label}" for rank in items]
        elif is_rank:
            items = [f"{label} {rank}" for rank in items]
        else:  # They are whole names, and the label is their heading.
            cards.append(Line(line.number, f"{label}:"))
        cards += [Line(line.number, f"1x {name}") for name in items]
    return cards


def _split_at_separators(text: str) -> list[str] | None:
    """Split `5 Guard, 2 Priest` at commas and the like. Return None if it is not such a line."""
    label, _, rest = text.partition(": ")
    heading = [f"{label}:"] if _COUNT.match(rest) and label.replace(" ", "").isalpha() else []
    text = rest if heading else text
    counts_first = bool(_COUNT.match(text))
    start = 0
    pieces = []
    for mark in _SEPARATOR.finditer(text):
        before, after = text[start : mark.start()], text[mark.end() :]
        if counts_first:
            is_cut = bool(_COUNT.match(after))
        else:
            is_cut = before.rstrip(")x×")[-1:].isdigit() and after[0].isalpha()
        if is_cut and before.count("(") == before.count(")"):
            pieces.append(before)
            start = mark.end()
    pieces.append(text[start:].removesuffix("."))
    if not (counts_first or len(pieces) > 2 or pieces[-1].rstrip(")x×")[-1:].isdigit()):
        return None
    return heading + pieces if _begin_alike(pieces) else None


def _split_at_spaces(text: str) -> list[str] | None:
    """Split `5 red 3 blue` or `red 5 blue 3` into cards. Return None if it is not such a line."""
    if "(" in text or "[" in text or "#" in text:
        return None
    if _COUNT.match(text):
        pieces = (_NEXT_IN_CAPITALS if text.isupper() else _NEXT_COUNT).split(text)
    else:
        pieces = re.split(r"(?<=[0-9]) (?=[^\W\d])", text) if text[-1].isdigit() else []
    is_named = all(re.search(r"[^\W\d]", piece) for piece in pieces)
    return pieces if is_named and _begin_alike(pieces) else None


def _begin_alike(pieces: Sequence[str]) -> bool:
    """Return whether there are several pieces, and their names all start in the same case.

    `5 Guard, 2 Priest` is two cards, but `5 Guard, 2 mana` is one.
    """
    cases = {re.sub(r"^[0-9]+ ?[x×]? ", "", piece)[:1].islower() for piece in pieces}
    return len(pieces) > 1 and len(cases) == 1
