"""The grammar of expressions, from the loosest construct to the tightest."""

from claimbook.algebra.errors import Undecided, ambiguous, unreadable
from claimbook.algebra.limits import MAX_NESTING
from claimbook.algebra.tree import atoms, calculus, integrals, notations, operators
from claimbook.algebra.tree.cursor import DIGITS, END
from claimbook.algebra.tree.grammar import Grammar
from claimbook.algebra.tree.nodes import (
    DOTS,
    Adjacent,
    Alone,
    And,
    Chain,
    Entry,
    FactorialPower,
    Name,
    Negative,
    Node,
    Not,
    Number,
    Or,
    Parens,
    Postfix,
    Power,
    Quantity,
    Remainder,
    SetOperation,
    number,
)
from claimbook.algebra.tree.units import UNIT
from claimbook.algebra.tree.vocabulary import CLOSERS, LETTERS, RELATIONS
from claimbook.latex.tokens import KEYWORDS

_SET_OPERATORS = frozenset({r"\cup", r"\cap", r"\setminus", r"\triangle"})
_TERM_OPERATORS = {r"\cdot": "*", "*": "*", r"\times": "x", "/": "/", r"\div": "/"}
_MODULO = frozenset({r"\bmod", "mod"})
_POSTFIX = frozenset({"^", "_", "!", r"\%", "%"})
_ENDS_PRODUCT = frozenset(
    {END, "+", "-", ",", ".", ";", ":", "&", r"\\", r"\rvert", r"\rVert", r"\pmod", r"\dots"}
    | {r"\choose", r"\over", r"\quad"}
).union(RELATIONS, CLOSERS, KEYWORDS, _SET_OPERATORS, _TERM_OPERATORS, _MODULO)
_ENDS_EXPRESSION = RELATIONS.union(CLOSERS, (END, ",", "&", r"\\"))
_CONTINUES_SUM = frozenset({"+", "-", "|", r"\rvert"})
_ATOMS = atoms.ATOMS | operators.ATOMS


def _leaf(token: str) -> Node | None:
    """The tree of a single letter, or of an integer in its plainest form."""
    if token in LETTERS:
        return Name(token)
    is_integer = token.isdigit() and token.isascii() and (token[0] != "0" or token == "0")
    return number(token) if is_integer else None


