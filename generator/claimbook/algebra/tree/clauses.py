r"""What variables run over: under `\sum`, after `for`, and in a comprehension."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from claimbook.algebra.errors import ambiguous, unreadable
from claimbook.algebra.tree.cursor import END
from claimbook.algebra.tree.grammar import Grammar
from claimbook.algebra.tree.nodes import (
    DOTS,
    Adjacent,
    And,
    Below,
    Between,
    Call,
    Chain,
    Clause,
    Comprehension,
    Constant,
    Divisors,
    FromTo,
    Name,
    Node,
    NumberSetName,
    Onwards,
    Or,
    OverSet,
    OverStates,
    Parens,
    Range,
    SetOf,
    Sum,
    Word,
)
from claimbook.algebra.tree.notations import listed
from claimbook.algebra.tree.shapes import as_relation, free_names, is_plain_name, mentions
from claimbook.algebra.tree.vocabulary import CLOSERS, OPENERS, STATE_LETTERS
from claimbook.algebra.values.kinds import ONE, ZERO

_SUCH_THAT = (":", r"\mid", '"such that', '"s.t.')
_CASE_WORDS = ("if", '"for', "@for", '"when', "@when")
_OTHERWISE = ("otherwise", "@else", '"else', '"otherwise.', '"otherwise,', "else")
_COUNTERS = frozenset({*"ijklmndN", r"\ell"})
_ASCENDING = frozenset({"<", r"\le"})


def clause(parts: tuple[Node, ...], last: Node | None = None, is_sum: bool = False) -> Clause:
    """Sort a list into ranges and conditions. `last` is the upper limit of a sum."""
    steps: list[Node] = []
    variables: list[str] = []
    waiting: list[str] = []
    for part in parts:
        if names := _names((part,)):
            waiting += names
            continue
        found = _ranges(part, variables + waiting, last) or [part]
        first = found[0]
        if isinstance(first, OverSet | FromTo) and len(first.variables) == 1:
            found[:0] = [replace(first, variables=(name,)) for name in waiting]
        else:
            found[:0] = [OverStates((name,)) for name in waiting]
        if not is_sum:
            _require_counters(found)
        waiting = []
        steps += found
        variables += [name for step in found if isinstance(step, Range) for name in step.variables]
    steps += [OverStates((name,)) for name in waiting]
    variables += waiting
    if not variables or len(set(variables)) < len(variables):
        raise unreadable("each variable needs one range, as in n \\in \\{1,\\dots,9\\}")
    if last is not None and not any(isinstance(step, FromTo) for step in steps):
        raise unreadable("an upper limit needs a start below it, as in k=1")
    return _narrowed(steps, tuple(variables))


def _names(nodes: Sequence[Node]) -> tuple[str, ...]:
    """Their names, or none at all if one of them is not a plain name."""
    found = [node.full for node in nodes if isinstance(node, Name) and is_plain_name(node)]
    return tuple(found) if len(found) == len(nodes) else ()


def _require_counters(steps: list[Node]) -> None:
    r"""Under a sum, an inequality ranges over integers. In `\max_{0\le x\le1}` it does not."""
    for step in steps:
        if isinstance(step, Below | Between) and (name := step.variables[0]) not in _COUNTERS:
            raise ambiguous(rf"{name} may be an integer or a real number: write {name} \in ...")


def _narrowed(steps: Sequence[Node], variables: tuple[str, ...]) -> Clause:
    """The integers make a finite range if the conditions bound them on both sides."""
    narrowed: list[Node] = []
    for step in steps:
        match step:
            case OverSet((name,), NumberSetName("N" | "Z") as whole):
                low, high = _bounds(name, steps, variables)
                low = low or (Constant(ZERO) if whole.letter == "N" or whole.restriction else None)
                if low and high:
                    narrowed.append(Between((name,), low, high, is_stated=True))
                    step = Chain((Name(name), whole), (r"\in",))
        narrowed.append(step)
    return Clause(tuple(narrowed), variables)


def _bounds(
    name: str, steps: Sequence[Node], variables: tuple[str, ...]
) -> tuple[Node | None, Node | None]:
    low = high = None
    variable = Name(name)
    for chain in (step for step in steps if isinstance(step, Chain)):
        for relation, pair in zip(chain.relations, pairwise(chain.sides), strict=True):
            smaller, larger = pair[::-1] if relation in (">", r"\ge") else pair
            other = larger if smaller == variable else smaller
            is_order = relation in (">", r"\ge", *_ASCENDING) and variable in pair
            if is_order and not any(mentions(other, each) for each in variables):
                low, high = (low, other) if other is larger else (other, high)
    return low, high


def _ranges(part: Node, known: list[str], last: Node | None) -> list[Node]:
    """The ranges that a condition sets up for variables that have none yet."""
    if not isinstance(part, Chain) or part.modulus:
        return []
    if len(part.sides) > 2:
        return _between(part, known)
    (first, second), relation = part.sides, part.relations[0]
    names = _names(first.elements if isinstance(first, Parens) and relation == r"\in" else (first,))
    if not names or not set(known).isdisjoint(names):
        return []
    if relation == r"\in":
        return [OverSet(names, second)]
    if relation == "=" and last is not None:
        return [FromTo(names, second, last)]
    if relation in (r"\ge", ">"):
        return [Onwards(names, second if relation == r"\ge" else Sum((second, Constant(ONE))))]
    if relation in (r"\mid", *_ASCENDING):
        if names == ("p",):
            raise ambiguous("p may run over primes only: name its range, or use another letter")
        is_order = relation in _ASCENDING
        return [Below(names, second, relation == "<") if is_order else Divisors(names, second)]
    return [OverStates(names), part] if relation in (r"\ne", r"\notin") else []


def _between(chain: Node, known: list[str]) -> list[Node]:
    r"""`1\le i<j\le n`: integers between the two ends, then the chain as a condition."""
    if not isinstance(chain, Chain) or not _ASCENDING.issuperset(chain.relations):
        return []
    low, *inner, high = chain.sides
    names = _names(inner)
    ranges = [Between((name,), low, high) for name in names if name not in known]
    return [*ranges, chain] if names else []


def _list(parser: Grammar, separators: tuple[str, ...]) -> tuple[Node, ...]:
    parts: list[Node] = []
    while True:
        parts += _spelled_out(parser.enclosed())
        if parser.token not in separators:
            return tuple(parts)
        parser.advance()


def _spelled_out(parts: tuple[Node, ...]) -> list[Node]:
    r"""Turn `k=1,2,\dots,9` into `k\in\{1,2,\dots,9\}`, and split at `and`."""
    found: list[Node] = []
    equation: list[Node] = []  # the variable, and the values so far
    for part in parts:
        starts_anew = isinstance(part, Chain) or is_plain_name(part)
        if equation and (not starts_anew or equation[-1] is DOTS):
            equation.append(part)
            found[-1] = Chain((equation[0], SetOf(listed(tuple(equation[1:])))), (r"\in",))
            continue
        equation = list(as_relation(part, "=") or ())
        match part:
            case Or((And(conditions),)):
                found += conditions
            case _:
                found.append(part)
    return found


def subscript_clause(parser: Grammar) -> tuple[Node, ...]:
    if parser.token != "{":
        return (parser.argument(),)
    parser.advance()
    if parser.peek() == "|":
        parser.texts[parser.index + 1] = r"\mid"
    stacked = parser.accept(r"\substack") and parser.accept("{")
    parts = _list(parser, (":", ";", r"\\"))
    if stacked:
        parser.expect("}")
    parser.expect("}")
    match parts:
        case (Name() as name, Chain(sides) as condition) if sides[0] == name:
            return (condition,)  # `x: x\in A`
        case (Adjacent((Word(), *_)),):
            raise ambiguous("put commas between the variables")
    return parts


def for_clause(parser: Grammar) -> Clause:
    if parser.token in ("all", "every", "each"):
        parser.advance()
    parser.texts = [r"\in" if token == "in" else token for token in parser.texts]
    parts = _list(parser, ())
    pair = as_relation(parts[0], r"\ne") if len(parts) == 1 else None
    if pair and _names(pair) and STATE_LETTERS.issuperset(_names(pair)):
        parts = (*pair, *parts)
    ranges = clause(parts)
    conditions = _list(parser, ()) if parser.accept("where") else ()
    return _narrowed(ranges.steps + conditions, ranges.variables)


def comprehension(parser: Grammar) -> Node | None:
    r"""After `\{`: `x\in A : condition`, or `f(x) : x\in A, condition`."""
    split = _such_that(parser)
    if split is None:
        return None
    parser.texts[split] = ":"
    (*_, head) = heads = parser.enclosed()
    parser.expect(":")
    parts = _list(parser, (";",))
    if len(heads) > 1:
        raise unreadable("a list can't come before the colon of a set")
    if membership := as_relation(head, r"\in"):
        ranges = clause((head,))
        return Comprehension(membership[0], _narrowed(ranges.steps + parts, ranges.variables))
    if any(as_relation(part, r"\in") or _between(part, []) for part in parts):
        return Comprehension(head, clause(parts))
    names = tuple(free_names(head))
    return Comprehension(head, Clause((*(OverStates((name,)) for name in names), *parts), names))


def _such_that(parser: Grammar) -> int | None:
    depth, bars, marks = 0, [], []
    for index in range(parser.index, len(parser.texts)):
        token = parser.texts[index]
        depth += (token in OPENERS) - (token in CLOSERS)
        if depth < 0 or token is END:
            break
        if depth == 0 and token in _SUCH_THAT:
            marks.append(index)
        elif depth == 0 and token == "|":
            bars.append(index)
    return next(iter(marks or (bars if len(bars) == 1 else ())), None)


def case_condition(parser: Grammar) -> Node:
    if parser.token in _OTHERWISE:
        parser.advance()
        return Constant(True)
    if parser.token in _CASE_WORDS:
        parser.advance()
    parts = [_parity(parser.element())]
    while parser.token == "," and parser.peek() != r"\\" and parser.peek() not in CLOSERS:
        parser.advance()
        parts.append(parser.element())
    return And(tuple(_spelled_out(tuple(parts))))


def _parity(node: Node) -> Node:
    r"""`n \text{ is even}`, where the words have been read as a last factor."""
    match node:
        case Adjacent((*number, Name(words))) if number:
            parity = words.removeprefix("is ").rstrip(".,")
            if parity in ("even", "odd"):
                return Call(parity, (Adjacent(tuple(number)),))
    return node
