"""The grammar of expressions, from the loosest construct to the tightest."""

from collections.abc import Callable

from claimbook.algebra.errors import Undecided, ambiguous, unreadable
from claimbook.algebra.syntax import atoms, notations, operators
from claimbook.algebra.syntax.cursor import DIGITS, END, Cursor
from claimbook.algebra.syntax.tree import DOTS, NAMES, Node, number_node
from claimbook.algebra.syntax.vocabulary import CLOSERS, RELATIONS
from claimbook.latex.tokens import KEYWORDS

_SET_OPERATORS = frozenset({r"\cup", r"\cap", r"\setminus", r"\triangle"})
_TERM_OPERATORS = {r"\cdot": "*", "*": "*", r"\times": "x", "/": "/", r"\div": "/"}
_MODULO = frozenset({r"\bmod", "mod"})
_POSTFIX = frozenset({"^", "_", "!", r"\%", "%"})
_ENDS_PRODUCT = frozenset(
    {END, "+", "-", ",", ";", ":", "&", r"\\", r"\rvert", r"\rVert", r"\pmod", r"\dots"}
    | {r"\choose", r"\over", r"\quad"}
).union(RELATIONS, CLOSERS, KEYWORDS, _SET_OPERATORS, _TERM_OPERATORS, _MODULO)
_ATOMS = atoms.ATOMS | operators.ATOMS


