"""Reading an English sentence: its one meaning, or else a refusal that offers several."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, product

from deckgui.core.errors import InputError, Reading
from deckgui.core.jobs import finish
from deckgui.core.words import listed, nearest_words, quoted
from deckgui.odds.engine.exact.budget import Budget, OverBudget
from deckgui.odds.engine.exact.counting import count_exactly
from deckgui.odds.engine.problem import Problem
from deckgui.odds.engine.simulate.dealer import deal as deal_cards
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.binding.deal import BoundDeal, bind_deal
from deckgui.odds.language.english.lexicon import Lexicon, Word
from deckgui.odds.language.english.meanings.fitter import Fitter
from deckgui.odds.language.english.meanings.refusals import TOO_MANY_MEANINGS, NotMeant, Unclear
from deckgui.odds.language.english.templates import unlikeliness
from deckgui.odds.language.english.turn_words import check_draws_are_placed, with_turns_settled
from deckgui.odds.language.question import Question, bind
from deckgui.odds.language.text.parse_question import read_question
from deckgui.odds.language.text.printing import write_term
from deckgui.odds.model.game import games
from deckgui.odds.model.piles import Role
from deckgui.odds.model.request import Request
from deckgui.odds.model.term import Comparison, Term, is_call, walk
from deckgui.odds.words.card_tests import singulars
from deckgui.shuffles import batches

MAX_WORDS = 40
_WHICH = "This can be read in more than one way. Which is meant?"
_MOST_COMPARED = 24
_MOST_OFFERED = 6
_MOST_SUGGESTED = 3
_TRIAL_DEALS = 500
# About a twentieth of a second. Readings that cost more to compare are offered.
_BUDGET = 50_000_000


def in_formal_words(text: str, request: Request, *, is_until: bool = False) -> str:
    """Return the formal text of an English question about the request's deck and deal.

    Raise InputError if it has no meaning, or with `readings` if it has several.
    """
    deal = bind_deal(request.deck, request.deal)
    # Imported here for the same reason as the grammar.
    from deckgui.odds.language.english.read_backs import question_read_back_as

    if formal := question_read_back_as(text, request, deal):
        return formal
    meanings = meanings_of(text, deal)
    fitter = Fitter(deal, is_until=is_until, wild=request.deal.wild)
    has_a_board = any(pile.role is Role.SHARED for pile in deal.names.piles)
    faults: list[InputError] = []
    for _, group in groupby(sorted(meanings, key=unlikeliness), unlikeliness):
        alike = list(group)
        fitter.caveat = ""
        texts = _fitted(alike, fitter, faults)
        questions, asks_back = _bound(texts, request, faults)
        if questions[1:] and any(is_call(t, "both_of") for each in alike for t in walk(each)):
            # "North and South have 26 points" can only be of the two together.
            questions = [each for each in questions if _can_happen(each.request)] or questions
        if questions and has_a_board:
            # "I have 4 spades" cannot be of two cards, so the board may be meant to count.
            wider = [t for t in _fitted(alike, fitter, [], with_the_board=True) if t not in texts]
            if wider and all(map(_is_foregone, questions)):
                questions, asks_back = [*_bound(wider, request, [])[0], *questions], True
        if questions:
            asking = fitter.caveat or _WHICH * asks_back
            # A rule is tried on a whole hand, in which what it waits for may be certain.
            return _the_one(questions, asking, may_be_certain=is_until)
    raise InputError(min(faults, key=lambda fault: isinstance(fault, NotMeant)).message)


def _fitted(
    meanings: Sequence[Term],
    fitter: Fitter,
    faults: list[InputError],
    *,
    with_the_board: bool = False,
) -> list[str]:
    """Return the formal texts of the meanings that fit the deal, and add the others' faults."""
    terms: list[Term] = []
    for meaning in meanings:
        try:
            terms += fitter.formal_terms(meaning, with_the_board=with_the_board)
        except Unclear:
            raise
        except InputError as fault:
            faults.append(fault)
    texts = list(dict.fromkeys(map(write_term, terms)))
    if len(texts) > _MOST_COMPARED:
        raise InputError(TOO_MANY_MEANINGS)
    return texts


