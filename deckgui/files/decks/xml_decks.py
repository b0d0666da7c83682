"""Decks in XML: MTGO's .dek, Cockatrice's .cod, OCTGN's .o8d and LackeyCCG's .dek."""

import re
from collections import Counter
from dataclasses import dataclass, field
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl, Locator

from defusedxml import DefusedXmlException
from defusedxml.sax import parseString

from deckgui.core.deck import MAX_CARDS
from deckgui.core.errors import InputError
from deckgui.files.decks.cells import normalise_text
from deckgui.files.decks.lists.headings import Heading
from deckgui.files.decks.lists.name_parts import ListedCard
from deckgui.files.decks.lists.reader import sheet_of_cards
from deckgui.files.decks.sheet import Sheet, at_line, not_a_deck, too_many_cards
from deckgui.files.decks.zones import MOST_COMMANDERS, Zone

_CARD_ELEMENTS = ("card", "cards")
_ZONE_ELEMENTS = ("zone", "superzone", "section")
_COUNT_FIELDS = ("quantity", "qty", "count", "number")
# A card takes a few elements, and a deck nests a few deep. Past these, the file is something else.
_MOST_ELEMENTS = 20 * MAX_CARDS
_DEEPEST = 20


@dataclass
class _Element:
    """An open XML element. `fields` has its attributes, and its children's name or count."""

    tag: str
    line: int
    fields: dict[str, str]
    text: list[str] = field(default_factory=list)
    holds_cards: bool = False


class _DeckHandler(ContentHandler):
    """A SAX handler that collects a deck's name and cards."""

    def __init__(self) -> None:
        super().__init__()
        self.name = ""
        self.cards: list[ListedCard] = []
        self._open: list[_Element] = []
        self._elements = 0
        self._position = Locator()

    def setDocumentLocator(self, locator: Locator) -> None:
        self._position = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        if not self._open and "deck" not in name.lower():
            raise not_a_deck()
        self._elements += 1
        if self._elements > _MOST_ELEMENTS or len(self._open) > _DEEPEST:
            raise InputError("This XML has too many parts to be a deck.")
        fields = {key.lower(): value for key, value in attrs.items()}
        self._open.append(_Element(name.lower(), self._position.getLineNumber() or 0, fields))

    def characters(self, content: str) -> None:
        self._open[-1].text.append(content)

    def endElement(self, name: str) -> None:
        element = self._open.pop()
        text = "".join(element.text).strip()
        if not self._open:
            return
        is_card = element.tag in _CARD_ELEMENTS and (element.fields or text)
        with at_line(element.line):
            if is_card and not element.holds_cards:
                self._open[-1].holds_cards = True
                self.cards.append(self._card(element, text))
            elif element.tag == "deckname":
                self.name = normalise_text(text)
            elif element.tag == "name" or element.tag in _COUNT_FIELDS:
                self._open[-1].fields.setdefault(element.tag, text)
        if len(self.cards) > 2 * MAX_CARDS:
            raise too_many_cards()

    def _card(self, element: _Element, text: str) -> ListedCard:
        fields = element.fields
        name = normalise_text(fields.get("name", text))
        if not name:
            raise InputError("This card has no name; export the deck as text or CSV.")
        count = next((fields[key] for key in _COUNT_FIELDS if key in fields), "1")
        headings = [
            Heading(title=normalise_text(parent.fields.get("name", parent.tag)), is_marked=True)
            for parent in self._open[1:]
        ]
        zones = [each.zone for each in headings if each.zone and each.zone is not Zone.DECK]
        if fields.get("sideboard", "").lower() in ("true", "1", "yes"):
            zones.append(Zone.SIDEBOARD)
        tags = (
            heading.tag
            for heading, parent in zip(headings, self._open[1:], strict=True)
            if parent.tag in _ZONE_ELEMENTS
            and "name" in parent.fields
            and heading.zone in (None, Zone.LEADER)
        )
        zone = next(iter(zones), Zone.DECK)
        return ListedCard(element.line, name, normalise_text(count), zone, tags=tuple(tags))


def _keep_many_leaders(cards: list[ListedCard]) -> None:
    """Move a large section such as `Hero` into the deck: it is a card type, and no leader zone."""
    sizes: Counter[tuple[str, ...]] = Counter()
    for card in cards:
        sizes[card.tags] += card.copies
    for card in cards:
        if card.zone is Zone.LEADER and sizes[card.tags] > MOST_COMMANDERS:
            card.zone = Zone.DECK


def read_xml(text: str, name: str) -> Sheet:
    """Return the sheet of a deck in XML. `name` is used unless the file names the deck."""
    if re.match(r"\s*<(?:!doctype )?html", text, re.IGNORECASE):
        raise not_a_deck()
    # The text is decoded already, so the encoding that it declares no longer holds.
    body = re.sub(r"\A(\s*)<\?xml[^>]*>", r"\1", text)
    handler = _DeckHandler()
    try:
        parseString(body.encode(), handler, forbid_dtd=True)
    except DefusedXmlException:
        raise InputError("This XML declares a document type, which no deck needs.") from None
    except SAXParseException as error:
        where = f"Line {error.getLineNumber()}"
        raise InputError(f"{where}: the XML is damaged ({error.getMessage()}).") from None
    if not handler.cards:
        raise InputError("There are no cards in this XML; export the deck as text or CSV.")
    _keep_many_leaders(handler.cards)
    return sheet_of_cards(handler.cards, handler.name or name)