class Parser(Cursor):
    bar = ""
    """The bar that is open, so that the next one closes it."""
    integrals = 0
    """How many integrals wait for their `dx`."""

    def whole(self, rule: Callable[["Parser"], Node]) -> Node:
        node = rule(self)
        if self.token is not END:
            raise self.unexpected()
        return node

    def side(self) -> Node:
        node = self.expression()
        return notations.checked_side(node) if self.token is END else node

    def condition(self) -> Node:
        return self._joined("or", lambda: self._joined("and", self._negation))

    def _joined(self, word: str, part: Callable[[], Node]) -> Node:
        parts = [part()]
        while self.accept(word):
            parts.append(part())
        return parts[0] if len(parts) == 1 else Node(word, tuple(parts))

    def _negation(self) -> Node:
        negations = 0
        while self.accept("not"):
            negations += 1
        node = self.chain()
        for _ in range(min(negations, 2 - negations % 2)):
            node = Node("not", (node,))
        return node

    def chain(self) -> Node:
        first = self.expression()
        if self.token not in RELATIONS:
            return first
        sides, relations = [first], []
        while self.token in RELATIONS:
            relations.append(self.advance())
            sides.append(self.expression())
        if self.accept(r"\pmod"):
            return Node("congruence", (*sides, self.argument()), words=tuple(relations))
        return Node("chain", tuple(sides), words=tuple(relations))

    def element(self) -> Node:
        """What stands between commas: an expression, or a condition if it turns out to be one."""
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
        return Node("or", tuple(Node("and", tuple(parts)) for parts in alternatives))

    def elements(self) -> tuple[Node, ...]:
        found = [self.element()]
        while self.accept(","):
            found.append(self.element())
        return tuple(found)

    def expression(self) -> Node:
        node = self._sum()
        if self.token not in _SET_OPERATORS:
            return node
        operator, parts = self.token, [node]
        while self.accept(operator):
            parts.append(self._sum())
        if self.token in _SET_OPERATORS:
            raise ambiguous("different set operations need brackets between them")
        return Node("sets", tuple(parts), operator)

    def _sum(self) -> Node:
        first = self._remainder()
        if self.token != "+" and self.token != "-":
            return first
        terms = [first]
        while self.token == "+" or self.token == "-":
            sign = self.advance()
            term = self._remainder()
            terms.append(term if sign == "+" else Node("negative", (term,)))
        return notations.checked_sum(terms)

    def _remainder(self) -> Node:
        node = self.signed(self.term)
        if self.token in _MODULO:
            self.advance()
            return Node("remainder", (node, Node("alone", (self.product(),), r"\bmod")))
        return node

    def signed(self, rule: Callable[[], Node]) -> Node:
        if self.token == "-":
            self.advance()
            return Node("negative", (rule(),))
        if self.token == "+":
            self.advance()
        return rule()

    def term(self) -> Node:
        first = self.product()
        if self.token not in _TERM_OPERATORS and self.token != r"\dots":
            return first
        factors, between = [first], []
        was_wide = False
        while True:
            if self.token in _TERM_OPERATORS:
                is_tight = self.token == "/" and not self.gaps[self.index]
                if was_wide and is_tight:
                    raise ambiguous(r"this may divide by a fraction: add brackets, or use \frac")
                was_wide = self.token in ("/", r"\div") and not is_tight
                between.append(_TERM_OPERATORS[self.advance()])
            elif self.token == r"\dots" or (factors[-1] is DOTS and self.starts_factor()):
                between.append("*")
            else:
                return notations.checked_term(factors, between)
            factors.append(self.signed(self.product))

    def product(self) -> Node:
        """Factors side by side. Which of them are applied to which depends on their types."""
        if self.token == r"\dots":
            self.advance()
            return DOTS
        first = self.factor()
        if not self.starts_factor():
            return Node("product", (first,)) if notations.has_word(first) else first
        factors = [first]
        while self.starts_factor():
            factors.append(self.factor())
        return notations.checked_product(factors)

    def starts_factor(self) -> bool:
        token = self.token
        if token in _ENDS_PRODUCT or token == self.bar:
            return False
        return not (self.integrals and operators.at_differential(self))

    def factor(self) -> Node:
        nesting = self.nesting
        self.descend()
        node = self.atom()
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
                node = Node("postfix", (node,), "double" if self.accept("!") else "factorial")
                if self.token == "!":
                    raise ambiguous("three exclamation marks have no agreed meaning")
            elif token == "%":
                raise unreadable(r"% starts a comment in TeX: write \%")
            else:
                node = Node("postfix", (node,), "percent")
        return node

    def _superscript(self, base: Node) -> Node:
        if base.kind == "power":
            raise unreadable("a double superscript needs braces")
        for symbol, operator in ((r"\top", "transpose"), (r"\circ", "degrees")):
            if self.accept_script(symbol):
                return Node("postfix", (base,), operator)
        if self.token == "{" and self.peek() in (r"\underline", r"\overline"):
            self.advance()
            operator = "falling" if self.advance() == r"\underline" else "rising"
            node = Node("postfix", (base, self.argument()), operator)
            self.expect("}")
            return node
        return Node("power", (base, self.argument()))

    def accept_script(self, symbol: str) -> bool:
        if self.token == "{" and self.texts[self.index + 1 : self.index + 3] == [symbol, "}"]:
            self.seek(self.index + 3)
            return True
        return self.accept(symbol)

    def _subscript(self, node: Node) -> Node:
        tag, indices = self.subscript()
        if node.kind == "power" and node.args[0].kind in NAMES and not node.args[0].tag:
            base, exponent = node.args
            return Node("power", (Node(base.kind, indices, base.text, tag), exponent), "first")
        if node.kind == "number" or not indices:
            raise unreadable("this subscript can't be read")
        return Node("entry", (node, *indices), tag=tag)

    def subscript(self) -> tuple[str, tuple[Node, ...]]:
        """As written, and as expressions if it can be read so: `x_{n+1}` can, `x_*` can't."""
        start, braced = self.index, self.token == "{"
        tag = self.skip_group()
        inner = self.texts[start + 1 : self.index - 1] if braced else [tag]
        if len(inner) == 1 and tag.isascii() and tag.isdigit():
            return tag, (number_node(tag),)
        try:
            return tag, self.inner(inner).whole(lambda p: Node("row", p.elements())).args
        except Undecided:
            return tag, ()

    def inner(self, texts: list[str]) -> "Parser":
        parser = Parser(texts, [""] * len(texts))
        parser.nesting = self.nesting
        return parser

    def argument(self, more_digits: bool = False) -> Node:
        """One TeX argument: a group in braces, or a single character or command."""
        if self.token == "{":
            return atoms.group(self)
        if self.token in atoms.TAKES_ARGUMENTS:
            self.descend()
            node = self.atom()
            self.nesting -= 1
            return node
        return self.inner([self.take_character(more_digits)]).whole(Parser.atom)

    def enclosed(self, bar: str = "") -> tuple[Node, ...]:
        """The elements inside a bracket, where outer bars and integrals don't reach."""
        outer = self.bar, self.integrals
        self.bar, self.integrals = bar, 0
        found = self.elements()
        self.bar, self.integrals = outer
        return found
