r"""LaTeX to exact values and verdicts. Undecided is always allowed; wrong never is.

It knows nothing of items, and expects macros to be expanded already.

>>> names = Namespace([declare("p", "1/4", is_input=True)])
>>> verdict = judge(parse("p(1-p)=3/8"), Scope(names))
>>> verdict.status, verdict.computed
('refuted', '3/16')

A formula goes through the folders in this order.

- `statements` cuts its tokens into chains of sides. `parse` never raises, and a side is read
  only on demand, so one that can't be read spoils only its own links.
- `tree` parses a side into nodes, with a class for each construct.
- `names` holds declarations, and resolves each name in a tree to what it refers to. A borrowed
  formula looks first among its own item's names, and then as its borrower would.
- `evaluation` gives a resolved tree its value, with the arithmetic of `values` and the functions
  of `builtins`. Work is counted against the budget in `limits`.
- `verdicts` compares the sides, and decides what the result may be said to show.

Wherever notation has several meanings, the code asks `readings` which one to go on with. Every
refusal is an `Undecided`, with a `kind`, a `message` and the `names` at fault.
"""

from claimbook.algebra.builtins import BUILTINS
from claimbook.algebra.errors import Undecided
from claimbook.algebra.names.declarations import Declaration, bind, declare
from claimbook.algebra.names.scope import Namespace, Scope
from claimbook.algebra.statements.chains import call_of, may_be_relation, parse
from claimbook.algebra.statements.screening import Screen
from claimbook.algebra.statements.sides import Side, Statement, Statements
from claimbook.algebra.values.conversions import matrix, vector
from claimbook.algebra.values.kinds import Value
from claimbook.algebra.values.printing import describe, to_latex
from claimbook.algebra.verdicts.coverage import untested
from claimbook.algebra.verdicts.judging import evaluate, judge, undecided
from claimbook.algebra.verdicts.marks import Marks
from claimbook.algebra.verdicts.rounding import NOTHING_EARLIER, Earlier

__all__ = [
    "BUILTINS",
    "NOTHING_EARLIER",
    "Declaration",
    "Earlier",
    "Marks",
    "Namespace",
    "Scope",
    "Screen",
    "Side",
    "Statement",
    "Statements",
    "Undecided",
    "Value",
    "bind",
    "call_of",
    "declare",
    "describe",
    "evaluate",
    "judge",
    "matrix",
    "may_be_relation",
    "parse",
    "to_latex",
    "undecided",
    "untested",
    "vector",
]
