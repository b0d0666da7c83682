"""The headings of a deck list, and the parts of it that are not shuffled in."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache

from deckgui.core.words import word_key


class Zone(StrEnum):
    """Where a listed card belongs. The value is its name in a note."""

    DECK = "deck"
    SIDEBOARD = "sideboard"
    MAYBEBOARD = "maybeboard"
    COMMANDER = "commander"
    COMPANION = "companion"
    LEADER = "leader"
    EXTRA = "extra deck"
    TOKENS = "tokens"
    OTHER = "other cards"


# These hold a card or two, and no headings of their own.
SMALL_ZONES = (Zone.COMMANDER, Zone.COMPANION, Zone.LEADER)


def _keys(words: str) -> frozenset[str]:
    return frozenset(map(word_key, words.split(",")))


# English, French, German, Spanish, Italian, Portuguese, Dutch, Polish and Russian; and Arena's
# words in Japanese, Chinese and Korean.
_ZONE_WORDS = {
    Zone.DECK: """deck, main, main deck, maindeck, mainboard, main board, cards, decklist,
        deck list, library, draw deck, deck principal, principal, cartes, hauptdeck, karten, mazo,
        mazo principal, baraja, baraja principal, cartas, mazzo, mazzo principale, deck principale,
        carte, baralho, baralho principal, hoofddeck, kaarten, talia, talia główna, колода,
        основная колода, デッキ, メインデッキ, 套牌, 主牌, 덱""",
    Zone.SIDEBOARD: """sideboard, side board, sideboarded, side, side deck, sidedeck, sb, réserve,
        deck annexe, nebendeck, seitendeck, banquillo, banca, reserva, mazo lateral, deck lateral,
        mazo auxiliar, deck auxiliar, baralho auxiliar, riserva, mazzo laterale, zijbord, rezerwa,
        talia poboczna, talia boczna, сайдборд, сайд, резерв, дополнительная колода,
        サイドボード, サイドデッキ, 备牌, 備牌, 사이드보드""",
    Zone.MAYBEBOARD: """maybeboard, maybe board, maybe, maybes, considering, wishlist, wishboard,
        acquireboard, scratchpad, peut-être, à considérer, vielleicht, quizás, tal vez, forse,
        talvez, misschien""",
    Zone.COMMANDER: """commander, commanders, commander s, cmdr, command zone, oathbreaker,
        signature spell, commandant, commandants, kommandeur, kommandeure, comandante, comandantes,
        comandanti, dowódca, командир, 統率者, 指挥官, 指揮官, 사령관""",
    Zone.COMPANION: """companion, companions, compagnon, gefährte, compañero, compagno,
        companheiro, metgezel, towarzysz, спутник, 相棒, 行侣, 行侶, 단짝""",
    Zone.LEADER: """leader, leaders, líder, anführer, hero, identity, investigator, legend,
        champion, avatar, base""",
    Zone.EXTRA: """extra, extra deck, extradeck, deck extra, mazo extra, mazzo extra,
        baralho extra, deck adicional, zusatzdeck, egg deck, digi-egg deck, digi-egg, digi-eggs,
        material deck, rune deck, don deck, plot deck, ride deck, g deck, limit break,
        rune pool, エクストラデッキ""",
    Zone.TOKENS: "tokens, tokens extras, jetons, spielsteine, fichas, pedine",
    Zone.OTHER: """arena, inventory, attractions, contraptions, stickers, sticker sheets, planes,
        schemes, battlefields, outside, outside the deck, outside the game, not in deck""",
}
_ZONES = {key: zone for zone, words in _ZONE_WORDS.items() for key in _keys(words)}
# No card, and no kind of card, is called any of these.
_PLAIN_BOARD = re.compile(
    r"\b(?:(?P<SIDEBOARD>side ?(?:board|deck))|(?P<MAYBEBOARD>maybe ?board)"
    r"|(?P<EXTRA>extra ?deck)|(?P<DECK>main ?(?:board|deck)))\b"
)

# As a heading these mean the sideboard, but as a card's category they may mean what they say.
_EVERYDAY_WORDS = ("side", "reserve", "reserva", "riserva", "banca")
# Some game keeps these out of its deck, but a designer may well call a kind of card so. They are
# matched with their accents, since "Réserve" is only ever a sideboard.
_DESIGNERS_WORD = re.compile(
    r"extra|reserve|base|champion|arena|inventory|attractions|contraptions|stickers|planes"
    r"|schemes|battlefields|outside",
    re.IGNORECASE,
)

# Magic's lists put the size before these, as in "24 Lands".
SIZE_FIRST_WORDS = _keys(
    """creature, creatures, land, lands, spell, spells, instant, instants, sorcery, sorceries,
    artifact, artifacts, enchantment, enchantments, planeswalker, planeswalkers, other,
    other spells, instants and sorc, deck, main, main deck, maindeck, mainboard, cards, sideboard,
    side board, side, maybeboard, considering, companion, commander, commanders, tokens"""
)
POKEMON_KINDS = _keys(
    """pokémon, trainer, trainers, energy, dresseur, dresseurs, énergie, énergies, entrenador,
    energía, allenatore, treinador"""
)
_KINDS = (
    SIZE_FIRST_WORDS
    | POKEMON_KINDS
    | _keys(
        """battle, battles, monster, monsters, trap, traps, supporter, supporters, item, items,
        stadium, stadiums, tool, tools, character, characters, event, events, action, actions,
        song, songs, location, locations, unit, units, upgrade, upgrades, equipment, weapon,
        weapons, terrain, terrains, éphémère, éphémères, rituel, rituels, artefact, artefacts,
        enchantement, enchantements, sorts, monstres, magies, pièges, kreatur, kreaturen, länder,
        spontanzauber, hexereien, artefakte, verzauberungen, zauber, fallen, criatura, criaturas,
        tierra, tierras, instantáneos, conjuros, artefactos, encantamientos, hechizos, monstruos,
        trampas, terre, istantanei, stregonerie, artefatti, incantesimi, mostri, magie, trappole,
        terrenos, feitiços, artefatos, encantamentos, monstros, armadilhas, земли, существа"""
    )
)

# A longer line, or one of more words, is a sentence.
_LONGEST_HEADING = 60
MOST_HEADING_WORDS = 4
CATEGORY_FLAG = re.compile(r"\{\w*\}")  # Archidekt's {top} and {noDeck}
COMMENT_MARKS = ("//", "#")
_OPENING_MARKS = "/#![<=~*_-— "
_CLOSING_MARKS = ">=~*_-— :"
_TITLE = r"(?P<title>[^\W\d][\w &/'’.,+!-]*?(?:\(s\))?)"
_SIZE_LAST = re.compile(
    rf"{_TITLE}(?:\]?(?P<mark> ?: ?| [-–] | ?(?=[(\[])| )"
    r"(?P<bracket>[(\[])?x?(?P<size>[0-9]{1,5})(?:[ /][^()]*(?=\))| cards?)?[)\]]?)?\]?",
    re.IGNORECASE,
)
_SIZE_FIRST = re.compile(rf"(?P<size>[0-9]{{1,5}}) {_TITLE}")
_CARDS_SUFFIX = re.compile(r"(?<=\w) cards?$", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Heading:
    """`marked` is set where punctuation shows that it is no card, as in `Ramp:` or `Ramp (8)`."""

    title: str
    size: int | None = None
    marked: bool = False
    is_comment: bool = False
    is_outside: bool = False  # by the rest of the list, whatever its title

    @cached_property
    def key(self) -> str:
        return word_key(self.tag)

    @property
    def tag(self) -> str:
        return _CARDS_SUFFIX.sub("", self.title)

    @cached_property
    def zone(self) -> Zone | None:
        if self.is_outside:
            return Zone.OTHER
        return zone_named(self.tag) or (plain_board(self.title) if self.marked else None)

    @property
    def is_known(self) -> bool:
        return self.zone is not None or is_known_title(self.title)

    @property
    def is_designers_word(self) -> bool:
        return bool(_DESIGNERS_WORD.fullmatch(self.tag))


def is_known_title(text: str) -> bool:
    key = word_key(_CARDS_SUFFIX.sub("", text))
    return key in _ZONES or key in _KINDS


def zone_named(text: str) -> Zone | None:
    return _ZONES.get(word_key(text))


def plain_board(text: str) -> Zone | None:
    """The zone that the text names in words that can mean nothing else."""
    match = _PLAIN_BOARD.search(word_key(text))
    return Zone[match.lastgroup] if match and match.lastgroup else None


@lru_cache
def category_zone(category: str) -> Zone | None:
    """Where a card's own category puts it. A card in `Tokens` makes tokens, and is in the deck."""
    name = CATEGORY_FLAG.sub("", category)
    zone = zone_named(name)
    if "{nodeck}" in category.lower():
        return Zone.OTHER if zone in (None, Zone.DECK) else zone
    if zone in (Zone.DECK, Zone.EXTRA):
        return plain_board(name)
    is_board = zone in (Zone.SIDEBOARD, Zone.MAYBEBOARD, Zone.COMMANDER, Zone.COMPANION)
    return zone if is_board and name.lower() not in _EVERYDAY_WORDS else None


def read_heading(text: str) -> Heading | None:
    """The line as a heading, if it has the shape of one. Most cards' names do too."""
    bare = text.lstrip(_OPENING_MARKS).rstrip(_CLOSING_MARKS)
    if len(bare) > _LONGEST_HEADING:
        return None
    is_bullet = text.startswith(("- ", "* ")) and text.endswith(bare)
    marked = bare != text and not is_bullet
    if marked and (match := _SIZE_FIRST.fullmatch(bare)):
        heading = Heading(title=match["title"], size=int(match["size"]), marked=True)
        return heading if heading.is_known else None
    if match := _SIZE_LAST.fullmatch(bare):
        size = int(match["size"]) if match["size"] else None
        return Heading(
            title=match["title"],
            size=size,
            marked=marked or bool(match["bracket"]),
            is_comment=text.startswith(COMMENT_MARKS),
        )
    title = re.sub(r" ?\(.*\)$", "", bare)  # As in "Sideboard (against control)".
    return Heading(title=title, marked=True) if zone_named(title) and plain_board(title) else None
