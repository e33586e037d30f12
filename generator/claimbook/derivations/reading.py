"""A side's tree as an expression, with the usual guess at what each letter is."""

import re
from collections.abc import Collection, Sequence

from claimbook.algebra.tree import nodes
from claimbook.algebra.tree.nodes import Node
from claimbook.algebra.tree.shapes import core, unsigned, with_core
from claimbook.algebra.tree.units import scale_of
from claimbook.algebra.tree.vocabulary import is_letter
from claimbook.derivations.dots import with_omitted_terms
from claimbook.derivations.expressions import (
    DEGREE,
    EULER,
    LOG_BASE,
    PERCENT,
    PI,
    ROUGH,
    Applied,
    Expression,
    Letter,
    Operation,
    Repeated,
    numeral,
    with_letters,
)

_ANGLES = ("sin", "cos", "tan", "cot", "sec", "csc")
_REPEATED = {"sum": "+", "prod": "*"}
_LONGEST_NUMERAL = 15
"""A float tells no longer ones apart."""
_APPLIED = re.compile(
    r"(?<![a-zA-Z\\])(?:[a-wA-D](?=\s*(?:\\left)?\(\s*(?:[a-z]\s*(?:\\right)?\)|\w+,))"
    r"|(?<![\d)}])[a-zA-D](?=\(-?\d+\)\s*=))"
)
"""A letter that is written as a function: `p(x)`, `B(2,3)` or `u(0)=`."""
_NOT_A_PRODUCT = re.compile(r"d[a-z]|[a-z]{5,}")
"""A differential, or a word."""
_NOT_NUMBERS = frozenset({"O", "o", r"\Theta", r"\Omega", r"\Delta", r"\infty"})


class NotArithmetic(Exception):
    """A side has something other than numbers and letters that stand for numbers."""


def function_letters(text: str) -> frozenset[str]:
    """The letters that are functions. A text that writes `p(x)` means no product by `p(x+1)`."""
    return frozenset(_APPLIED.findall(text)).union("fgh")