def meanings_of(text: str, deal: BoundDeal) -> list[Term]:
    """Return what the grammar makes of a sentence. Raise InputError with the word that stops it."""
    # Imported here, so that a formal question that only looks like English never loads Lark.
    from deckgui.odds.language.english.grammar import grammar

    lexicon = Lexicon(deal, grammar().knows)
    words = with_turns_settled(lexicon.words(text), grammar().spellings_of("_GIVEN"))
    if len(words) > MAX_WORDS:
        raise InputError(f"A question in English has at most {MAX_WORDS} words.")
    if "draws" in deal.names:
        check_draws_are_placed(words)
    try:
        for word in words:
            if not (word.meanings or any(map(grammar().knows, word.spellings))):
                raise _unknown(word, text, [*lexicon.known_words, *grammar().spellings])
        return grammar().meanings(words)
    except InputError as error:
        raise _untagged(words, error) or error from None


def _untagged(words: Sequence[Word], error: InputError) -> InputError | None:
    """Return a better refusal, if the words stop at a game's key cards and the deck has none."""
    key_cards = (game.key_cards for game in games().values() if game.key_cards)
    for word, key in product(words, key_cards):
        is_missing = key.tag in singulars(word.spellings[0]) and not word.meanings
        if is_missing and error.span and word.span[0] <= error.span[0]:
            return InputError(
                f"No card of this deck is tagged {quoted(key.tag)}. Give the {key.title} that tag, "
                "in the deck's list or under Edit deck.",
                span=word.span,
            )
    return None


def _unknown(word: Word, text: str, known: Sequence[str]) -> InputError:
    near = nearest_words(word.spellings[0], known, most=_MOST_SUGGESTED)
    advice = f" Did you mean {listed([quoted(each) for each in near], 'or')}?" if near else ""
    written = quoted(text[slice(*word.span)])
    return InputError(f"{written} is not a known word.{advice}", span=word.span)


def _bound(
    texts: Iterable[str], request: Request, faults: list[InputError]
) -> tuple[list[Question], bool]:
    """Return the formal texts that bind, and whether the formal language found one ambiguous."""
    questions = []
    asks_back = False
    for text in texts:
        try:
            questions.append(bind(replace(request, question=read_question(text))))
        except InputError as fault:
            faults.append(fault)
            if fault.readings and fault.field == "question":
                questions += _bound(fault.readings, request, faults)[0]
                asks_back = True
    return questions, asks_back


def _the_one(questions: Sequence[Question], asking: str, *, may_be_certain: bool) -> str:
    """Return the text of the only reading, counting those that agree as one.

    If `asking` holds a question for the user, even a single reading is offered with it.
    """
    distinct: list[Question] = []
    for question in questions:
        if len(distinct) < _MOST_OFFERED and not any(
            _agree(question.request, other.request) for other in distinct
        ):
            distinct.append(question)
    readings = [Reading(write_term(each.request.question), each.reading.asked) for each in distinct]
    if readings[1:] or asking:
        message = asking or _WHICH
    elif may_be_certain:
        return str(readings[0])
    elif distinct[0].kind is Kind.YES_NO and (certain := _only_answer(distinct[0])) is not None:
        # Few people ask what is certain, so it has more likely been misread.
        message = (
            f"As it is read here, this {'always' if certain else 'never'} happens. Is it meant?"
        )
    else:
        return str(readings[0])
    raise InputError(message, readings=readings)


def _is_foregone(question: Question) -> bool:
    """Return whether it is certain either way, or has a condition that no deal meets."""
    if question.kind is Kind.YES_NO and _only_answer(question) is not None:
        return True
    return any(_never(test, question.request) for test in question.request.conditions)


def _can_happen(request: Request) -> bool:
    return not any(_never(test, request) for test in (request.asked, *request.conditions))


def _agree(one: Request, other: Request) -> bool:
    if len(one.conditions) != len(other.conditions):
        return False
    pairs = zip((one.asked, *one.conditions), (other.asked, *other.conditions), strict=True)
    return all(a == b or _never(Comparison((a, b), ("!=",)), one) for a, b in pairs)


def _never(test: Term, request: Request) -> bool:
    try:
        return _only_answer(bind(replace(request, question=read_question(write_term(test))))) == 0
    except InputError:
        return False


def _only_answer(problem: Problem) -> int | None:
    """Return the outcome's key, if it is proved that every deal has the same one."""
    trial = deal_cards(problem, problem.piles_needed, _TRIAL_DEALS, batches.batch_random("", 0))
    try:
        seen = problem.evaluate(finish(trial))[1]
        if (seen != seen[:1]).any():
            return None
        keys = finish(count_exactly(problem, Budget(_BUDGET))).keys
    except (InputError, OverBudget):
        return None
    return int(keys[0]) if len(keys) == 1 else None
