import pytest

from claimbook.algebra import BUILTINS, Marks, Namespace, Scope, declare, judge

NAMES = {
    r"\pi": "(3/5,2/5)",
    "P": r"\begin{pmatrix}2/3&1/3\\1/2&1/2\end{pmatrix}",
    "A": r"\begin{pmatrix}2&1\\1&2\end{pmatrix}",
    "G": r"graph(\{1,2,3,4\},\{\{1,2\},\{2,3\},\{1,3\},\{3,4\}\})",
}


@pytest.mark.parametrize("name", sorted({entry.name for entry in BUILTINS.values()}))
def test_example_is_true(name):
    entry = BUILTINS[name]
    names = {} if entry.field == "analysis" else NAMES
    namespace = Namespace(declare(head, body) for head, body in names.items())
    scope = Scope(namespace, states=["0", "1"], constants=["i"])
    verdict = judge(None, scope, Marks(checks=(entry.example,)))
    assert verdict.status == "confirmed", verdict
