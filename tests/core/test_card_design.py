import pytest

from deckgui.core.card_design import design_of, tag_shades
from deckgui.core.cards import CustomCard
from deckgui.core.colours import BLACK, BLUE, GREEN, GREY, RED, WHITE, YELLOW, named_colours
from deckgui.core.deck import Deck
from deckgui.files.decks.examples import example_decks
from deckgui.files.decks.opening import open_deck


def card(name="Scout", **cells):
    return CustomCard(name, cells=tuple(cells.items()))


@pytest.mark.parametrize(
    ("named", "colours"),
    [
        (card(colour="Blue"), [BLUE]),
        (card(Farbe="GRÜN"), [GREEN]),
        (card(farbe="weiss"), [WHITE]),
        (card(couleur="Cœur"), [RED]),
        (card(цвет="жёлтый"), [YELLOW]),
        (card(color="Red / dark green"), [RED, GREEN]),
        (card(colors="W, U"), [WHITE, BLUE]),
        (card(color_identity="BG"), [BLACK, GREEN]),
        (card(color="#0A8"), ["#00aa88"]),
        (card(color="#123456"), ["#123456"]),
        (card(mana_cost="{2}{U}{U}"), [BLUE]),
        (card(suit="yellow"), [YELLOW]),
        (card("Red 7"), [RED]),
        (card("7 rouge"), [RED]),
        (card("Snatch (Blue)"), [BLUE]),
        (card("Wild Draw Four"), [RED, YELLOW, GREEN, BLUE]),
        (card("Red Herring", colour="Blue"), [BLUE]),
        (card(colour=""), [GREY]),
        (card("Redwood"), []),
        (card("Wild Boar"), []),
        (card("Eric the Red"), []),
        (card(cost="3G"), []),
        (card(colour="plaid"), []),
    ],
)
def test_the_colours_that_a_card_names(named, colours):
    assert list(named_colours(named)) == colours


def test_like_cards_share_a_colour_and_the_example_decks_part_their_kinds():
    legend = card("Orla", type="Legendary Creature — Elf")
    assert design_of(legend).colours == design_of(card(type="creature")).colours
    for path in example_decks():
        pairs = {(each.cells[0][1], design_of(each).colours) for each in open_deck(path)[0]}
        kinds, colours = zip(*pairs, strict=True)
        assert len(pairs) == len(set(kinds)) == len(set(colours))


def test_untagged_cards_keep_clear_of_the_shades_of_tagged_ones():
    tagged = [card("Mountain", tags="Land"), card("Goblin", tags="Creature")]
    plain = [card(name, tags="") for name in ("Searing Blaze", *(f"Spell {n}" for n in range(50)))]
    taken = tag_shades(Deck((*tagged, *plain)))
    theirs = {design_of(each, taken).colours for each in tagged}
    assert theirs == {design_of(each).colours for each in tagged}
    assert design_of(plain[0]).colours in theirs
    shades = {design_of(each, taken).colours for each in plain}
    assert shades.isdisjoint(theirs) and len(shades) > 2


def test_each_cell_finds_its_place():
    rules = "When you draw a card, gain 1 life."
    design = design_of(
        card(colour="Blue", type="Basic Land", cost=2, power=3, text=rules, tags="Card draw")
    )
    assert design.badge == "2"
    assert design.tags == ("Card draw", "Basic", "Land", "Blue")
    assert design.stats == ("power 3",)
    assert design.text == rules
    assert design_of(card("Red 7")).figure == "7"


def test_the_types_of_a_small_deck_have_a_shade_each():
    cards = [card(kind, type=kind) for kind in ("Beast", "Hero", "Spell", "Resource")]
    taken = tag_shades(Deck(tuple(cards)))
    assert len({design_of(each).colours for each in cards}) == 3
    assert len({design_of(each, taken).colours for each in cards}) == 4


def test_short_rules_text_goes_without_its_heading():
    assert design_of(card(power=4, text="Deal 1")).stats == ("power 4", "Deal 1")
