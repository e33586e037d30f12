"""Whether one comparison holds, for given values of its variables."""

from flint import fmpq
from msgspec import Struct

from claimbook.algebra import arithmetic, relations
from claimbook.algebra.equality import compare
from claimbook.algebra.errors import Undecided, ambiguous, unsupported
from claimbook.algebra.evaluation import modular
from claimbook.algebra.evaluation.readings import Unsettled
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.limits import doubt
from claimbook.algebra.numbers import irrational
from claimbook.algebra.syntax.sides import Side
from claimbook.algebra.syntax.tree import Node, is_literal, unsigned, walk
from claimbook.algebra.syntax.vocabulary import CONGRUENCES
from claimbook.algebra.values import Value, integer, truth
from claimbook.algebra.verdicts import approximation, cautions
from claimbook.algebra.verdicts.comparisons import IS_TRUE, Comparison

EQUATIONS = ("=", ":=", "=:")
ZERO_IS_OPEN = r"authors differ on whether this set has 0: add a subscript such as _{\ge0} or _{>0}"
_MODULAR = CONGRUENCES | {"=", r"\ne"}
_MOST_UNSETTLED = 4
_LOG_BASES = (fmpq(2), fmpq(10), fmpq(1025, 1024), fmpq(2**40))


class Outcome(Struct, frozen=True):
    holds: bool | None
    left: Value | None = None
    right: Value | None = None
    reason: Undecided | None = None
    at_fault: Side | None = None
    """The side that has no value, if that is the reason."""


