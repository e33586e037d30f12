"""From a resolved tree to a real function, with a note of what had to be assumed on the way."""

from collections.abc import Callable, Mapping
from functools import partial, reduce
from itertools import pairwise

from flint import fmpq

from claimbook.algebra.analysis import formulas
from claimbook.algebra.analysis.formulas import (
    EULER,
    HALF,
    INFINITY,
    PI,
    TWO,
    Bound,
    Formula,
    Letter,
    add,
    call,
    negate,
    over,
    power,
    subtract,
    times,
)
from claimbook.algebra.errors import unknown, unsupported
from claimbook.algebra.evaluation.products import REACH_OF_SLASH
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.limits import MAX_NESTING, spend
from claimbook.algebra.names import resolving as names
from claimbook.algebra.readings import Question, choose, doubt
from claimbook.algebra.tree import nodes
from claimbook.algebra.tree.nodes import Node, walk
from claimbook.algebra.tree.shapes import core, factors, ungrouped, unsigned, with_core
from claimbook.algebra.values.kinds import ONE, ZERO, Infinity

Bindings = Mapping[str, Formula]
_sin, _cos = partial(call, "sin"), partial(call, "cos")


def _hyperbolic(u: Formula, sign: int) -> Formula:
    return times(HALF, add(call("exp", u), times(fmpq(sign), call("exp", negate(u)))))


def _factorial(u: Formula) -> Formula:
    return call("gamma", add(u, ONE))


_FUNCTIONS: dict[str, Callable[[Formula], Formula]] = {
    **{f: partial(call, f) for f in ("exp", "ln", "sin", "cos", "arcsin", "arctan", "erf")},
    "abs": partial(call, "abs"),
    "sqrt": lambda u: power(u, HALF),
    "tan": lambda u: over(_sin(u), _cos(u)),
    "cot": lambda u: over(_cos(u), _sin(u)),
    "sec": lambda u: over(ONE, _cos(u)),
    "csc": lambda u: over(ONE, _sin(u)),
    "arccos": lambda u: subtract(times(HALF, PI), call("arcsin", u)),
    "sinh": lambda u: _hyperbolic(u, -1),
    "cosh": lambda u: _hyperbolic(u, 1),
    "tanh": lambda u: over(_hyperbolic(u, -1), _hyperbolic(u, 1)),
    r"\Gamma": partial(call, "gamma"),
    r"\zeta": partial(call, "zeta"),
    r"\Phi": lambda u: times(HALF, add(ONE, call("erf", over(u, power(TWO, HALF))))),
}
_LOG_BASES = (EULER, fmpq(10), TWO)
_LOG = Question(r"the base of \log matters here: write \ln or \log_{10}", 3, usual=3)
_REACH = "put brackets round what this applies to"
_REACH_OF_DERIVATIVE = Question(_REACH, usual=2)
_FUNCTION_LETTERS = frozenset([*"fghpquvwy", r"\phi", r"\varphi", r"\psi"])
_GROUPS = (nodes.Parens, nodes.Bracketed)


class _Lowered(Node, frozen=True):
    formula: Formula


