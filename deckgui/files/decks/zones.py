"""The words that head the parts of a deck list: zones such as the sideboard, and card types."""

import re
from enum import StrEnum
from functools import lru_cache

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
MOST_COMMANDERS = 2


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
_UNAMBIGUOUS_ZONE = re.compile(
    r"\b(?:(?P<SIDEBOARD>side ?(?:board|deck))|(?P<MAYBEBOARD>maybe ?board)"
    r"|(?P<EXTRA>extra ?deck)|(?P<DECK>main ?(?:board|deck)))\b"
)

# As a heading these mean the sideboard, but as a card's category they may mean what they say.
_EVERYDAY_WORDS = ("side", "reserve", "reserva", "riserva", "banca")
# Some game keeps these out of its deck, but a designer may well call a kind of card so. They are
# matched with their accents, since "Réserve" is only ever a sideboard.
ZONE_OR_CARD_TYPE = re.compile(
    r"extra|reserve|base|champion|arena|inventory|attractions|contraptions|stickers|planes"
    r"|schemes|battlefields|outside",
    re.IGNORECASE,
)

MAGIC_TYPES = _keys(
    """creature, creatures, land, lands, spell, spells, instant, instants, sorcery, sorceries,
    artifact, artifacts, enchantment, enchantments, planeswalker, planeswalkers, other,
    other spells, instants and sorc, deck, main, main deck, maindeck, mainboard, cards, sideboard,
    side board, side, maybeboard, considering, companion, commander, commanders, tokens"""
)
POKEMON_TYPES = _keys(
    """pokémon, trainer, trainers, energy, dresseur, dresseurs, énergie, énergies, entrenador,
    energía, allenatore, treinador"""
)
_CARD_TYPES = (
    MAGIC_TYPES
    | POKEMON_TYPES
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

CATEGORY_FLAG = re.compile(r"\{\w*\}")  # Archidekt's {top} and {noDeck}
_CARDS_SUFFIX = re.compile(r"(?<=\w) cards?$", re.IGNORECASE)


def strip_cards_suffix(title: str) -> str:
    """Return `Trap` for `Trap cards`."""
    return _CARDS_SUFFIX.sub("", title)


def is_known_title(text: str) -> bool:
    """Return whether the text names a zone, or a card type of a well-known game."""
    key = word_key(strip_cards_suffix(text))
    return key in _ZONES or key in _CARD_TYPES


def zone_named(text: str) -> Zone | None:
    return _ZONES.get(word_key(text))


def unambiguous_zone(text: str) -> Zone | None:
    """Return the zone that the text names in words that can mean nothing else."""
    match = _UNAMBIGUOUS_ZONE.search(word_key(text))
    return Zone[match.lastgroup] if match and match.lastgroup else None


@lru_cache
def category_zone(category: str) -> Zone | None:
    """Return the zone of a card's own category. A card in `Tokens` makes tokens, and stays in."""
    name = CATEGORY_FLAG.sub("", category)
    zone = zone_named(name)
    if "{nodeck}" in category.lower():
        return Zone.OTHER if zone in (None, Zone.DECK) else zone
    if zone in (Zone.DECK, Zone.EXTRA):
        return unambiguous_zone(name)
    is_board = zone in (Zone.SIDEBOARD, Zone.MAYBEBOARD, Zone.COMMANDER, Zone.COMPANION)
    return zone if is_board and name.lower() not in _EVERYDAY_WORDS else None
