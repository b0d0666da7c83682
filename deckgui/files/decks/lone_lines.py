"""What a line of a deck list is, as far as it shows by itself."""

import re

from deckgui.core.words import word_key
from deckgui.files.decks.card_lines import (
    Habits,
    read_card_line,
    read_name_line,
    split_count,
)
from deckgui.files.decks.headings import (
    COMMENT_MARKS,
    Zone,
    read_heading,
    zone_named,
)
from deckgui.files.decks.lines import Aside, Meaning, Title, Total, is_credit, is_deck_code

_FACT = re.compile(r"[/# ]*(?P<key>[^\W\d][\w ]{0,24}?) ?[:=] ?(?P<value>.*)")
_NAME_KEYS = ("name", "deck name", "deck", "title", "nom", "nombre", "nome")
_FACT_KEY = re.compile(
    r"author|creator|created( by)?|player|class|format|hero|weapons?|equipment|faction|identity"
    r"|leader|packs?|date|source|url|comments?|notes?|description|deck code|code"
)
TOTAL = re.compile(
    r"(?:totale?(?: (?:de |di )?(?:cards|count|cartes|cartas|carte))?|cartes totales|carte totali"
    r"|cartas totales|(?:karten )?(?:ins)?gesamt)(?: ?[:=-] ?| )(?P<after>[0-9]{1,9})(?: cards)?"
    r"|(?P<before>[0-9]{1,9}) (?:total|(?:total )?cards(?: total| \(.*\))?)",
    re.IGNORECASE,
)


def plain_meaning(text: str, habits: Habits) -> Meaning:
    if text.startswith(COMMENT_MARKS):
        return _comment_meaning(text)
    if (total := TOTAL.fullmatch(text)) and total["after"]:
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