class Lowering:
    def __init__(self, place: Place, variables: set[str]) -> None:
        self._place, self._depth = place, 0
        self._variables = variables
        """Letters that the notation shows to be numbers, as `dx` does."""
        self.guesses: set[str] = set()
        """Names that are not declared, and were given their usual meaning."""

    def lower(self, node: Node, bound: Bindings) -> Formula:
        spend(1)
        lower = partial(self.lower, bound=bound)
        match node:
            case nodes.Number(_, value) | nodes.Constant(fmpq() as value) | _Lowered(value):
                return value
            case nodes.Constant(Infinity(1)):
                return INFINITY
            case names.Variable() | names.Unknown() | names.ConstantName():
                return self._letter(node, bound)
            case names.Reference():
                return self._declared(node, (), bound)
            case nodes.Either(question, readings):
                return lower(readings[self._place.choose(question)])
            case nodes.Parens((inner,)) | nodes.Bracketed(inner):
                return lower(inner)
            case nodes.Alone(inner):
                doubt(_REACH)
                return lower(inner)
            case nodes.Negative(inner):
                return negate(lower(inner))
            case nodes.Sum(terms):
                _doubt_loose_terms(terms)
                return reduce(add, map(lower, terms))
            case nodes.Term():
                return self._term(node, bound)
            case nodes.Adjacent():
                return reduce(times, self._factors(node, bound))
            case nodes.Fraction(top, bottom):
                return over(lower(top), lower(bottom))
            case nodes.Power(base, exponent) | names.MaybeTransposed(base, exponent):
                return power(lower(base), lower(exponent))
            case nodes.Root(radicand, index):
                return _root(lower(radicand), lower(index))
            case nodes.Postfix(base, "!"):
                return _factorial(lower(base))
            case nodes.Binomial(top, (bottom,)):
                n, k = lower(top), lower(bottom)
                return over(_factorial(n), times(_factorial(k), _factorial(subtract(n, k))))
            case nodes.Fenced("bars", (inner,)):
                return call("abs", lower(inner))
            case nodes.Call(function, (argument,)) if function in _FUNCTIONS:
                return _FUNCTIONS[function](self._argument(argument, bound))
            case nodes.Logarithm(argument, written):
                if written is None:
                    self.guesses.add(r"\log")
                radix = lower(written) if written else _LOG_BASES[choose(_LOG)]
                natural = call("ln", self._argument(argument, bound))
                return natural if radix == EULER else over(natural, call("ln", radix))
            case nodes.Binder():
                return self._binder(node, bound)
        raise unsupported("this is not a real function that can be analysed")

    def _letter(
        self, node: names.Variable | names.Unknown | names.ConstantName, bound: Bindings
    ) -> Formula:
        name = node.name
        if name in bound:
            return bound[name]
        if isinstance(value := self._place.variables.get(name), fmpq):
            return value
        if name in self._variables and isinstance(node, names.Unknown):
            return Letter(name)
        if name == "e" and not isinstance(node, names.Variable):
            self.guesses.update([name] if isinstance(node, names.Unknown) else [])
            return EULER
        if node == names.ConstantName(r"\pi"):
            return PI
        is_plain = name.lstrip("\\").partition("_")[0].isalpha() and name not in _FUNCTIONS
        is_word = name.isalpha() and len(name) > 1
        if not isinstance(node, names.Unknown) or not is_plain or is_word or name in "di":
            raise unknown(name)
        return Letter(name)

    def _declared(
        self, node: names.Reference, arguments: tuple[Formula, ...], bound: Bindings
    ) -> Formula:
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

    def _argument(self, node: Node, bound: Bindings) -> Formula:
        r"""In `\cos x\,e^x`, the argument may well stop after the first x."""
        if isinstance(node, nodes.Adjacent):
            parts = self._factors(node, bound)
            if any(map(formulas.letters, parts[:-1])):
                doubt(_REACH)
            return reduce(times, parts)
        return self.lower(node, bound)

    def _term(self, node: nodes.Term, bound: Bindings) -> Formula:
        result = self.lower(node.factors[0], bound)
        for sign, factor in zip(node.operators, node.factors[1:], strict=True):
            if sign == "/" and isinstance(factor, nodes.Adjacent):
                first, *others = self._factors(factor, bound)
                if others and choose(REACH_OF_SLASH):
                    result = reduce(times, others, over(result, first))
                    continue
            result = (over if sign == "/" else times)(result, self.lower(factor, bound))
        return result

    def _factors(self, node: nodes.Adjacent, bound: Bindings) -> list[Formula]:
        pending, found = list(reversed(node.factors)), []
        while pending:
            factor = pending.pop()
            brackets = core(pending[-1]) if pending else None
            if isinstance(brackets, nodes.Parens):
                applied = self._applied(factor, brackets, bound)
                if applied is not None:
                    factor = with_core(pending.pop(), _Lowered(applied))
            found.append(self.lower(factor, bound))
        return found

    def _applied(self, head: Node, brackets: nodes.Parens, bound: Bindings) -> Formula | None:
        """None if the two are a product."""
        arguments = tuple(self.lower(each, bound) for each in brackets.elements)
        match head:
            case names.Reference(_, (meaning, *_)) if meaning.declaration.parameters:
                return self._declared(head, arguments, bound)
            case names.Primed(function, order) if len(arguments) == 1:
                body = self._declared(function, (Letter("#"),), bound)
                return _derivative_at(body, "#", order, arguments[0])
            case names.BuiltinName(builtin) if builtin.name in _FUNCTIONS and len(arguments) == 1:
                return _FUNCTIONS[builtin.name](arguments[0])
            case names.Unknown(name) if name in _FUNCTIONS and len(arguments) == 1:
                self.guesses.add(name)
                return _FUNCTIONS[name](arguments[0])
            case nodes.Power(names.Unknown(r"\Phi"), nodes.Negative(nodes.Number("1"))):
                if len(arguments) == 1:
                    self.guesses.add(r"\Phi")
                    centred = subtract(times(TWO, arguments[0]), ONE)
                    return times(power(TWO, HALF), call("erfinv", centred))
        letter = core(head)
        if isinstance(letter, names.Unknown) and letter.name not in (*self._variables, *bound):
            is_factor = isinstance(ungrouped(brackets), nodes.Sum) and letter.name.islower()
            is_power_of_e = letter.name == "e" and letter is not head
            if not is_power_of_e and (not is_factor or letter.name in _FUNCTION_LETTERS):
                raise unknown(letter.name)
        return None

    def _binder(self, node: nodes.Binder, bound: Bindings) -> Formula:
        def inside(variable: str, body: Node = node.body) -> Formula:
            found = self.lower(body, {**bound, variable: Letter(variable)})
            free = formulas.letters(found)
            if variable not in free and (hidden := free - self._variables - bound.keys()):
                raise unknown(*sorted(hidden))  # the y of `\int y\,dx` is a function
            return found

        def ends(*written: Node) -> tuple[Formula, ...]:
            return tuple(self.lower(end, bound) for end in written)

        match node:
            case nodes.Derivative(body, variable, order, point):
                first, *rest = factors(body)
                if not rest or not isinstance(body, nodes.Adjacent | nodes.Term):
                    return _derivative_at(inside(variable), variable, order, *ends(point))
                if isinstance(first, _GROUPS) and "/" not in getattr(body, "operators", ()):
                    if choose(_REACH_OF_DERIVATIVE):
                        slope = _derivative_at(
                            inside(variable, first), variable, order, *ends(point)
                        )
                        outside = {**bound, variable: self.lower(point, bound)}
                        return times(slope, self.lower(nodes.Adjacent(tuple(rest)), outside))
                elif isinstance(body, nodes.Term) or any(map(_has_derivative, rest)):
                    doubt(_REACH)
                return _derivative_at(inside(variable), variable, order, *ends(point))
            case nodes.Integral(_, variable, low, high):
                return Bound("integral", inside(variable), variable, ends(low, high))
            case nodes.Antiderivative(_, variable, point):
                return Bound("antiderivative", inside(variable), variable, ends(point))
            case nodes.Limit(_, variable, point, side):
                (target,) = ends(point)
                counts = variable in "nkmjN" and target == INFINITY
                return Bound(
                    "sequence" if counts else "limit",
                    inside(variable),
                    variable,
                    (target, fmpq(side)),
                )
            case nodes.Evaluated(_, variable, written):
                values = [_at(inside(variable), variable, end) for end in ends(*written)]
                return subtract(values[1], values[0]) if len(values) == 2 else values[0]
            case nodes.BigOperator(_, nodes.Clause((step,)), "sum" | "prod" as operator):
                if isinstance(step, nodes.FromTo | nodes.Onwards):
                    (last,) = ends(step.last) if isinstance(step, nodes.FromTo) else (INFINITY,)
                    (variable,) = step.variables
                    if variable == "p":
                        doubt("p may run over primes only: use another letter")
                    span = (*ends(step.first), last)
                    kind: formulas.Operator = "sum" if operator == "sum" else "prod"
                    return Bound(kind, inside(variable), variable, span)
        raise unsupported("this range can't be analysed")


