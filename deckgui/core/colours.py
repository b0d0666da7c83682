"""The colours that a card names, as `#rrggbb`."""

import math
import re
import zlib
from collections.abc import Collection, Sequence

from deckgui.core.cards import Card
from deckgui.core.words import cell_text, word_key

RED = "#cf2a2f"
BLUE = "#1c66cc"
GREEN = "#1f8a42"
YELLOW = "#f7cf2a"
BLACK = "#26252b"
WHITE = "#f4f1e6"
GREY = "#9aa0a8"
_ALL = (RED, YELLOW, GREEN, BLUE)


def _by_word(words_of: dict[str, str]) -> dict[str, str]:
    return {word: colour for colour, words in words_of.items() for word in word_key(words).split()}


# English, French, German, Spanish, Italian, Portuguese, Dutch, Polish, Russian, Japanese,
# Chinese and Korean.
_COLOURS = _by_word(
    {
        RED: """red crimson scarlet rouge rot rote roter rojo roja rosso rossa vermelho vermelha
            rood czerwony czerwona красный красная 赤 红 紅 红色 紅色 빨강""",
        BLUE: """blue bleu bleue blau blaue blauer azul blu azzurro blauw niebieski niebieska
            синий синяя 青 蓝 藍 蓝色 藍色 파랑""",
        GREEN: """green vert verte grün grüne grüner gruen verde groen zielony zielona зелёный
            зелёная 緑 绿 綠 绿色 綠色 초록""",
        YELLOW: """yellow jaune gelb gelbe gelber amarillo amarilla giallo gialla amarelo amarela
            geel żółty żółta жёлтый жёлтая 黄 黃 黄色 黃色 노랑""",
        BLACK: """black noir noire schwarz schwarze schwarzer negro negra nero nera preto preta
            zwart czarny czarna чёрный чёрная 黒 黑 黑色 검정""",
        WHITE: """white blanc blanche weiß weiße weißer blanco blanca bianco bianca branco branca
            wit biały biała белый белая 白 白色 하양""",
        GREY: """grey gray silver colourless colorless gris grau grigio cinza grijs szary серый
            incolore farblos incoloro argent silber plata 灰 灰色""",
        "#f08a1d": "orange naranja arancione laranja oranje pomarańczowy оранжевый 橙 橙色",
        "#7a3cb5": """purple violet violette violett lila morado violeta viola roxo paars fioletowy
            фиолетовый 紫 紫色""",
        "#f291ba": "pink rose rosa roze różowy розовый ピンク 粉色",
        "#7d4e2a": "brown brun marron braun marrone marrom castanho bruin brązowy коричневый 茶色",
        "#d9a92e": "gold golden amber doré oro dorado ouro goud złoty золотой 金色",
        "#12858a": "teal turquoise türkis turquesa",
        "#4cc9e6": "cyan aqua",
        "#c22a8c": "magenta fuchsia",
        "#1f3270": "navy indigo",
        "#9fd23a": "lime",
    }
)
# In French and German, the word for a colour is also the word for a suit.
_SUITS = _by_word(
    {
        RED: "heart hearts diamond diamonds cœur coeur carreau herz karo",
        BLACK: "club clubs spade spades trèfle pique kreuz pik",
    }
)
_LETTERS = {"w": WHITE, "u": BLUE, "b": BLACK, "r": RED, "g": GREEN, "c": GREY, "y": YELLOW}
_HEADING = re.compile(
    r"(card )?(colou?rs?( identity)?|couleurs?|farben?|colore[s]?|colori|cor|cores|kleur|kolor"
    r"|цвет|色|颜色|顏色)"
)
_HEX = re.compile(r"#(?:[0-9a-f]{6}|[0-9a-f]{3})\b")
_EVERY_COLOUR = re.compile(r"wild( card| (draw )?(4|four))?|rainbow|multi ?(colou?r(ed)?)?")
_MOST_COLOURS = 5
# Muted, so that none is taken for a colour that a card names.
_STEADY = (
    *("#2f6f73", "#a4502f", "#55499a", "#5d7a34", "#983a62", "#39618f"),
    *("#9a6f1c", "#4d5866", "#7c4585", "#2f7355", "#8f3535", "#6f5540"),
)
# With this start the checksum parts the usual kinds: land, creature, instant and so on.
_SPREAD = 2094
# As a distance in red, green and blue. It takes in olive and green.
_TOO_NEAR = 60


