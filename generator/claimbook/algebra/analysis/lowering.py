"""From a resolved tree to a real function, with a note of what had to be assumed on the way."""

import re
from collections.abc import Collection
from functools import partial, reduce

from flint import fmpq

from claimbook.algebra.analysis import formulas, functions, operators, patterns, tables
from claimbook.algebra.analysis.constants import exactly
from claimbook.algebra.analysis.formulas import (
    EULER,
    INFINITY,
    PI,
    TWO,
    Bindings,
    Formula,
    Letter,
    add,
    call,
    negate,
    over,
    power,
    times,
)
from claimbook.algebra.analysis.recognising import SPECIAL_FUNCTIONS, partial_in, remainder_in
from claimbook.algebra.errors import unknown, unsupported
from claimbook.algebra.evaluation.products import REACH_OF_SLASH
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.limits import MAX_NESTING, spend
from claimbook.algebra.names import resolving as names
from claimbook.algebra.readings import Question, choose, doubt
from claimbook.algebra.tree import nodes
from claimbook.algebra.tree.nodes import Node, walk
from claimbook.algebra.tree.operators import PAST_THE_DOT
from claimbook.algebra.tree.shapes import core, ungrouped, with_core
from claimbook.algebra.values.kinds import Infinity
from claimbook.algebra.values.numbers import irrational

_LOG_BASES = (EULER, fmpq(10), TWO)
_LOG = Question(r"the base of \log matters here: write \ln or \log_{10}", 3, usual=3)
_REACH_OF_SLASH = Question(REACH_OF_SLASH.advice, usual=2)
_INTEGER_PART = Question("square brackets may mean an integer part: use round ones", is_rare=True)
_FUNCTION_LETTERS = frozenset([*"fghpquvwy", r"\phi", r"\varphi", r"\psi"])
_LETTER = re.compile(r"(?:[a-zA-Z]|\\[a-zA-Z]+)(?:_\{\d\})?|const(?:ant)?")
_NOT_NUMBERS = frozenset({"f", "i", r"\iota", r"\Gamma", r"\Phi", r"\zeta"})
_MAY_BE_ARGUMENTS = (nodes.Bracketed, nodes.Fraction, nodes.Number)
_LETTERS = (names.Variable, names.Unknown, names.ConstantName)
_FENCES = {"bars": "abs", "floor": "floor", "ceiling": "ceil"}


class _Lowered(Node, frozen=True):
    """A part of a tree that is a formula already, such as the f(x) of `f(x)^2`."""

    formula: Formula


