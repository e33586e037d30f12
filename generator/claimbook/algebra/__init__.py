r"""LaTeX to exact values and verdicts. Undecided is always allowed; wrong never is.

It knows nothing of items, and expects macros to be expanded already.

>>> names = Namespace([declare("p", "1/4", is_input=True)])
>>> verdict = judge(parse("p(1-p)=3/8"), Scope(names))
>>> verdict.status, verdict.computed
('refuted', '3/16')

Reading. `parse` never raises. It cuts a formula into statements, each a chain of sides and
relations. A `Side` is parsed on demand, and has a `tree` or a `problem`, so one that can't be
read spoils only its own links. `may_be_relation` and `has_numeral` are cheaper still, and a
`Screen` tells that a formula is abstract without reading it.

Names. `declare` reads one declaration, and `bind` gives a name a ready value. A `Namespace` holds
one item's declarations and finds, lazily, the namespaces that it borrows from. A `Scope` adds
states and constants. A borrowed formula looks its names up in its own namespace first, then as
its borrower would. Two declarations with one `key` clash, but only once a claim reaches them.

Verdicts. `judge` never raises. It takes a reading and its `Marks`, and gives a `Verdict` with one
`Link` for each comparison. Its work is counted against the budget in `limits`. A scope remembers
values, yet no verdict depends on the order of claims.

Values. `evaluate` gives a `Value`; `to_latex` writes one so that it reads back, and `describe`
adds digits for a reader. `vector`, `matrix`, `as_vector` and `as_matrix` convert for trials and
figures. Every refusal is an `Undecided`, with a `kind`, a `message` and the `names` at fault.

Inside: `syntax` makes trees, `numbers` and the modules beside this one compute, `evaluation`
walks trees, `builtins` lists functions, and `verdicts` decides what a result may be said to show.
"""

from claimbook.algebra.builtins import BUILTINS
from claimbook.algebra.declarations import Declaration, bind, declare
from claimbook.algebra.errors import Undecided, unknown
from claimbook.algebra.printing import describe, to_latex
from claimbook.algebra.scope import Namespace, Scope
from claimbook.algebra.screening import Screen
from claimbook.algebra.syntax.sides import Reading, Side, Statement
from claimbook.algebra.syntax.statements import has_numeral, may_be_relation, parse
from claimbook.algebra.values import Value
from claimbook.algebra.verdicts.judging import evaluate, judge
from claimbook.algebra.verdicts.verdict import Link, Marks, Verdict
from claimbook.algebra.views import as_matrix, as_vector, call_of, matrix, vector

__all__ = [
    "BUILTINS",
    "Declaration",
    "Link",
    "Marks",
    "Namespace",
    "Reading",
    "Scope",
    "Screen",
    "Side",
    "Statement",
    "Undecided",
    "Value",
    "Verdict",
    "as_matrix",
    "as_vector",
    "bind",
    "call_of",
    "declare",
    "describe",
    "evaluate",
    "has_numeral",
    "judge",
    "matrix",
    "may_be_relation",
    "parse",
    "to_latex",
    "unknown",
    "vector",
]
