"""Whether one comparison holds, for given values of its variables."""

from collections.abc import Callable, Hashable
from functools import partial

from flint import fmpq
from msgspec import Struct
from msgspec.structs import replace

from claimbook.algebra.analysis import recognising
from claimbook.algebra.builtins.table import COUNT_OR_RESIDUE
from claimbook.algebra.errors import Unbracketed, Undecided, ambiguous, unsupported
from claimbook.algebra.evaluation import modular
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.limits import MAX_STEPS, allowance
from claimbook.algebra.readings import Result, Strength, agree, chosen, decide
from claimbook.algebra.statements.sides import Side
from claimbook.algebra.tree.nodes import Negative, Node, Number, Power, Truncated, walk
from claimbook.algebra.tree.shapes import unsigned
from claimbook.algebra.tree.vocabulary import CONGRUENCES
from claimbook.algebra.values import arithmetic, relations, sets
from claimbook.algebra.values.kinds import Value, integer, truth
from claimbook.algebra.verdicts import cautions, measures, rounding
from claimbook.algebra.verdicts.comparisons import IS_TRUE, Comparison
from claimbook.algebra.verdicts.marks import NO_MARKS, Marks
from claimbook.algebra.verdicts.rounding import Earlier
from claimbook.verdict import HOLDING, Status

EQUATIONS = ("=", ":=", "=:")
STRENGTHS: dict[Status, Strength] = {
    "confirmed": Strength.TRUE,
    "input": Strength.TRUE,
    "rounded": Strength.NEARLY,
    "tested": Strength.NEARLY,
    "suspect": Strength.SUSPECT,
    "refuted": Strength.FALSE,
}
_LEFT_TO_ANALYSIS = ("unknown-name", "unsupported", "undefined")
_ENDLESS = (["+", r"\dots"], ["-", r"\dots"])
_MODULAR = CONGRUENCES | {"=", r"\ne"}


class Decision(Struct, frozen=True):
    """What was found of a link, not yet put into words. Under `for`, most never are."""

    status: Status
    values: tuple[Value, Value] | None = None
    advice: str | None = None
    """Why it is only suspect, or only tested."""
    problem: Undecided | None = None
    at_fault: Side | None = None
    """The side that has no value, if that is the problem."""
    in_degrees: bool = False
    rounded: tuple[str, ...] = ()
    """The digits that it found to be rounded."""


def in_doubt(status: Status) -> Status:
    """The most that may be said of a link whose decision rests on a guess."""
    return "tested" if status == "confirmed" else "suspect" if status == "refuted" else status


def _exactly(holds: bool, *values: Value) -> Decision:
    return Decision("confirmed" if holds else "refuted", (values[0], values[1]) if values else None)


def _strength(decision: Decision) -> Strength:
    return STRENGTHS[decision.status]


