import numpy as np

from deckgui.core.deck import STANDARD
from deckgui.odds.answers.by_hand import Sample
from deckgui.odds.engine.simulate.tally import Tally
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import read_request
from deckgui.ui.classroom.answers import tally_words


def test_a_tally_with_a_no_is_never_all_yes():
    request = read_request(deck=STANDARD, question="hearts < 5", cards=5, seed="1")
    question = bind(request)
    sample = Sample(question, Tally(np.array([0, 1]), np.array([1, 9999]), 10_000))
    assert tally_words(sample) == "9,999 yes, 1 no: 99.9900% yes"