class Decider:
    """Evaluates each side once, however many links it is in."""

    def __init__(self, place: Place, modulus: Side | None, is_marked: bool) -> None:
        self.place, self.run = place, place.run
        self.modulus, self.is_marked = modulus, is_marked
        self._values: dict[Side, Value | Undecided] = {}
        self._at_fault: Side | None = None

    def value(self, side: Side) -> Value:
        known = self._values.get(side)
        if known is None:
            assumptions = self.run.meter.assumptions
            try:
                node = side.require()
                known = self.run.settle(lambda: self.place.value(node))
            except Undecided as problem:
                known = problem
            if self.run.meter.assumptions == assumptions:
                self._values[side] = known
        if isinstance(known, Undecided):
            self._at_fault = side
            raise known
        return known

    def decide(self, comparison: Comparison) -> Outcome:
        run = self.run
        run.meter.doubt = self._at_fault = None
        run.met_log = run.met_open_zero = False
        try:
            cautions.require_assertion(comparison, self.place)
            outcome = self._in_every_reading(comparison)
        except Undecided as problem:
            return Outcome(None, reason=problem.with_traceback(None), at_fault=self._at_fault)
        except RecursionError:
            return Outcome(None, reason=Undecided("limit", "a value here is nested too deeply"))
        return outcome

    def _in_every_reading(self, comparison: Comparison) -> Outcome:
        """With an open parameter, it holds in the usual reading, or is the same in both."""
        try:
            outcome = self._outcome(comparison)
            if self.run.met_log:
                self._in_every_base(comparison, outcome)
            cautions.review(comparison, outcome.holds, self)
            if self.run.met_open_zero and not outcome.holds:
                self._with_zero_flipped(comparison)
        except Unsettled as problem:
            readings, at_fault = self.run.readings, self._at_fault
            if len(readings) == _MOST_UNSETTLED:
                raise
            verdicts: dict[bool | None, bool | None] = {}
            for is_state in (False, True):
                readings[problem.parameter] = is_state
                try:
                    verdicts[is_state] = self._in_every_reading(comparison).holds
                except Undecided:
                    verdicts[is_state] = None
                finally:
                    del readings[problem.parameter]
            if verdicts.get(problem.usually_state):
                return Outcome(True)
            if verdicts[False] is None or verdicts[False] != verdicts[True]:
                self._at_fault = at_fault
                raise
            return Outcome(verdicts[False])
        return outcome

    def _with_zero_flipped(self, comparison: Comparison) -> None:
        self.run.flips_zero = True
        try:
            if self._outcome(comparison).holds:
                raise ambiguous(ZERO_IS_OPEN)
        finally:
            self.run.flips_zero = False

    def _in_every_base(self, comparison: Comparison, natural: Outcome) -> None:
        try:
            for base in _LOG_BASES:
                self.run.log_base = base
                other = self._outcome(comparison)
                if other.holds != natural.holds or _order(other, comparison) != _order(
                    natural, comparison
                ):
                    raise ambiguous(r"the base of \log matters here: write \ln or \log_{10}")
        finally:
            self.run.log_base = None

    def _outcome(self, comparison: Comparison) -> Outcome:
        relation = comparison.relation
        if relation == IS_TRUE:
            return Outcome(truth(self.value(comparison.left)))
        if relation == r"\approx":
            return self._approximate(comparison)
        if comparison.is_modular and comparison.modulus:
            return self.congruence(comparison, comparison.modulus)
        if self.modulus:
            return self._in_arithmetic(comparison, self.modulus)
        if relation in (r"\mid", r"\nmid"):
            return self._divisibility(comparison)
        if relation == "=" and (trailing := self._trailing_digits(comparison)):
            return trailing
        test = relations.relation("=" if relation in EQUATIONS else relation)
        left, right = self.value(comparison.left), self.value(comparison.right)
        return Outcome(test(left, right), left, right)

    def _reduced(self, side: Side, modulus: int) -> Value:
        self._at_fault = side
        node = side.require()
        value = self.run.settle(lambda: modular.residues(node, modulus, self.place))
        self._at_fault = None
        return value

    def congruence(self, comparison: Comparison, modulus: Side) -> Outcome:
        size = relations.modulus_of(self.value(modulus))
        left, right = self._reduced(comparison.left, size), self._reduced(comparison.right, size)
        denied = comparison.relation in (r"\ne", r"\nequiv")
        return Outcome(relations.equation(left, right) != denied, left, right)

    def _in_arithmetic(self, comparison: Comparison, modulus: Side) -> Outcome:
        if comparison.relation not in _MODULAR:
            raise unsupported("under {mod n}, numbers can only be equal or unequal")
        for side in (comparison.left, comparison.right):
            try:
                arithmetic.each(lambda entry: fmpq(integer(entry)), self.value(side))
            except Undecided as problem:
                if problem.kind != "limit" and not _has_inverse(side):
                    raise
        return self.congruence(comparison, modulus)

    def _divisibility(self, comparison: Comparison) -> Outcome:
        divisor = self.value(comparison.left)
        try:
            number = self.value(comparison.right)
        except Undecided as problem:
            if problem.kind != "limit":
                raise
            number = self._reduced(comparison.right, relations.modulus_of(divisor))
        return Outcome(relations.relation(comparison.relation)(divisor, number), divisor, number)

    def _approximate(self, comparison: Comparison) -> Outcome:
        sides = (comparison.right, comparison.left)
        values = {side: self.value(side) for side in sides[::-1]}
        by_mark = comparison.statement is None
        found = [(approximation.places(s.require()), s) for s in sides[: 1 if by_mark else 2]]
        candidates = [(places, side) for places, side in found if places is not None]
        if not candidates:
            raise ambiguous(r"\approx needs a decimal, whose digits say how close is close enough")
        places, shown = min(candidates, key=lambda c: max(c[0]))
        exact = values[sides[shown is sides[0]]]
        if shown is comparison.left and len(candidates) == 1 and _is_round(comparison.right):
            doubt(r"a decimal may have been rounded to this number: give it digits, as in 3.0")
        holds = approximation.agrees(exact, values[shown], places)
        if not holds and approximation.agrees_to_tens(exact, values[shown], shown.require()):
            doubt("the zeros at the end of a percentage may not be significant")
        return Outcome(holds, values[comparison.left], values[comparison.right])

    def _trailing_digits(self, comparison: Comparison) -> Outcome | None:
        for exact, digits in (comparison.sides, comparison.sides[::-1]):
            node = digits.tree if digits.texts[-1:] == [r"\dots"] else None
            if node is not None and unsigned(node).kind == "truncated":
                value = self.value(exact)
                size = value if node.kind == "truncated" else arithmetic.negate(value)
                holds = approximation.begins_with(size, unsigned(node).args[0])
                if holds and (size == unsigned(node).args[0].value or _is_decimal(exact)):
                    raise ambiguous("the dots promise more digits, but the other side ends")
                return Outcome(holds, value, value)
        return None


def _is_decimal(side: Side) -> bool:
    return unsigned(side.require()).kind == "number"


def _is_round(side: Side) -> bool:
    r"""A plain number or power of ten: in `2.97\approx3`, the decimal is the exact side."""
    node = side.require()
    powers = (part for part in walk(node) if part.kind == "power")
    return is_literal(node) or (not side.names and any(p.args[0].text == "10" for p in powers))


def _has_inverse(side: Side) -> bool:
    """Whether its only fractions are negative powers, which modular arithmetic understands."""
    parts: list[Node] = list(walk(side.tree)) if side.tree else []
    if any(part.text == "frac" or "/" in part.words or "." in part.text for part in parts):
        return False
    return any(part.kind == "power" and part.args[1].kind == "negative" for part in parts)


def _order(outcome: Outcome, comparison: Comparison) -> int | None:
    """If a false equation changes sides between two bases, it is true in some other."""
    left, right = outcome.left, outcome.right
    if not (isinstance(left, irrational.Number) and isinstance(right, irrational.Number)):
        return None
    is_ordered = irrational.is_real(left) and irrational.is_real(right)
    is_equation = comparison.relation in ("=", r"\ne", r"\approx")
    return compare(left, right) if is_ordered and is_equation else None