class Lowering:
    def __init__(self, place: Place, variables: set[str], rounded: Collection[str] = ()) -> None:
        self._place, self._depth = place, 0
        self.variables = variables
        """Letters that the notation shows to be numbers, as `dx` does."""
        self.shared: set[str] = set()
        """Letters that are free on both sides of the link."""
        self.has_odd_roots = False
        """Whether a negative number is given a power such as 2/3."""
        self.hedge: str | None = None
        """Another reading that was passed over, so that a failure is not certain."""
        self._rounded = rounded
        """Decimals that stand for anything that rounds to them."""
        self.guesses: set[str] = set()
        """Names that are not declared, and were given their usual meaning."""
        self.long_shots: set[str] = set()
        """Names whose reading here is wrong too often for a failure to be reported."""

    def lower(self, node: Node, bound: Bindings) -> Formula:
        """`bound` says what the variables of the operators around this node stand for."""
        spend(1)
        if isinstance(node, nodes.Number):
            return self._numeral(node)
        if isinstance(node, _LETTERS):
            quantile = self._quantile(node)
            return self._letter(node, bound) if quantile is None else quantile
        lower = partial(self.lower, bound=bound)
        match node:  # the commonest come first
            case nodes.Adjacent():
                return reduce(times, self._factors(node, bound))
            case nodes.Power() if (found := self._quantile(node)) is not None:
                return found
            case nodes.Power(base, exponent) | names.MaybeTransposed(base, exponent):
                raised = functions.real_power if self.has_odd_roots else power
                return raised(lower(base), lower(exponent))
            case nodes.Fraction(top, bottom):
                return over(lower(top), lower(bottom))
            case nodes.Sum(terms):
                return reduce(add, map(lower, operators.with_loose_terms(terms, self.shared)))
            case nodes.Negative(inner):
                return negate(lower(inner))
            case nodes.Call(name, arguments):
                if (applied := functions.named(name, tuple(map(lower, arguments)))) is not None:
                    return applied
            case nodes.Limit(is_joint=True):
                return operators.by_continuity(node, bound, self.lower)
            case nodes.Binder():
                return operators.lowered(node, bound, self.lower, self.variables)
            case nodes.Constant(fmpq() as value) | _Lowered(value):
                return value
            case nodes.Constant(Infinity(1)):
                return INFINITY
            case names.Reference() | names.Primed():
                return self._without_arguments(node, bound)
            case names.Subscripted(_, None, meanings, indices):
                family = names.Reference(node.base, meanings)
                return self._declared(family, tuple(map(lower, indices)), bound)
            case nodes.Either():
                return lower(self._reading(node))
            case nodes.Bracketed(nodes.Either(_, (inner,))):
                return call("floor", lower(inner)) if choose(_INTEGER_PART) else lower(inner)
            case nodes.Parens((inner,)) | nodes.Bracketed(inner):
                return lower(inner)
            case nodes.Alone(inner):
                doubt(operators.REACH)
                return lower(inner)
            case nodes.Term():
                return self._term(node, bound)
            case nodes.Root(radicand, index):
                return functions.root(lower(radicand), lower(index))
            case nodes.Postfix(base, "!"):
                return functions.factorial(lower(base))
            case nodes.Binomial(top, (bottom,)):
                return functions.binomial(lower(top), lower(bottom))
            case nodes.Fenced(fence, (inner,)) if fence in _FENCES:
                return functions.OF_ONE[_FENCES[fence]](lower(inner))
            case nodes.Logarithm(argument, written):
                if written is None:
                    self.guesses.add(r"\log")
                radix = lower(written) if written else _LOG_BASES[choose(_LOG)]
                natural = call("ln", lower(argument))
                return natural if radix == EULER else over(natural, call("ln", radix))
            case names.Unexpanded() if rest := remainder_in(node):
                self.guesses.add("the dots")
                return patterns.series_of(rest[0], bound, self.lower)
            case nodes.Cases(cases):
                return operators.piecewise(cases, lower)
        raise unsupported("this is not a real function that can be analysed")

    def _numeral(self, node: nodes.Number) -> Formula:
        if node.digits not in self._rounded:
            return node.value
        places = len(node.digits.partition(".")[2])
        return call("about", node.value, fmpq(1, 2 * 10**places))

    def _reading(self, node: nodes.Either) -> Node:
        """The tree to go on with.

        In calculus every reading of where an argument ends is usual, so one that holds is enough.
        """
        question, readings = node.question, node.readings
        if question == PAST_THE_DOT:
            if isinstance(readings[0], nodes.Number):
                self.hedge = question.advice
            return readings[0]
        if len(readings) == question.readings:
            return readings[self._place.choose(question)]
        readings = tuple(each for each in readings if not isinstance(each, nodes.Refused))
        return readings[choose(Question(question.advice, len(readings), len(readings)))]

    def _quantile(self, node: Node, *arguments: fmpq) -> Formula | None:
        variate = tables.variate(node)
        found = variate.quantile(*arguments) if variate else None
        if variate and found is not None:
            self.guesses.add(variate.name)
        return found

    def _letter(
        self, node: names.Variable | names.Unknown | names.ConstantName, bound: Bindings
    ) -> Formula:
        name = node.name
        if name in bound:
            return bound[name]
        value = self._place.variables.get(name)
        if isinstance(value, irrational.Number) and irrational.is_real(value):
            return value
        if name in self.variables and isinstance(node, names.Unknown):
            return Letter(name)
        if name == "e" and not isinstance(node, names.Variable):
            self.guesses.update([name] if isinstance(node, names.Unknown) else [])
            return EULER
        if node == names.ConstantName(r"\pi"):
            return PI
        if (
            not isinstance(node, names.Unknown)
            or not _LETTER.fullmatch(name)
            or name in _NOT_NUMBERS
        ):
            raise unknown(name)
        return Letter(name)

    def _without_arguments(self, node: names.Reference | names.Primed, bound: Bindings) -> Formula:
        """In a differential equation, `y` stands for `y(t)`."""
        function = node.function if isinstance(node, names.Primed) else node
        own = function.meanings[0].declaration.variables
        if not operators.COUNTERS.isdisjoint(own):
            raise unsupported(f"{function.name} needs its arguments")
        resolver = self._place.resolver()
        arguments = tuple(
            bound[name] if name in bound else self.lower(resolver.resolve(nodes.Name(name)), bound)
            for name in own
            if name
        )
        return self._of_declared(node, arguments, bound)

    def _of_declared(
        self, head: names.Reference | names.Primed, arguments: tuple[Formula, ...], bound: Bindings
    ) -> Formula:
        if isinstance(head, names.Reference):
            return self._declared(head, arguments, bound)
        if len(arguments) != 1:
            raise unsupported("a derivative takes one argument")
        body = self._declared(head.function, (Letter("#"),), bound)
        return operators.derivative_at(body, "#", head.order, arguments[0])

    def _declared(
        self, node: names.Reference, arguments: tuple[Formula, ...], bound: Bindings
    ) -> Formula:
        """The formula of a declared name, with these arguments put in."""
        meaning, run = node.meanings[0], self._place.run
        wanted = meaning.declaration.variables
        reach = names.reach_of(meaning, run.scope)
        is_shadowed = any(reach.get(name) for name in (*bound, *self._place.variables))
        is_one = len(node.meanings) == 1 and not meaning.rivals and "" not in wanted
        if not is_one or is_shadowed or len(wanted) != len(arguments) or self._depth > MAX_NESTING:
            raise unsupported(f"{node.name} is not one formula that can be analysed")
        run.used[meaning.declaration] = None
        self._depth += 1
        body = self.lower(
            names.formula_of(meaning, frozenset(), run.scope),
            {**bound, **{name: Letter(f"#{name}{self._depth}") for name in wanted}},
        )
        given = {f"#{name}{self._depth}": a for name, a in zip(wanted, arguments, strict=True)}
        self._depth -= 1
        return formulas.substituted(body, given)

    def _term(self, node: nodes.Term, bound: Bindings) -> Formula:
        result = self.lower(node.factors[0], bound)
        for sign, factor in zip(node.operators, node.factors[1:], strict=True):
            if sign == "/" and isinstance(factor, nodes.Adjacent):
                first, *others = self._factors(factor, bound)
                if others and choose(_REACH_OF_SLASH):
                    result = reduce(times, others, over(result, first))
                    continue
            result = (over if sign == "/" else times)(result, self.lower(factor, bound))
        return result

    def _factors(self, node: nodes.Adjacent, bound: Bindings) -> list[Formula]:
        pending, found = list(reversed(node.factors)), []
        while pending:
            factor = pending.pop()
            if pending and core(factor) == names.Unknown("d"):
                raise unknown("d")  # it is more likely a differential than a number
            brackets = core(pending[-1]) if pending else None
            if isinstance(brackets, nodes.Binomial) and _is_function(factor):
                brackets = nodes.Parens((brackets,))  # Its own brackets serve for the argument.
            elif isinstance(brackets, _MAY_BE_ARGUMENTS) and _is_function(factor):
                raise unsupported("put round brackets round the argument of a function")
            if isinstance(brackets, nodes.Parens):
                applied = self._applied(factor, brackets, bound)
                if applied is not None:
                    factor = with_core(pending.pop(), _Lowered(applied))
            match factor:
                case nodes.SetOf((nodes.Sum() as inner,)):
                    factor, self.hedge = inner, "these braces may mean a fractional part"
            found.append(self.lower(factor, bound))
        return found

    def _applied(self, head: Node, brackets: nodes.Parens, bound: Bindings) -> Formula | None:
        """None if the two are a product."""
        if event := tables.event(head, brackets):
            return self._probability(*event, bound)
        if not isinstance(core(head), names.NAMED) or isinstance(core(head), names.Variable):
            return None

        def arguments() -> tuple[Formula, ...]:
            return tuple(self.lower(each, bound) for each in brackets.elements)

        found = None
        match head:
            case names.Reference(_, (meaning, *_)) if meaning.declaration.parameters:
                return self._of_declared(head, arguments(), bound)
            case names.Primed():
                return self._of_declared(head, arguments(), bound)
            case nodes.Power(names.Reference() as function, nodes.Parens((nodes.Number(order),))):
                if order.isdigit():
                    return self._of_declared(names.Primed(function, int(order)), arguments(), bound)
            case names.Subscripted() if derivative := partial_in(head):
                return self._partial(*derivative, arguments(), bound)
            case names.BuiltinName(builtin):
                found = functions.named(builtin.name, arguments())
            case names.Unknown(name) if name in SPECIAL_FUNCTIONS:
                self.guesses.add(name.rstrip("'"))
                found = functions.named(name, arguments())
            case nodes.Power(names.Unknown(r"\Phi"), nodes.Negative(nodes.Number("1"))):
                self.guesses.add(r"\Phi")
                found = functions.normal_quantile(*arguments()) if ungrouped(brackets) else None
            case _ if all(isinstance(each, nodes.Number) for each in brackets.elements):
                found = self._quantile(head, *(n for n in arguments() if isinstance(n, fmpq)))
        if found is None:
            self._require_factor(head, brackets, bound)
        return found

    def _partial(
        self, function: names.Reference, by: list[str], at: tuple[Formula, ...], bound: Bindings
    ) -> Formula:
        own = {name: Letter(f"#{name}") for name in function.meanings[0].declaration.variables}
        if len(own) != len(at):
            raise unsupported(f"{function.name} takes {len(own)} arguments")
        body = self._declared(function, tuple(own.values()), bound)
        for name in by:
            body = operators.derivative_at(body, own[name].name, 1, own[name])
        return formulas.substituted(
            body, {x.name: a for x, a in zip(own.values(), at, strict=True)}
        )

    def _require_factor(self, head: Node, brackets: nodes.Parens, bound: Bindings) -> None:
        """An undeclared letter before brackets is a function, unless it plainly is not."""
        letter = core(head)
        if not isinstance(letter, names.Unknown) or letter.name in (*self.variables, *bound):
            return
        is_derivative = isinstance(head, nodes.Power) and isinstance(head.exponent, nodes.Parens)
        is_raised = (
            letter is not head and not is_derivative
        )  # as in `x^2(x+1)`, but not `y^{(2)}(x)`
        is_factor = isinstance(ungrouped(brackets), nodes.Sum) and letter.name.islower()
        if letter.name in _FUNCTION_LETTERS:
            is_factor &= letter in walk(brackets)
        if not (is_factor or (is_raised and letter.name in ("e", "x", "t"))):
            raise unknown(letter.name)
        is_plainly_a_factor = letter.name in operators.CONSTANT_LETTERS or letter in walk(brackets)
        if not (is_raised or is_plainly_a_factor):
            self.long_shots.add(letter.name)

    def _probability(
        self, variate: tables.Variate, chain: nodes.Chain, at: int, bound: Bindings
    ) -> Formula:
        self.guesses.add(variate.name)
        # A Z that is compared with whole numbers only is as often a count.
        may_count = all(isinstance(n, names.Unknown) or _is_count(n) for n in chain.sides)
        if may_count and not variate.numbers:
            self.long_shots.add(variate.name)
        return tables.probability(variate, chain, at, lambda n: exactly(self.lower(n, bound)))


def _is_function(node: Node) -> bool:
    return isinstance(node, names.Reference) and bool(node.meanings[0].declaration.parameters)


def _is_count(node: Node) -> bool:
    return isinstance(node, nodes.Number) and node.digits.isdigit()