class Decider:
    """Decides the links of one claim. It evaluates each side once, however many links it is in."""

    def __init__(self, place: Place, marks: Marks, modulus: Side | None, earlier: Earlier) -> None:
        self.place, self.run, self.marks, self.modulus = place, place.run, marks, modulus
        self._earlier = earlier
        self.rounded: list[str] = []
        """The digits that the links decided so far got by rounding."""
        self._resolver = place.resolver()
        self._trees: dict[Side, Node] = {}
        self._values: dict[Side, tuple[Value, dict[Hashable, None]]] = {}
        """The value of each side in the first reading, and the questions that it brought up."""
        self._first_reading = self.run.meter.answers
        self._fault: tuple[Side, Undecided] | None = None

    def resolved(self, side: Side) -> Node:
        if (tree := self._trees.get(side)) is None:
            try:
                tree = self._trees[side] = self._resolver.resolve(side.require())
            except Undecided as problem:
                self._fault = side, problem
                raise
        return tree

    def _of_side(self, side: Side, work: Callable[[Node], Value]) -> Value:
        tree = self.resolved(side)
        try:
            return self.run.settle(partial(work, tree))
        except Undecided as problem:
            self._fault = side, problem
            raise

    def value(self, side: Side) -> Value:
        meter = self.run.meter
        if meter.answers != self._first_reading:
            return self._of_side(side, self.place.value)
        if side not in self._values:
            outer, meter.asked = meter.asked, {}
            try:
                self._values[side] = self._of_side(side, self.place.value), meter.asked
            finally:
                meter.asked = outer | meter.asked
        value, asked = self._values[side]
        meter.asked |= asked
        return value

    def decide(self, comparison: Comparison) -> Decision:
        try:
            if comparison.relation in (":=", "=:"):
                cautions.require_definition(comparison, self.place)
            # A side that can't be read is reported before an unknown name in the other.
            self.resolved(comparison.left)
            self.resolved(comparison.right)
            in_one_reading = partial(self._reviewed, comparison)
            decision = self._in_its_arithmetic(partial(decide, in_one_reading, _strength))
            holds = decision.status in HOLDING
            cautions.require_assertion(comparison, holds, self.place, self.marks != NO_MARKS)
        except Undecided as problem:
            at_fault = self._fault[0] if self._fault and self._fault[1] is problem else None
            return Decision("unchecked", problem=problem.with_traceback(None), at_fault=at_fault)
        except RecursionError:
            return Decision("unchecked", problem=Undecided("limit", "this is nested too deeply"))
        self.rounded += decision.rounded
        return decision

    def _in_its_arithmetic(self, work: Callable[[], Result]) -> Result:
        if self.modulus is None:
            return work()
        meter = self.run.meter
        meter.modulus = relations.modulus_of(self._of_side(self.modulus, self.place.value))
        try:
            return work()
        finally:
            meter.modulus = None

    def the_value(self, side: Side, modulus: Side | None) -> Value:
        """What belongs in place of a `?` that is set equal to this side."""

        def work() -> Value:
            if modulus is None:
                return self.run.settle(lambda: value_of(self.resolved(side), self.place))
            size = relations.modulus_of(self.value(modulus))
            reduced = self._reduced(side, size)
            return self.value(side) if self._compares_counts() else reduced

        return self._in_its_arithmetic(lambda: agree(work, same_value))

    def _reviewed(self, comparison: Comparison) -> Decision:
        """Decides a link in one reading, and asks what else its author may have meant."""
        cautions.set_readings(comparison)
        measures.set_readings(comparison)
        has_one_unit = measures.has_one_unit(comparison)
        try:
            decision = self._compared(comparison)
        except Undecided as problem:
            if not self._may_be_analysed(comparison, problem):
                raise
            return self._analysed(comparison, problem)
        decision = self._allowing_for_rounding(comparison, decision)
        holds = decision.status in HOLDING
        if holds and (advice := measures.slip_of_percent()):
            return Decision("suspect", decision.values, advice)
        if has_one_unit and decision.values and not holds:
            measures.doubt_conversion(*decision.values)
        cautions.review(comparison, holds, self.place)
        if decision.values and r"\circ" in comparison.right.texts:
            angle = measures.in_degrees(decision.values[0], comparison.left, comparison.right)
            if angle is not None:
                decision = replace(decision, values=(angle, decision.values[1]), in_degrees=True)
        return decision

    def _may_be_analysed(self, comparison: Comparison, problem: Undecided) -> bool:
        if self.modulus or comparison.modulus or comparison.relation not in recognising.RELATIONS:
            return False
        if problem.kind == "limit":
            # A power may be too high to multiply out, and still be easy to enclose.
            return self.run.meter.left > MAX_STEPS // 2
        return _is_left_to_analysis(problem) or (
            problem.kind == "ambiguous"
            and any(side.texts[-2:] in _ENDLESS for side in comparison.sides)
        )

    def _analysed(self, comparison: Comparison, problem: Undecided) -> Decision:
        """Decides a link that exact evaluation gave up on, or raises its problem again."""
        trees = [self.resolved(comparison.left), self.resolved(comparison.right)]
        belongs = recognising.belongs(trees, comparison.relation)
        if not belongs:
            raise problem
        from claimbook.algebra.verdicts import analytic  # most libraries never need it

        try:
            with allowance(self.run.meter.left * 3 // 4):  # the other links need some too
                found = analytic.examine(trees, comparison.relation, self.place)
        except Undecided as refusal:
            is_clearer = (
                problem.kind in ("undefined", "ambiguous", "limit")
                or refusal.kind == "unknown-name" == problem.kind
            )
            if is_clearer or belongs == "perhaps":
                raise problem from None
            raise
        decision = Decision(found.status, found.values, found.remark)
        decision = self._allowing_for_rounding(comparison, decision)
        holds = decision.status in HOLDING
        is_a_guess = found.is_long_shot or (belongs == "perhaps" and not found.is_expansion)
        if is_a_guess and not holds:
            raise problem  # this e may be a count of edges, and this Z a count of anything
        cautions.review(comparison, holds, self.place)
        advice = "; ".join(filter(None, (decision.advice, found.doubt))) or None
        if decision.status == "tested":
            advice = advice or "the sides agree in rigorous intervals, which is not a proof"
        status = in_doubt(decision.status) if found.doubt else decision.status
        return replace(decision, status=status, advice=advice)

    def _compared(self, comparison: Comparison) -> Decision:
        relation = comparison.relation
        if relation == IS_TRUE:
            return _exactly(truth(self.value(comparison.left)))
        if comparison.is_modular and comparison.modulus:
            return self._congruence(
                comparison, relations.modulus_of(self.value(comparison.modulus))
            )
        if modulus := self.run.meter.modulus:
            return self._in_residues(comparison, modulus)
        if relation in (r"\mid", r"\nmid"):
            return self._divisibility(comparison)
        if relation in ("=", r"\approx") and (found := _trails_off(comparison)):
            return self._trailing_digits(*found)
        if relation == r"\approx":
            return _exactly(False, self.value(comparison.left), self.value(comparison.right))
        test = relations.relation("=" if relation in EQUATIONS else relation)
        left, right = self.value(comparison.left), self.value(comparison.right)
        return _exactly(test(left, right), left, right)

    def _may_be_rounded(self, comparison: Comparison) -> bool:
        if comparison.is_modular or self.modulus or _trails_off(comparison):
            return False
        if comparison.relation == r"\approx":
            return True
        is_exact = comparison.relation not in EQUATIONS or self.marks.expect_false
        trees = comparison.trees
        return not is_exact and any(
            rounding.shown_numerals(n) or rounding.decimals_in(n) for n in trees
        )

    def _allowing_for_rounding(self, comparison: Comparison, exact: Decision) -> Decision:
        """A link that is not exactly true may still hold as far as its digits go."""
        values = exact.values
        if exact.status != "refuted" or not values or not self._may_be_rounded(comparison):
            return exact

        def as_written(node: Node) -> Value:
            return self.run.settle(lambda: value_of(self._resolver.resolve(node), self.place))

        chain = comparison.statement.sides if comparison.statement else ()
        before = chain[: chain.index(comparison.left)] if comparison.left in chain else ()
        data = {n.digits for side in before if side.tree for n in rounding.decimals_in(side.tree)}
        is_approximate = comparison.relation == r"\approx"
        try:
            link = rounding.Rounding(
                comparison.trees, values, as_written, is_approximate=is_approximate
            )
        except Undecided:
            if is_approximate:
                raise
            return _exactly(False, *values)  # sets and the like are never rounded
        earlier = replace(self._earlier, rounded={*self._earlier.rounded, *self.rounded})
        found = link.weigh(earlier, data | self.run.scope.data, by_mark=not chain)
        return Decision(found.status, values, found.advice, rounded=found.results)

    def _reduced(self, side: Side, modulus: int) -> Value:
        return self._of_side(side, lambda node: modular.residues(node, modulus, self.place))

    def _congruence(self, comparison: Comparison, modulus: int) -> Decision:
        left, right = (self._reduced(side, modulus) for side in comparison.sides)
        if self._compares_counts():
            left, right = map(self.value, comparison.sides)
        denied = comparison.relation in (r"\ne", r"\nequiv")
        return _exactly(relations.equation(left, right) != denied, left, right)

    def _compares_counts(self) -> bool:
        return COUNT_OR_RESIDUE in self.run.meter.asked and not chosen(COUNT_OR_RESIDUE)

    def _in_residues(self, comparison: Comparison, modulus: int) -> Decision:
        if comparison.relation not in _MODULAR:
            raise unsupported("under {mod n}, numbers can only be equal or unequal")
        for side in comparison.sides:
            try:
                arithmetic.each(lambda entry: fmpq(integer(entry)), self.value(side))
            except Undecided as problem:
                if problem.kind != "limit" and not _has_inverse(side):
                    raise
        return self._congruence(comparison, modulus)

    def _divisibility(self, comparison: Comparison) -> Decision:
        divisor = self.value(comparison.left)
        try:
            multiple = self.value(comparison.right)
        except Undecided as problem:
            if problem.kind != "limit":
                raise
            multiple = self._reduced(comparison.right, relations.modulus_of(divisor))
        holds = relations.relation(comparison.relation)(divisor, multiple)
        return _exactly(holds, divisor, multiple)

    def _trailing_digits(self, exact: Side, written: Node) -> Decision:
        digits, value = unsigned(written), self.value(exact)
        assert isinstance(digits, Number)
        size = value if digits is written else arithmetic.negate(value)
        holds = rounding.begins_with(size, digits)
        if holds and (size == digits.value or isinstance(unsigned(exact.require()), Number)):
            raise ambiguous("the dots promise more digits, but the other side ends")
        return _exactly(holds, value, value)


def _is_left_to_analysis(problem: Undecided) -> bool:
    return problem.kind in _LEFT_TO_ANALYSIS or isinstance(problem, Unbracketed)


def value_of(tree: Node, place: Place) -> Value:
    """The value of a resolved tree: by exact evaluation or, where that gives up, by analysis."""
    try:
        return place.value(tree)
    except Undecided as problem:
        if not (_is_left_to_analysis(problem) and recognising.belongs([tree]) == "surely"):
            raise
    from claimbook.algebra.verdicts import analytic

    return analytic.value_of(tree, place)


def _trails_off(comparison: Comparison) -> tuple[Side, Node] | None:
    r"""In `\pi=3.14\dots`, the exact side and the digits before the dots, with their sign."""
    left, right = comparison.left, comparison.right
    if r"\dots" not in right.texts and r"\dots" not in left.texts:
        return None
    for exact, digits in ((left, right), (right, left)):
        match digits.tree if digits.texts[-1:] == [r"\dots"] else None:
            case Truncated(written):
                return exact, written
            case Negative(Truncated(Number() as written)):
                return exact, Negative(written)
    return None


def same_value(a: Value, b: Value) -> bool:
    try:
        return sets.same(a, b)
    except Undecided as problem:
        if problem.kind == "limit":
            raise
        return False


def _has_inverse(side: Side) -> bool:
    """Whether its only fractions are negative powers, which modular arithmetic understands."""
    if not {"/", r"\div", r"\frac"}.isdisjoint(side.texts) or side.tree is None:
        return False
    powers = (part for part in walk(side.tree) if isinstance(part, Power))
    return not rounding.decimals_in(side.tree) and any(
        isinstance(p.exponent, Negative) for p in powers
    )
