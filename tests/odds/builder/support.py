from deckgui.odds.builder.choices import Choices
from deckgui.odds.builder.deck_choices import DeckChoices
from deckgui.odds.builder.lines import sentence_lines
from deckgui.odds.builder.pile_choices import PileChoices
from deckgui.odds.builder.slots import Button, Menu, Number, Pick, Words
from deckgui.odds.language.text.parse_deal import read_deal


def choices_for(deck, piles):
    return Choices(DeckChoices(deck), PileChoices.of_deal(read_deal(piles)))


def words_of(line):
    """As a person reads them. Typed text is in backticks."""
    words = []
    for slot in (*line.lead, *line.slots):
        if isinstance(slot, Words):
            words.append(f"`{slot.text}`" if slot.is_typed else slot.text)
        elif isinstance(slot, Pick | Number):
            words.append(slot.title if isinstance(slot, Pick) else slot.value)
    return " ".join(words)


def said(lines):
    return " / ".join(map(words_of, lines))


def spoken(sentence, choices):
    return said(sentence_lines(choices, sentence, print))


def use_at_random(lines, chance):
    """Works one control. Each section of a drop-down is as likely as another."""
    slots = [s for line in lines for s in (*line.lead, *line.slots) if not isinstance(s, Words)]
    if len(lines) > 1 and chance.random() < 0.9:  # The first would mostly start afresh.
        slots = slots[1:]
    match chance.choice(slots):
        case Pick() as slot:
            if (value := chance.choice(list(chance.choice(slot.sections)))) != slot.value:
                slot.put(value)
        case Number() as slot:
            slot.put(str(chance.randint(max(slot.least, 0), min(slot.most, 3))))
        case Menu() as slot:
            chance.choice(list(slot.actions.values()))()
        case Button() as slot if chance.random() < 0.4:
            slot.press()
