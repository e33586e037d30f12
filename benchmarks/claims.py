"""Judge the same distinct equations with claimbook, SymPy's two LaTeX parsers and math-verify.

    pip install -e '.[bench]'
    python benchmarks/claims.py [TABLE]
    python benchmarks/claims.py tests/algebra/cases/calculus.tsv

A table has a header, then a formula and its truth or status on each line, with a tab between. Only
its single equations are used, since the others take no chain, list or congruence. If a fourth
column gives a range, claimbook checks the equation throughout it; the others take none. Each tool
sees each equation once, after one warm-up. Needs a Unix, to interrupt a tool that does not answer.

The Cortex Compute Engine is included if Node finds it: `npm install @cortex-js/compute-engine`
in the current folder.
"""

import json
import logging
import shutil
import signal
import statistics
import subprocess
import sys
import time
import warnings
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import math_verify
import sympy
from sympy.parsing.latex import parse_latex

from claimbook.algebra import Marks, Scope, judge, parse
from claimbook.memory import spare_the_collector
from claimbook.verdict import FAILING, HOLDING

TABLE = Path(__file__).parents[1] / "tests" / "algebra" / "cases" / "closed.tsv"
PATIENCE_SECONDS = 5
TRUTH = {"true": True, "confirmed": True, "tested": True, "false": False, "refuted": False}
"""A row that is only `rounded` or `suspect` has no one answer that another tool should give."""
CONSTANTS = {sympy.Symbol("pi"): sympy.pi, sympy.Symbol("e"): sympy.E, sympy.Symbol("C"): 0}
CORTEX = Path(__file__).with_name("cortex.mjs")
RANGES: dict[tuple[str, str], str] = {}
Claims = dict[tuple[str, str], bool]
Result = tuple[bool | None, float | None]
Tool = Callable[[str, str], bool | None]


class Impatience(BaseException):
    """Not an `Exception`, so that no tool swallows it."""


def with_claimbook(left: str, right: str) -> bool | None:
    status = judge(parse(f"{left}={right}"), Scope(), Marks(cases=RANGES.get((left, right)))).status
    return status in HOLDING if status in HOLDING | FAILING else None


def with_sympy(left: str, right: str, **options: object) -> bool | None:
    a, b = (parse_latex(side, **options) for side in (left, right))
    difference = sympy.simplify((a - b).subs(CONSTANTS).doit())
    if difference.free_symbols:
        return None
    return difference.is_zero_matrix if difference.is_Matrix else difference.is_zero


def with_math_verify(left: str, right: str) -> bool | None:
    a, b = (
        math_verify.parse(f"${side}$", fallback_mode="no_fallback", parsing_timeout=None)
        for side in (left, right)
    )
    return math_verify.verify(a, b, timeout_seconds=None) if a and b else None


TOOLS: dict[str, Tool] = {
    "claimbook": with_claimbook,
    "SymPy, ANTLR": partial(with_sympy, strict=True),
    "SymPy, Lark": partial(with_sympy, backend="lark"),
    "math-verify": with_math_verify,
}


def equations(table: Path) -> dict[tuple[str, str], bool]:
    found = {}
    for line in table.read_text("utf-8").splitlines()[1:]:
        latex, expected, *more = line.split("\t")
        statement, *others = parse(latex).statements
        is_single = not (others or statement.moduli) and statement.relations == ("=",)
        if is_single and expected in TRUTH:
            left, right = (side.latex for side in statement.sides)
            found[left, right] = TRUTH[expected]
            if more[1:]:
                RANGES[left, right] = more[1]
    return found


def interrupt(*_: object) -> None:
    raise Impatience


def timed(tool: Tool, left: str, right: str) -> tuple[bool | None, float | None]:
    """The answer, and its CPU time unless the tool had to be interrupted."""
    start = time.process_time()
    signal.setitimer(signal.ITIMER_REAL, PATIENCE_SECONDS)
    try:
        answer = tool(left, right)
    except Impatience:
        return None, None
    except Exception:
        answer = None
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    return answer, time.process_time() - start


def with_cortex(claims: Claims) -> list[Result] | None:
    """None if Node or the engine is not installed. Node times each equation itself."""
    if not shutil.which("node"):
        return None
    command = ["node", "--input-type=module", "-e", CORTEX.read_text("utf-8")]
    done = subprocess.run(
        command, input=json.dumps(list(claims)), capture_output=True, text=True, check=False
    )
    if done.returncode:
        return None
    return [(answer, seconds) for answer, seconds in json.loads(done.stdout.splitlines()[-1])]


def print_row(name: str, results: list[Result], claims: Claims) -> None:
    times = [seconds for _, seconds in results if seconds is not None]
    tally = Counter(
        None if answer is None else answer == expected
        for (answer, _), expected in zip(results, claims.values(), strict=True)
    )
    shares = " | ".join(f"{tally[key] / len(claims):.1%}" for key in (True, False, None))
    speed, median = len(times) / sum(times), statistics.median(times) * 1000
    print(f"| {name} | {speed:,.0f} | {median:.2f} | {shares} |", flush=True)


def main() -> None:
    spare_the_collector()  # as the command does, and for every tool that runs in this process
    logging.disable()
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGALRM, interrupt)
    claims = equations(Path(sys.argv[1]) if sys.argv[1:] else TABLE)
    print(f"{len(claims)} equations, {sum(claims.values())} of them true\n")
    print("| tool | claims a second | median ms | right | wrong | no answer |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, tool in TOOLS.items():
        tool(r"\frac{17}{19}+1", r"\frac{36}{19}")
        print_row(name, [timed(tool, *sides) for sides in claims], claims)
    if results := with_cortex(claims):
        print_row("Cortex Compute Engine", results, claims)


if __name__ == "__main__":
    main()
