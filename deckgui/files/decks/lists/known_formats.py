"""Rewriting the list formats that programs write, where the plain rule would misread them.

Each `_rewrite_` function knows its format by an exact sign, and returns None for any other text.
"""

import re
from collections.abc import Sequence

from deckgui.core.card_names import CARD_ID
from deckgui.core.errors import InputError
from deckgui.files.decks.lists.lines import Line
from deckgui.files.decks.zones import zone_named

_DECK_CODE = re.compile(r"ydke://\S+|(?=(?:[a-z+/_-]*[A-Z0-9]){10})[A-Za-z0-9+/_-]{20,}={0,2}")
_SHORT_DECK_CODE = re.compile(r"[A-Za-z0-9+/]{8,}={1,2}")
_HEARTHSTONE_CARD = re.compile(r"#(?P<indent>\s*)(?P<card>[0-9]+ ?[x×] .+)")
_SNAP_CARD = re.compile(r"# (\([0-9]{1,2}\) .+)")
_PASSCODE = re.compile(r"(?P<code>[0-9]{1,10})(?: ?(?:--|#).*)?")
_RUNETERRA = re.compile(r"([0-9]):([0-9]{2}[A-Z]{2}[0-9]{3})")
_FORGE_SETTINGS = ("metadata", "general", "quest", "shop", "duel")


def is_deck_code(text: str) -> bool:
    """Return whether the text looks like an encoded deck, as games give out for sharing."""
    return bool(_DECK_CODE.fullmatch(text) or _SHORT_DECK_CODE.fullmatch(text))


def as_plain_list(lines: list[Line]) -> list[Line]:
    """Return the lines of a known format as a plain list, and other lines as they are."""
    if snap := _rewrite_snap(lines):
        return snap
    _refuse_links_and_codes(lines)
    for rewrite in (
        _rewrite_hearthstone,
        _rewrite_ydk,
        _rewrite_forge,
        _rewrite_arena,
        _rewrite_xmage,
        _rewrite_runeterra,
        _rewrite_card_ids,
    ):
        if rewritten := rewrite(lines):
            return rewritten
    return lines


def _refuse_links_and_codes(lines: Sequence[Line]) -> None:
    """Raise InputError for a link, deck code or checklist, which sites offer instead of a list."""
    plain = [line.text for line in lines if not line.is_comment]
    if any(text.startswith("[ ] [ ]") for text in plain):
        raise InputError("This is a list of boxes to tick; export the deck as a list with counts.")
    if len(plain) != 1 or any(_HEARTHSTONE_CARD.fullmatch(line.text) for line in lines):
        return
    if re.fullmatch(r"(?:https?://|www\.)\S+", plain[0]):
        raise InputError("This is a link, not a list; export the deck from that page as text.")
    if is_deck_code(plain[0].rpartition(": ")[2]):
        raise InputError(
            "This is a deck code, which holds no card names; export the deck as a list of cards."
        )


def _rewrite_snap(lines: Sequence[Line]) -> list[Line] | None:
    """Rewrite Marvel Snap's list: single cards in comments, `# (1) Name`, above a deck code."""
    if not _SNAP_CARD.fullmatch(lines[0].text):
        return None
    if not all(line.is_comment or is_deck_code(line.text) for line in lines):
        return None
    return [Line(n, f"1x {match[1]}") for n, text, _ in lines if (match := _SNAP_CARD.match(text))]


def _rewrite_hearthstone(lines: Sequence[Line]) -> list[Line] | None:
    """Rewrite Hearthstone's comments, `# 2x (1) Name`. A deeper indent marks a sideboard card."""
    cards = [(line, match) for line in lines if (match := _HEARTHSTONE_CARD.fullmatch(line.text))]
    others = [line.text for line in lines if not line.is_comment]
    has_sign = all(re.search(r" \([0-9]+\) ", match["card"]) for _, match in cards)
    if not cards or any(re.match("[0-9]+x? ", text) for text in others):
        return None
    if others and not (has_sign or any(map(is_deck_code, others))):
        return None
    margin = len(cards[0][1]["indent"])
    title = [Line(n, f"Name: {text[4:]}") for n, text, _ in lines[:1] if text.startswith("### ")]
    return title + [
        Line(line.number, ("SB: " if len(match["indent"]) > margin else "") + match["card"])
        for line, match in cards
    ]


def _rewrite_ydk(lines: Sequence[Line]) -> list[Line] | None:
    """Rewrite Yu-Gi-Oh's .ydk: a number for each copy, under `#main`, `#extra` and `!side`."""
    if not any(line.text.lower() == "#main" for line in lines):
        return None
    plain = []
    for number, text, _ in lines:
        if match := _PASSCODE.fullmatch(text):
            plain.append(Line(number, f"1x {match['code']}"))
        elif not text.startswith(("#", "!")):
            return None
        elif zone_named(text):
            plain.append(Line(number, f"{text[1:]} deck:"))
    return plain


def _rewrite_forge(lines: Sequence[Line]) -> list[Line] | None:
    """Rewrite Forge's and Apprentice's sections, which start with `[metadata]`."""
    if lines[0].text.lower() != "[metadata]":
        return None
    plain = []
    section = ""
    for number, text, _ in lines:
        if match := re.fullmatch(r"\[(\w+)\]", text):
            section = match[1].lower()
            if section not in _FORGE_SETTINGS:
                plain.append(Line(number, f"{section}:" if zone_named(section) else "Not in deck:"))
        elif section not in _FORGE_SETTINGS or text.lower().startswith("name="):
            plain.append(Line(number, text))
    return plain


def _rewrite_arena(lines: Sequence[Line]) -> list[Line] | None:
    """Rewrite the `About` and `Name …` that Arena may put above the deck as its title."""
    if lines[0].text != "About" or not any(line.text.startswith("Name ") for line in lines[1:2]):
        return None
    return [lines[1]._replace(text=f"Name: {lines[1].text[5:]}"), *lines[2:]]


def _rewrite_xmage(lines: Sequence[Line]) -> list[Line] | None:
    """Drop the window layout with which XMage ends a list."""
    kept = [line for line in lines if not line.text.startswith(("LAYOUT MAIN:", "LAYOUT SIDEB"))]
    return kept if len(kept) < len(lines) else None


def _rewrite_runeterra(lines: Sequence[Line]) -> list[Line] | None:
    """Rewrite Runeterra's lines of a count and a card's code: `3:01AB001`."""
    if not all(_RUNETERRA.fullmatch(line.text) for line in lines):
        return None
    return [line._replace(text=line.text.replace(":", "x ")) for line in lines]


def _rewrite_card_ids(lines: Sequence[Line]) -> list[Line] | None:
    """Rewrite the single line, with a code for each copy, that simulators write."""
    if len(lines) > 1 or not re.fullmatch(rf"{CARD_ID}( {CARD_ID})+", lines[0].text):
        return None
    return [lines[0]._replace(text=f"1x {code}") for code in lines[0].text.split()]