class Reader:
    def __init__(self, functions: Collection[str], *, has_ranges: bool = False) -> None:
        """In a formula with sums or dots, `a_k` is a function of k."""
        self._functions, self.has_ranges = functions, has_ranges
        self._angles = 0
        """How many trigonometric functions are around the node. In one, degrees are a factor."""

    @staticmethod
    def lone(token: str) -> Expression | None:
        """Half of all sides are one letter or digit, and need no parser."""
        if len(token) == 1 and token.isdigit() and token.isascii():
            return numeral(token)
        return Letter(token) if is_letter(token) and token not in _NOT_NUMBERS else None

    def read(self, node: Node) -> Expression:
        match node:
            case nodes.Number(digits) if len(digits) <= _LONGEST_NUMERAL:
                return numeral(digits)
            case nodes.Word():
                return self._product([node])
            case nodes.Name(base, _, indices) if indices and self.has_ranges:
                return Applied(f"{base}_", tuple(map(self.read, indices)))
            case nodes.Name(base) if base not in _NOT_NUMBERS:
                return Letter(node.full)
            case nodes.Negative(operand):
                return Operation("-", (self.read(operand),))
            case nodes.Sum(terms):
                return self._operation("+", terms)
            case nodes.Adjacent(factors):
                return self._product(factors)
            case nodes.Term(factors, operators):
                return self._term(factors, operators)
            case nodes.Fraction(top, bottom):
                return self._operation("/", (top, bottom))
            case nodes.Power(nodes.Name("e", ""), exponent) if not isinstance(
                exponent, nodes.Number
            ):
                return Operation("^", (Letter(EULER), self.read(exponent)))
            case nodes.Power(base, exponent) if exponent != nodes.Name("T"):
                return self._operation("^", (base, exponent))
            case nodes.Parens((inner,)) | nodes.Bracketed(inner):
                return self.read(inner)
            case nodes.Quantity(inner, unit) if not scale_of(unit):
                return self.read(inner)
            case nodes.Alone(inner) | nodes.Either(readings=(inner, *_)):
                return self.read(inner)
        return self._function(node)

    def _function(self, node: Node) -> Expression:
        match node:
            case nodes.Root(radicand, index):
                return Operation("root", (self.read(radicand), self.read(index)))
            case nodes.Binomial(top, (bottom,)):
                return self._operation("binomial", (top, bottom))
            # A few short sums say nothing of where the inside of bars changes its sign.
            case nodes.Fenced("bars", (inner,)) if not self.has_ranges:
                return self._operation("abs", (inner,))
            case nodes.Postfix(base, "!"):
                return self._operation("!", (base,))
            case nodes.Postfix(base, "percent"):
                return Operation("*", (self.read(base), Letter(PERCENT)))
            case nodes.Postfix(base, "degrees") if self._angles:
                return Operation("*", (self.read(base), Letter(DEGREE)))
            case nodes.Postfix(base, "degrees"):
                return self.read(base)
            case nodes.Logarithm(argument, base):
                return Operation(
                    "log", (self.read(argument), self.read(base) if base else Letter(LOG_BASE))
                )
            case nodes.Call(name, (argument,)) if name in ROUGH:
                self._angles += name in _ANGLES
                found = self._operation(name, (argument,))
                self._angles -= name in _ANGLES
                return found
            case nodes.BigOperator(body, nodes.Clause((nodes.FromTo((k,), low, high),)), kind):
                if kind in _REPEATED:
                    term = with_letters(self.read(body), {k: Letter(f"@#{k}")})
                    ends = self.read(low), self.read(high)
                    return Repeated(f"{_REPEATED[kind]} @#{k}", (term, *ends))
            case nodes.Dotted("+" | "*" as operator, terms):
                return self._dotted(operator, terms)
        raise NotArithmetic

    def _dotted(self, operator: str, terms: Sequence[Node]) -> Expression:
        if operator == "*":
            terms = [factor for term in terms for factor in _bracketed_factors(term)]
        at, *more = [at for at, term in enumerate(terms) if unsigned(term) is nodes.DOTS]
        if more or at in (0, len(terms) - 1):
            raise NotArithmetic
        leading, trailing = ([*map(self.read, each)] for each in (terms[:at], terms[at + 1 :]))
        if found := with_omitted_terms(operator, leading, trailing):
            return found
        raise NotArithmetic

    def _operation(self, name: str, operands: Sequence[Node]) -> Expression:
        return Operation(name, tuple(map(self.read, operands)))

    def _term(self, factors: Sequence[Node], operators: Sequence[str]) -> Expression:
        found = self.read(factors[0])
        for sign, factor in zip(operators, factors[1:], strict=True):
            found = Operation("/" if sign == "/" else "*", (found, self.read(factor)))
        return found

    def _product(self, factors: Sequence[Node]) -> Expression:
        pending = [each for factor in factors for each in _letter_by_letter(factor)]
        found: list[Expression] = []
        while pending:
            factor = pending.pop(0)
            brackets = core(pending[0]) if pending else None
            if isinstance(brackets, nodes.Parens) and self._is_function(core(factor), brackets):
                found.append(self._applied(factor, brackets, pending.pop(0)))
            else:
                found.append(self.read(factor))
        return found[0] if len(found) == 1 else Operation("*", tuple(found))

    def _is_function(self, head: Node, brackets: nodes.Parens) -> bool:
        """`a(x+1)` is a product, while `f(x+1)`, `F(x+1)` and `a(x,y)` are not."""
        if not isinstance(head, nodes.Name):
            return False
        is_plain = len(head.full) == 1 and (head.base.islower() or head.base in "ABCD")
        is_factor = head.base == PI or (is_plain and head.base not in self._functions)
        return not is_factor or len(brackets.elements) > 1

    def _applied(self, head: Node, brackets: nodes.Parens, suffixed: Node) -> Expression:
        name = core(head)
        assert isinstance(name, nodes.Name)
        if name.base in _NOT_NUMBERS:
            raise NotArithmetic
        # An inverse, a power and an iterate of f are all functions of their own.
        own = name.full if head is name else repr(head)
        found = Applied(own, tuple(map(self.read, brackets.elements)))
        match suffixed:
            case nodes.Parens():
                return found
            case nodes.Power(nodes.Parens(), exponent):
                return Operation("^", (found, self.read(exponent)))
        raise NotArithmetic


def _bracketed_factors(term: Node) -> Sequence[Node]:
    r"""`n(n-1)\cdots1` starts with two factors, and `2n\cdot3n\cdots` with `2n`."""
    is_several = isinstance(term, nodes.Adjacent) and isinstance(
        core(term.factors[-1]), nodes.Parens
    )
    return nodes.children(term) if is_several else (term,)


def _letter_by_letter(factor: Node) -> list[Node]:
    """In `xy^2` only y is squared. Capitals such as `AB` are one length."""
    word = core(factor)
    if not isinstance(word, nodes.Word):
        return [factor]
    if _NOT_A_PRODUCT.fullmatch(word.base):
        raise NotArithmetic
    letters = [word.base] if word.base.isupper() else list(word.base.rstrip("'^*"))
    marks = word.base.removeprefix("".join(letters))
    last = nodes.Name(letters[-1] + marks, word.subscript, word.indices)
    return [*map(nodes.Name, letters[:-1]), with_core(factor, last)]
