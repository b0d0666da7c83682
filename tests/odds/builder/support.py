from deckgui.odds.builder.controls import Button, DropDown, Formula, Label, Menu, SpinBox
from deckgui.odds.builder.deck_options import DeckOptions
from deckgui.odds.builder.lines import sentence_lines
from deckgui.odds.builder.options import Options
from deckgui.odds.builder.pile_options import PileOptions
from deckgui.odds.builder.reading import read_sentence
from deckgui.odds.builder.writing import write_sentence
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.language.text.parse_question import read_condition, read_question
from deckgui.odds.language.text.printing import write_term


def options_for(deck, piles):
    return Options(DeckOptions(deck), PileOptions.of_deal(read_deal(piles)))


def opened(options, question, given=""):
    return read_sentence(read_question(question), read_condition(given), options)


def texts_of(sentence, options):
    return tuple(map(write_term, write_sentence(sentence, options)))


def words_of(line):
    """Return a line as a person reads it, with any formula in backticks."""
    words = []
    for control in (*line.lead, *line.controls):
        if isinstance(control, Label):
            words.append(control.text)
        elif isinstance(control, Formula):
            words.append(f"`{write_term(control.term)}`")
        elif isinstance(control, DropDown | SpinBox):
            words.append(control.title if isinstance(control, DropDown) else str(control.value))
    return " ".join(words)


def said(lines):
    return " / ".join(map(words_of, lines))


def spoken(sentence, options):
    return said(sentence_lines(options, sentence, print))


def use_at_random(lines, chance):
    """Use one control. Each section of a drop-down is as likely as another."""
    controls = [
        s
        for line in lines
        for s in (*line.lead, *line.controls)
        if not isinstance(s, Label | Formula)
    ]
    if len(lines) > 1 and chance.random() < 0.9:  # The first would mostly start afresh.
        controls = controls[1:]
    match chance.choice(controls):
        case DropDown() as control:
            if (value := chance.choice(list(chance.choice(control.sections)))) != control.value:
                control.set(value)
        case SpinBox() as control:
            control.set(chance.randint(max(control.least, 0), min(control.most, 3)))
        case Menu() as control:
            chance.choice(list(control.actions.values()))()
        case Button() as control if chance.random() < 0.4:
            control.press()