def is_colour_heading(heading: str) -> bool:
    return bool(_HEADING.fullmatch(word_key(heading)))


def named_colours(card: Card) -> tuple[str, ...]:
    """Return a card's colours: from a colour column, else the mana cost, the suit or the name."""
    cells = {word_key(heading): cell_text(cell) for heading, cell in card.cells}
    written = [cell for heading, cell in cells.items() if _HEADING.fullmatch(heading)]
    if any(written):
        return _in_colour_cell(next(filter(None, written)))
    cost = cells.get("mana cost") or cells.get("cost", "")
    symbols = "".join(re.findall(r"\{[^{}]*\}", cost))
    found = (
        _in_letters(re.sub("[^WUBRG]", "", cost if "mana cost" in cells else symbols))
        or _in_words(cells.get("suit", ""))
        or split_name(card.name)[0]
    )
    # Among cards that have colours, any other shade would be read as this card's colour.
    return found or ((GREY,) if written else ())


def split_name(name: str) -> tuple[tuple[str, ...], str]:
    """The colours in `Red 7`, `7 rouge` or `Snatch (Red)`, and what is left of the name."""
    if _EVERY_COLOUR.fullmatch(word_key(name)):
        return _ALL, name
    for pattern in (
        r"(?P<colour>[^\W\d_]+)[ _-]*(?P<rest>.*)",
        r"(?P<rest>\+?\d+) ?(?P<colour>\w+)",
        r"(?P<rest>.*) \((?P<colour>\w+)\)",
    ):
        match = re.fullmatch(pattern, name)
        if match and (colour := _COLOURS.get(word_key(match["colour"]))):
            return (colour,), match["rest"]
    return (), name


def steady_colour(kind: str) -> str:
    """Return a muted shade hashed from a kind's name, so that it is the same in every deck."""
    return _STEADY[zlib.crc32(word_key(kind).encode(), _SPREAD) // 7 % len(_STEADY)]


def shade_apart(name: str, taken: Collection[str]) -> str:
    """A steady shade that could not be mistaken for any of those taken."""
    own = steady_colour(name)
    free = [shade for shade in _STEADY if _clearance(shade, taken) > _TOO_NEAR] or [GREY]
    return own if own in free else free[_STEADY.index(own) % len(free)]


def shades_of(kinds: Sequence[str]) -> dict[str, str]:
    """Return a shade for each kind: its steady colour or, if an earlier kind has that, a spare."""
    shades = {kind: steady_colour(kind) for kind in kinds}
    unused = [shade for shade in _STEADY if shade not in shades.values()]
    seen = set()
    for kind, shade in shades.items():
        if shade in seen and unused:
            taken = set(shades.values())
            shades[kind] = max(unused, key=lambda own: _clearance(own, taken))
            unused.remove(shades[kind])
        seen.add(shade)
    return shades


def _clearance(shade: str, taken: Collection[str]) -> float:
    """Return the RGB distance from a shade to the nearest of those taken."""
    own = bytes.fromhex(shade[1:])
    return min((math.dist(own, bytes.fromhex(other[1:])) for other in taken), default=math.inf)


def _in_colour_cell(cell: str) -> tuple[str, ...]:
    codes = _HEX.findall(cell.lower())
    full = (code if len(code) == 7 else re.sub(r"(\w)", r"\1\1", code) for code in codes)
    return tuple(full)[:_MOST_COLOURS] or _in_words(cell) or _in_letters(cell)


def _in_words(text: str) -> tuple[str, ...]:
    key = word_key(text)
    if _EVERY_COLOUR.fullmatch(key):
        return _ALL
    found = (_COLOURS.get(word) or _SUITS.get(word) for word in key.split())
    return tuple(dict.fromkeys(filter(None, found)))[:_MOST_COLOURS]


def _in_letters(text: str) -> tuple[str, ...]:
    """Return the colours in Magic's letters, in which B is black, and Y for yellow."""
    letters = word_key(text).replace(" ", "")
    if not set(letters) <= set(_LETTERS):
        return ()
    return tuple(_LETTERS[letter] for letter in dict.fromkeys(letters))[:_MOST_COLOURS]
