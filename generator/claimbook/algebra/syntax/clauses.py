r"""What variables run over: under `\sum`, after `for`, and in a comprehension.

A clause's arguments are its ranges and conditions, in order. A range is one of
`states` (no arguments), `member` (a set), `from` (first and last), `below` (a bound)
and `divisors` (a number); its `words` are the variables that it gives values to.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from claimbook.algebra.errors import ambiguous, unreadable
from claimbook.algebra.syntax.cursor import END
from claimbook.algebra.syntax.tree import DOTS, Node, constant, free_names, full_name, mentions
from claimbook.algebra.syntax.vocabulary import CLOSERS, OPENERS, STATE_LETTERS
from claimbook.algebra.values import ONE, ZERO, Infinity

if TYPE_CHECKING:
    from claimbook.algebra.syntax.parser import Parser

RANGES = ("states", "member", "from", "below", "divisors")
_SUCH_THAT = (":", r"\mid", '"such that', '"s.t.')
_CASE_WORDS = ("if", '"for', "@for", '"when', "@when")
_OTHERWISE = ("otherwise", "@else", '"else', '"otherwise.', '"otherwise,', "else")
_COUNTERS = frozenset({*"ijklmndN", r"\ell"})
_ASCENDING = frozenset({"<", r"\le"})


def clause(parts: tuple[Node, ...], last: Node | None = None, is_sum: bool = False) -> Node:
    """Sort a list into ranges and conditions. `last` is the upper limit of a sum."""
    steps: list[Node] = []
    variables: list[str] = []
    waiting: list[str] = []
    for part in parts:
        if part.kind == "name":
            waiting.append(full_name(part))
            continue
        found = _ranges(part, variables + waiting, last)
        if found and found[0].kind in ("member", "from") and not found[0].tag:
            found[:1] = [
                Node(found[0].kind, found[0].args, words=(name,)) for name in waiting
            ] + found[:1]
        else:
            found = [Node("states", words=(name,)) for name in waiting] + (found or [part])
        if not is_sum:
            _require_counters(found)
        waiting = []
        steps += found
        variables += [name for step in found if step.kind in RANGES for name in step.words]
    steps += [Node("states", words=(name,)) for name in waiting]
    variables += waiting
    if not variables or len(set(variables)) < len(variables):
        raise unreadable("each variable needs one range, as in n \\in \\{1,\\dots,9\\}")
    if last is not None and not any(step.args[1:] == (last,) for step in steps):
        raise unreadable("an upper limit needs a start below it, as in k=1")
    return _narrowed(steps, tuple(variables))


def _require_counters(steps: list[Node]) -> None:
    r"""Under a sum, an inequality ranges over integers. In `\max_{0\le x\le1}` it does not."""
    for step in steps:
        if (step.kind == "below" or step.tag == "between") and step.words[0] not in _COUNTERS:
            name = step.words[0]
            raise ambiguous(rf"{name} may be an integer or a real number: write {name} \in ...")


def _narrowed(steps: Sequence[Node], variables: tuple[str, ...]) -> Node:
    """The integers make a finite range if the conditions bound them on both sides."""
    narrowed = []
    for step in steps:
        whole = step.args[0] if step.kind == "member" else DOTS
        if whole.kind == "numbers" and whole.text in "NZ" and not step.tag:
            low, high = _bounds(step.words[0], steps, variables)
            low = low or (constant(ZERO) if whole.text == "N" or whole.tag else None)
            if low and high:
                narrowed.append(Node("from", (low, high), tag="between", words=step.words))
                step = Node("chain", (Node("name", (), step.words[0]), whole), words=(r"\in",))
        narrowed.append(step)
    return Node("clause", tuple(narrowed), words=variables)


def _bounds(
    name: str, steps: Sequence[Node], variables: tuple[str, ...]
) -> tuple[Node | None, Node | None]:
    low = high = None
    variable = Node("name", (), name)
    for chain in (step for step in steps if step.kind == "chain"):
        for relation, pair in zip(chain.words, pairwise(chain.args), strict=True):
            smaller, larger = pair[::-1] if relation in (">", r"\ge") else pair
            other = larger if smaller == variable else smaller
            is_order = relation in (">", r"\ge", *_ASCENDING) and variable in pair
            if is_order and not any(mentions(other, each) for each in variables):
                low, high = (low, other) if other is larger else (other, high)
    return low, high


def _ranges(part: Node, known: list[str], last: Node | None) -> list[Node]:
    """The ranges that a condition sets up for variables that have none yet."""
    if part.kind != "chain":
        return []
    first, second, relation = part.args[0], part.args[1], part.words[0]
    if len(part.args) > 2:
        return _between(part, known)
    targets = first.args if first.kind == "paren" and relation == r"\in" else (first,)
    names = tuple(full_name(target) for target in targets)
    if any(target.kind != "name" for target in targets) or not set(known).isdisjoint(names):
        return []
    if relation == r"\in":
        return [Node("member", (second,), tag="tuple" if len(names) > 1 else "", words=names)]
    if relation == "=" and last is not None:
        return [Node("from", (second, last), words=names)]
    if relation in (r"\ge", ">"):
        start = second if relation == r"\ge" else Node("sum", (second, constant(ONE)))
        return [Node("from", (start, constant(Infinity(1))), tag="open", words=names)]
    if relation in (r"\mid", *_ASCENDING):
        if names == ("p",):
            raise ambiguous("p may run over primes only: name its range, or use another letter")
        kind = "divisors" if relation == r"\mid" else "below"
        return [Node(kind, (second,), relation, words=names)]
    return [Node("states", words=names), part] if relation in (r"\ne", r"\notin") else []


def _between(chain: Node, known: list[str]) -> list[Node]:
    r"""`1\le i<j\le n`: integers between the two ends, then the chain as a condition."""
    inner = chain.args[1:-1]
    if chain.kind != "chain" or not inner:
        return []
    if not _ASCENDING.issuperset(chain.words) or any(side.kind != "name" for side in inner):
        return []
    ends = (chain.args[0], chain.args[-1])
    fresh = [name for name in map(full_name, inner) if name not in known]
    return [*(Node("from", ends, tag="between", words=(name,)) for name in fresh), chain]


def _list(parser: "Parser", separators: tuple[str, ...]) -> tuple[Node, ...]:
    parts: list[Node] = []
    while True:
        parts += _spelled_out(parser.enclosed())
        if parser.token not in separators:
            return tuple(parts)
        parser.advance()


def _spelled_out(parts: tuple[Node, ...]) -> list[Node]:
    r"""Turn `k=1,2,\dots,9` into `k\in\{1,2,\dots,9\}`, and split at `and`."""
    found: list[Node] = []
    values: list[Node] = []
    for position, part in enumerate(parts):
        if values and (part.kind not in ("chain", "name") or values[-1] is DOTS):
            values.append(part)
            variable = parts[position - len(values) + 1].args[0]
            found[-1] = Node("chain", (variable, Node("set", tuple(values))), words=(r"\in",))
            continue
        values = [part.args[1]] if part.kind == "chain" and part.words == ("=",) else []
        is_conjunction = part.kind == "or" and len(part.args) == 1
        found += part.args[0].args if is_conjunction else [part]
    return found


def subscript_clause(parser: "Parser") -> Node:
    if parser.token != "{":
        return Node("row", (parser.argument(),))
    parser.advance()
    if parser.peek() == "|":
        parser.texts[parser.index + 1] = r"\mid"
    stacked = parser.accept(r"\substack") and parser.accept("{")
    parts = _list(parser, (":", ";", r"\\"))
    if stacked:
        parser.expect("}")
    parser.expect("}")
    if len(parts) == 2 and parts[0].kind == "name" and parts[1].args[:1] == parts[:1]:
        parts = parts[1:]  # `x: x\in A`
    if len(parts) == 1 and parts[0].kind == "product" and parts[0].args[0].kind == "word":
        raise ambiguous("put commas between the variables")
    return Node("row", parts)


def for_clause(parser: "Parser") -> Node:
    if parser.token in ("all", "every", "each"):
        parser.advance()
    parser.texts = [r"\in" if token == "in" else token for token in parser.texts]
    parts = _list(parser, ())
    if len(parts) == 1 and parts[0].words == (r"\ne",):
        pair = parts[0].args
        if all(side.kind == "name" and side.text in STATE_LETTERS for side in pair):
            parts = (*pair, *parts)
    ranges = clause(parts)
    conditions = _list(parser, ()) if parser.accept("where") else ()
    return _narrowed(ranges.args + conditions, ranges.words)


def comprehension(parser: "Parser") -> Node | None:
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
    if head.kind == "chain" and head.words == (r"\in",):
        ranges = clause((head,))
        ranges, head = _narrowed(ranges.args + parts, ranges.words), head.args[0]
    elif any(part.words == (r"\in",) or _between(part, []) for part in parts):
        ranges = clause(parts)
    else:
        names = tuple(free_names(head))
        ranges = Node("clause", (*(Node("states", words=(n,)) for n in names), *parts), words=names)
    return Node("builder", (head, ranges), words=ranges.words)


def _such_that(parser: "Parser") -> int | None:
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


def case_condition(parser: "Parser") -> Node:
    if parser.token in _OTHERWISE:
        parser.advance()
        return Node("otherwise")
    if parser.token in _CASE_WORDS:
        parser.advance()
    parts = [_parity(parser.element())]
    while parser.token == "," and parser.peek() != r"\\" and parser.peek() not in CLOSERS:
        parser.advance()
        parts.append(parser.element())
    return Node("and", tuple(_spelled_out(tuple(parts))))


def _parity(node: Node) -> Node:
    r"""`n \text{ is even}`, where the words have been read as a last factor."""
    words = node.args[-1].text.removeprefix("is ").rstrip(".,") if node.kind == "product" else ""
    if words not in ("even", "odd"):
        return node
    return Node("function", (Node("product", node.args[:-1]),), words)
