import re
from fractions import Fraction

import pytest

from deckgui import ask, load_deck
from deckgui.core.deck_list import DeckList
from deckgui.odds.language.ready_questions import fitting_question, ready_questions
from deckgui.odds.words.vocabulary import completions
from tests.files.decks.support import read

GAME = read(
    "name,count,id,set,type,cost,keywords,text\n"
    'Bank,9,1,ABC,Basic Land — Fen,0,,"{T}: Add one."\n'
    'Heron,4,2,ABC,Creature — Bird,3,"Beast, Flying",Flying\n'
    "Eel,4,3,XY,Creature — Fish,2,Beast,Draw a card when it dies.\n"
    "Bell,3,4,XY,Artifact,1,Card Draw,Flying\n"
)


def questions(deck):
    return [ready.question for ready in ready_questions(deck)]


def test_a_game_gets_a_dozen_that_work_and_none_from_rules_text_or_printings():
    offered = ready_questions(GAME)
    assert len(offered) == 12 and questions(GAME)[:2] == ["count(land)", "2 <= land <= 4"]
    for ready in offered:
        assert not any(word in ready.question.lower() for word in ("text", "abc", "(id)"))
        found = ask(GAME, ready.question, ready.cards or 3, deals=0)
        assert len(found.exact) > 1 and not found.notes, "Its answer is a foregone conclusion."


def test_whatever_a_tag_is_called_its_question_counts_its_cards():
    words = {word.rstrip("(") for word in completions(load_deck())}
    others = {"and", "true", "hand", "k", "x", "nom", "flush", "2 drop", "+1/+1 counters", "été"}
    for tag in sorted(words | others):
        deck = read(f"name,count,tags\nA,3,{tag}\nB,1,")
        exact = ask(deck, questions(deck)[0], 2, deals=0).exact
        assert exact == {1: Fraction(1, 2), 2: Fraction(1, 2)}, tag


@pytest.mark.parametrize("spec", ["standard", "tarot"])
def test_a_tagged_deck_keeps_its_playing_card_questions(spec):
    plain = load_deck(spec)
    deck = DeckList.of(plain).with_tag([0, 1], "wild").deck("")
    assert set(questions(deck)) > {*questions(plain), "count(wild)"}


@pytest.mark.parametrize("spec", ["standard", "tarot"])
def test_the_words_that_label_a_pin_state_no_hand_size(spec):
    size = re.compile(r"in \w+ cards|hand of \d+")
    sized = [ready for ready in ready_questions(load_deck(spec)) if size.search(ready.title)]
    assert sized and all(ready.cards and not size.search(ready.words) for ready in sized)


def test_tagging_lands_brings_up_their_question_but_an_edit_keeps_a_chosen_one():
    old = read("4 Skiff #boat\n8 Bank\n3 Eel\n2 Bell\n2 Oar")
    lands = DeckList.of(old).with_tag([1], "land").deck("")
    assert fitting_question(old, lands, "count(boat)", "")[0] == "count(land)"
    chosen = 'count(name == "Bank")'
    assert chosen in questions(old) and chosen not in questions(lands)
    assert fitting_question(old, lands, chosen, "")[0] == chosen
    assert fitting_question(old, read("4 Fen #land\n2 Punt"), chosen, "")[0] == "count(land)"
