r"""Notation with more than one meaning, and the one policy for it.

Code that meets such notation calls `choose` with a `Question`, and goes on with the reading that
it is given. `decide` and `agree` run a computation again for each reading, and then:

- unless it is the usual one, a reading in which the formula has no value is dropped;
- a claim holds if it holds in the usual reading or, where none is usual, in every reading;
- a claim fails only if it fails in every reading;
- a value is handed out, to `eval` or `fix`, only if every common reading gives that value.

Anything else is undecided, and the question's advice says how to write the formula instead.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from enum import IntEnum
from typing import Generic, TypeVar

from msgspec import Struct

from claimbook.algebra.errors import Undecided, ambiguous
from claimbook.algebra.limits import current_meter

Result = TypeVar("Result")
_MOST_READINGS = 48


class Question(Struct, frozen=True, cache_hash=True):
    advice: str
    readings: int = 2
    """How many readings can be computed. If only one can, there is another that can't."""
    usual: int = 1
    """How many of them, from the first, are enough to confirm a claim."""
    is_rare: bool = False
    """The other readings are so rare that they only save a claim from being called false."""


class Strength(IntEnum):
    FALSE = 0
    SUSPECT = 1
    NEARLY = 2
    TRUE = 3


def choose(question: Question) -> int:
    """The number of the reading to go on with."""
    meter = current_meter()
    meter.asked[question] = None
    meter.assumptions += not question.is_rare
    return meter.answers.get(question, 0)


def chosen(question: Question) -> int:
    """The same, for code that follows a question that is asked elsewhere, if it is asked at all."""
    return current_meter().answers.get(question, 0)


def follow(question: Question, leader: Question) -> None:
    """For the rest of this attempt, answer one question as another is answered.

    This is how a link says that, where it stands, other readings are usual than elsewhere.
    """
    meter = current_meter()
    meter.answers = {**meter.answers, question: choose(leader)}


def doubt(advice: str) -> None:
    """Go on with the usual reading of a notation whose other meaning can't be computed."""
    choose(Question(advice, readings=1))


class _Attempt(Struct, Generic[Result]):
    answers: Mapping[Question, int]
    """The reading that it took for each question that came up."""
    result: Result | Undecided

    @property
    def has_no_value(self) -> bool:
        return isinstance(self.result, Undecided) and self.result.kind == "undefined"

    @property
    def is_usual(self) -> bool:
        return all(answer < question.usual for question, answer in self.answers.items())

    @property
    def is_unusual(self) -> bool:
        """One of its answers passes over a usual reading. Where none is usual, it is neither."""
        return any(0 < question.usual <= answer for question, answer in self.answers.items())


def _attempt(work: Callable[[], Result], answers: Mapping[Question, int]) -> _Attempt[Result]:
    meter = current_meter()
    outer = meter.answers, meter.asked
    meter.asked = {}
    if answers:
        meter.answers = {**meter.answers, **dict[Hashable, int](answers.items())}
    result: Result | Undecided
    try:
        result = work()
    except Undecided as problem:
        result = problem.with_traceback(None)
    finally:
        asked, answered = meter.asked, meter.answers
        meter.answers, meter.asked = outer
    if not asked:
        return _Attempt({}, result)
    # A question that follows another, or that an enclosing run has answered, is not open here.
    settled = answered.keys() - answers.keys()
    still_open = (each for each in asked if isinstance(each, Question) and each not in settled)
    return _Attempt({each: answers.get(each, 0) for each in still_open}, result)


def _common(work: Callable[[], Result], first: _Attempt[Result]) -> Iterator[_Attempt[Result]]:
    """Every combination of common readings. One reading may bring up further questions."""
    pending: list[dict[Question, int]] = [{}]
    for count, given in enumerate(pending):
        attempt = _attempt(work, given) if count else first
        yield attempt
        settled = dict(given)
        for question in attempt.answers:
            if question not in given and not question.is_rare:
                pending += [settled | {question: other} for other in range(1, question.readings)]
                settled[question] = 0
        if len(pending) > _MOST_READINGS:
            raise _refusal(first)


def _refusal(attempt: _Attempt[Result]) -> Undecided:
    """The problem to raise, with the advice of the question that most likely mattered."""
    answers = attempt.answers
    question = max(answers, key=lambda q: (answers[q] > 0, not q.is_rare, not q.usual))
    return ambiguous(question.advice)


def _unwrapped(attempt: _Attempt[Result]) -> Result:
    if isinstance(attempt.result, Undecided):
        raise attempt.result
    return attempt.result


def decide(work: Callable[[], Result], strength: Callable[[Result], Strength]) -> Result:
    """The result that may be reported for a claim. Raises `Undecided` if there is none.

    `strength` may raise `Undecided` too, for a result that is neither true nor false.
    """
    first = _attempt(work, {})
    if not first.answers:
        return _unwrapped(first)

    def graded(attempt: _Attempt[Result]) -> Strength | Undecided:
        try:
            return strength(_unwrapped(attempt))
        except Undecided as problem:
            return problem

    valued: list[tuple[_Attempt[Result], Strength | Undecided]] = []
    for attempt in _common(work, first):
        grade = graded(attempt)
        if not isinstance(grade, Undecided):
            if attempt.is_usual and grade >= Strength.NEARLY:
                return _unwrapped(attempt)
        elif grade.kind == "undefined":
            continue
        elif attempt is first:
            return _unwrapped(first)
        valued.append((attempt, grade))

    likeliest = [pair for pair in valued if not pair[0].is_unusual]
    if not likeliest:
        return _unwrapped(first)
    if all(_holds(grade) for _, grade in likeliest):
        return _unwrapped(min(likeliest, key=_rank)[0])
    if any(isinstance(grade, Undecided) or _holds(grade) for _, grade in valued):
        raise _refusal(next((a for a, grade in valued[1:] if _holds(grade)), valued[-1][0]))
    for question in first.answers:
        others = range(1, question.readings) if question.is_rare else ()
        if question.readings == 1 or any(
            _holds(graded(_attempt(work, {question: other}))) for other in others
        ):
            raise ambiguous(question.advice)
    return _unwrapped(max(valued, key=_rank)[0])


def _holds(grade: Strength | Undecided) -> bool:
    return not isinstance(grade, Undecided) and grade >= Strength.NEARLY


def _rank(pair: tuple[object, Strength | Undecided]) -> int:
    return -1 if isinstance(pair[1], Undecided) else pair[1]


def as_claimed(work: Callable[[], Result], same: Callable[[Result, Result], bool]) -> Result:
    """The value with which a claim would hold, and so the one that a figure should show."""
    first = _attempt(work, {})
    return _unwrapped(first) if first.is_usual else agree(work, same)


def agree(work: Callable[[], Result], same: Callable[[Result, Result], bool]) -> Result:
    """The value that every common reading gives. Raises `Undecided` if there is none."""
    first = _attempt(work, {})
    if not first.answers or (isinstance(first.result, Undecided) and not first.has_no_value):
        return _unwrapped(first)
    found: list[Result] = []
    for attempt in _common(work, first):
        if unknowable := [question for question in attempt.answers if question.readings == 1]:
            raise ambiguous(unknowable[0].advice)
        # Where two readings are both usual, the value of the first one is right as it stands.
        is_second_usual = any(0 < answer < q.usual for q, answer in attempt.answers.items())
        if attempt.has_no_value or is_second_usual:
            continue
        result = attempt.result
        if isinstance(result, Undecided) or (found and not same(found[0], result)):
            raise _refusal(attempt)
        found.append(result)
    return found[0] if found else _unwrapped(first)