class Parser(Grammar):
    def side(self) -> Node:
        node = self.expression()
        return notations.checked_side(node) if self.token is END else node

    def condition(self) -> Node:
        alternatives = [self._conjunction()]
        while self.accept("or"):
            alternatives.append(self._conjunction())
        return alternatives[0] if len(alternatives) == 1 else Or(tuple(alternatives))

    def _conjunction(self) -> Node:
        parts = [self._negation()]
        while self.accept("and"):
            parts.append(self._negation())
        return parts[0] if len(parts) == 1 else And(tuple(parts))

    def _negation(self) -> Node:
        negations = 0
        while self.accept("not"):
            negations += 1
        node = self.chain()
        # More than two mean the same as one or two, and would only make the tree deep.
        for _ in range(min(negations, 2 - negations % 2)):
            node = Not(node)
        return node

    def chain(self) -> Node:
        first = self.expression()
        if self.token not in RELATIONS:
            return first
        sides, relations = [first], []
        while self.token in RELATIONS:
            relations.append(self.advance())
            sides.append(self.expression())
        modulus = self.argument() if self.accept(r"\pmod") else None
        return Chain(tuple(sides), tuple(relations), modulus)

    def element(self) -> Node:
        if self.token == "not":
            return self.condition()
        node = self.chain()
        if self.token not in ("and", "or"):
            return node
        alternatives = [[node]]
        while self.token in ("and", "or"):
            if self.advance() == "or":
                alternatives.append([])
            alternatives[-1].append(self._negation())
        return Or(tuple(And(tuple(parts)) for parts in alternatives))

    def expression(self) -> Node:
        if leaf := self._leaf_before(_ENDS_EXPRESSION):
            return leaf
        node = self._sum()
        if self.token not in _SET_OPERATORS:
            return node
        operator, parts = self.token, [node]
        while self.accept(operator):
            parts.append(self._sum())
        if self.token in _SET_OPERATORS:
            raise ambiguous("different set operations need brackets between them")
        return SetOperation(operator, tuple(parts))

    def _leaf_before(self, endings: frozenset[str]) -> Node | None:
        """A short cut. Most operands are one letter or integer, which no rule would add to."""
        following = self.texts[self.index + 1]
        if following in endings and self.nesting < MAX_NESTING and (leaf := _leaf(self.token)):
            self.index, self.token = self.index + 1, following
            return leaf
        return None

    def _sum(self) -> Node:
        first = self._remainder()
        if self.token not in _CONTINUES_SUM:
            return first
        terms = [first]
        while True:
            if calculus.at_bar(self):
                terms = calculus.with_bar(self, terms)
            if self.token != "+" and self.token != "-":
                return notations.checked_sum(terms) if len(terms) > 1 else terms[0]
            sign = self.advance()
            term = self._remainder()
            terms.append(term if sign == "+" else Negative(term))

    def _remainder(self) -> Node:
        node = self.signed(self.term) if self.token in ("+", "-") else self.term()
        if self.token in _MODULO:
            self.advance()
            return Remainder(node, Alone(self.product(), r"\bmod"))
        return node

    def term(self) -> Node:
        first = self.product()
        if self.token not in _TERM_OPERATORS and self.token != r"\dots":
            return first
        parts, between = [first], []
        was_wide = False  # the last sign was a ÷ or a spaced /, as in `1 / 2/3`
        while True:
            if self.token in _TERM_OPERATORS:
                is_tight = self.token == "/" and not self.gaps[self.index]
                if was_wide and is_tight:
                    raise ambiguous(r"this may divide by a fraction: add brackets, or use \frac")
                was_wide = self.token in ("/", r"\div") and not is_tight
                between.append(_TERM_OPERATORS[self.advance()])
            elif self.token == r"\dots" or (parts[-1] is DOTS and self.starts_factor()):
                between.append("*")
            else:
                return notations.checked_term(parts, between)
            parts.append(self.signed(self.product))

    def product(self) -> Node:
        """Factors side by side, and their unit."""
        if leaf := self._leaf_before(_ENDS_PRODUCT):
            return leaf
        if self.token == r"\dots":
            self.advance()
            return DOTS
        node = self.factor()
        if self.starts_factor():
            parts = [node]
            while self.starts_factor():
                parts.append(self.factor())
            node = notations.checked_product(parts)
        elif notations.has_word(node):
            node = Adjacent((node,))
        return Quantity(node, self.advance()[1:]) if self.token[0] == UNIT else node

    def starts_factor(self) -> bool:
        token = self.token
        if token in _ENDS_PRODUCT or token == self.bar or token[0] == UNIT or calculus.at_bar(self):
            return False
        return not (self.integrals and integrals.at_differential(self))

    def factor(self) -> Node:
        nesting = self.nesting
        self.descend()
        node = self.atom()
        if self.token in ("'", "^") and self.previous in (")", "]") and calculus.at_prime(self):
            node = calculus.primed(self, node)
        if self.token in _POSTFIX:
            node = self.postfixes(node)
        self.nesting = nesting
        return node

    def atom(self) -> Node:
        token = self.token
        rule = _ATOMS.get(token)
        if rule is not None:
            return rule(self)
        if token[0] in DIGITS or (token[0] == "." and len(token) > 1):
            return atoms.number(self)
        return atoms.name(self)

    def postfixes(self, node: Node) -> Node:
        while self.token in _POSTFIX:
            self.descend()
            spaced = bool(self.gaps[self.index])
            token = self.advance()
            if token == "^":
                node = self._superscript(node)
            elif token == "_":
                node = self._subscript(node)
            elif token == "!":
                if spaced and self.token is END:
                    raise ambiguous(r"TeX shows != as a factorial: write \ne, or close the gap")
                node = Postfix(node, "!!" if self.accept("!") else "!")
                if self.token == "!":
                    raise ambiguous("three exclamation marks have no agreed meaning")
            elif token == "%":
                raise unreadable(r"% starts a comment in TeX: write \%")
            else:
                node = Postfix(node, "percent")
        return node

    def _superscript(self, base: Node) -> Node:
        if isinstance(base, Power):
            raise unreadable("a double superscript needs braces")
        if self.accept_script(r"\top"):
            return Postfix(base, "transpose")
        if self.accept_script(r"\circ"):
            return Postfix(base, "degrees")
        if self.token == "{" and self.peek() in (r"\underline", r"\overline"):
            self.advance()
            is_rising = self.advance() == r"\overline"
            node = FactorialPower(base, self.argument(), is_rising)
            self.expect("}")
            return node
        return Power(base, self.argument())

    def _subscript(self, node: Node) -> Node:
        tag, indices = self.subscript()
        match node:
            case Power(Name(base, "") as name, exponent):
                return Power(type(name)(base, tag, indices), exponent, exponent_first=True)
            case Number(digits) | Parens((Number(digits),)):
                return notations.in_base(digits, tag)
        if not indices:
            raise unreadable("this subscript can't be read")
        return Entry(node, indices, tag)

    def subscript(self) -> tuple[str, tuple[Node, ...]]:
        start, braced = self.index, self.token == "{"
        tag = self.skip_group()
        inner = self.texts[start + 1 : self.index - 1] if braced else [tag]
        if len(inner) == 1 and tag.isascii() and tag.isdigit():
            return tag, (number(tag),)
        if len(inner) == 1 and inner[0] in LETTERS:
            return tag, (Name(tag),)
        try:
            return tag, self.inner(inner).whole(Parser.elements)
        except Undecided:
            return tag, ()

    def argument(self, more_digits: bool = False) -> Node:
        if self.token == "{":
            holds_one_token = self.texts[self.index + 2] == "}" and self.nesting + 1 < MAX_NESTING
            if holds_one_token and (leaf := _leaf(self.peek())):
                self.seek(self.index + 3)
                return leaf
            return atoms.group(self)
        if self.token in atoms.TAKES_ARGUMENTS:
            self.descend()
            node = self.atom()
            self.nesting -= 1
            return node
        character = self.take_character(more_digits)
        return _leaf(character) or self.inner([character]).whole(Parser.atom)