def _at(body: Formula, variable: str, point: Formula) -> Formula:
    if formulas.infinite_sign(point):
        return Bound("limit", body, variable, (point, ZERO))
    return formulas.substituted(body, {variable: point})


def _derivative_at(body: Formula, variable: str, order: int, point: Formula) -> Formula:
    for _ in range(order):
        is_integral = isinstance(body, Bound) and body.operator == "antiderivative"
        slope = formulas.derivative(body, variable)
        body = slope if is_integral else call("where", slope, body)
    return formulas.substituted(body, {variable: point})


def _root(radicand: Formula, index: Formula) -> Formula:
    if isinstance(index, fmpq) and index.q == 1 and index.p % 2:
        return times(call("sign", radicand), power(call("abs", radicand), over(ONE, index)))
    return power(radicand, over(ONE, index))


def _has_derivative(node: Node) -> bool:
    return any(isinstance(part, nodes.Derivative) for part in walk(node))


def _doubt_loose_terms(terms: tuple[Node, ...]) -> None:
    r"""`\frac{d}{dx}x^2+3x` is often written for the derivative of the whole sum."""
    for term, following in pairwise(terms):
        last = factors(unsigned(term))[-1]
        is_open = isinstance(last, nodes.Derivative) and not isinstance(last.body, _GROUPS)
        if is_open and not _has_derivative(following):
            doubt(_REACH)
