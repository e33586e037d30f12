"""Matrices"""

from functools import cmp_to_key
from typing import Any

from flint import fmpq_poly

from claimbook.algebra.builtins.table import builtin, counted
from claimbook.algebra.errors import unsupported
from claimbook.algebra.limits import current_meter, spend
from claimbook.algebra.readings import chosen
from claimbook.algebra.values import matrices
from claimbook.algebra.values.equality import equal
from claimbook.algebra.values.kinds import (
    ZERO,
    FiniteSet,
    Matrix,
    Scalar,
    Value,
    Vector,
    entries,
    expected,
)
from claimbook.algebra.values.numbers import elementary, irrational, scalars
from claimbook.algebra.values.numbers.counting import natural
from claimbook.algebra.values.numbers.forms import Atom, Form
from claimbook.algebra.values.sets import REPEATS


@builtin("identity(n)", "the identity matrix", "A identity(2)=A")
def identity(n: Value) -> Value:
    return matrices.identity(natural(n))


@builtin("diag(...)", "the diagonal matrix of some numbers, or of a vector", r"\det(diag(2,3))=6")
def diagonal(*values: Value) -> Value:
    numbers = entries(values[0] if len(values) == 1 else values)
    span = range(len(numbers))
    spend(len(span) ** 2)
    return matrices.of_rows((numbers[i] if i == j else ZERO for j in span) for i in span)


@builtin("symmetric(A)", "whether it is its own transpose", "symmetric(A)")
def symmetric(matrix: Matrix) -> bool:
    height, width = matrix.shape
    matrix = matrices.reduced(matrix)
    return height == width and equal(matrix, matrices.transpose(matrix))


@builtin("det(A)", "the determinant", r"\det A=3")
def determinant(matrix: Value) -> Value:
    if not isinstance(matrix, Matrix | tuple):
        raise expected("a matrix", matrix)
    return matrices.determinant(matrices.matrix_of(matrix))


@builtin("tr|Tr|trace(A)", "the sum of the diagonal", "trace(A)=4")
def trace(matrix: Matrix) -> Value:
    return scalars.total(matrix.rows[i][i] for i in range(matrices.side_of(matrix)))


@builtin("rk|rank(A)", "the rank", "rank(A)=2")
def rank(matrix: Matrix) -> int:
    return counted(matrices.echelon(matrix)[1])


@builtin("nullity(A)", "the dimension of the kernel", "nullity(A-identity(2))=1")
def nullity(matrix: Matrix) -> int:
    return matrix.shape[1] - rank(matrix)


@builtin("rref(A)", "the reduced row echelon form", "rref(A)=identity(2)")
def rref(matrix: Matrix) -> Value:
    return matrices.echelon(matrix)[0]


@builtin("solve(A,b)", "the x with Ax=b; undefined unless unique", "solve(A,(3,3))=(1,1)")
def solve(matrix: Matrix, right: Vector) -> Value:
    return matrices.solve(matrix, right)


def _characteristic(matrix: Matrix) -> fmpq_poly:
    spend(matrices.side_of(matrix) ** 4 // 16)
    return matrices.for_elimination(matrix).charpoly()


@builtin("charpoly(A,x)", "the characteristic polynomial det(xI-A), at x", "charpoly(A,5)=8")
def charpoly(matrix: Matrix, x: Scalar) -> Value:
    return scalars.polynomial_at(_characteristic(matrix).coeffs(), x)


@builtin("eigenvalues(A)", "the set of eigenvalues, complex ones too", r"eigenvalues(A)=\{1,3\}")
def eigenvalues(matrix: Matrix) -> Value:
    found = _with_multiplicities(matrix)
    # Set against a list with repeats, such as {2,2,3}, they count as often as they occur.
    is_list = any(count > 1 for _, count in found) and chosen(REPEATS)
    return FiniteSet(spectrum(matrix) if is_list else tuple(root for root, _ in found))


@builtin(
    "spectrum(A)",
    "the eigenvalues with their repeats: the real ones in ascending order, then the others",
    "spectrum(diag(3,2,2))=(2,2,3)",
)
def spectrum(matrix: Matrix) -> tuple[Scalar, ...]:
    return tuple(root for root, count in _with_multiplicities(matrix) for _ in range(count))


@builtin(
    "multiplicity(A,x)",
    "the algebraic multiplicity of x; the geometric one is nullity(A-xI)",
    "multiplicity(diag(3,2,2),2)=2",
)
def multiplicity(matrix: Matrix, x: Scalar) -> int:
    return sum(count for root, count in _with_multiplicities(matrix) if scalars.equal(root, x))


def _with_multiplicities(matrix: Matrix) -> list[tuple[Scalar, int]]:
    if current_meter().modulus:
        raise unsupported("eigenvalues is not supported under {mod n}")
    factors = _characteristic(matrix).factor()[1]
    roots = [(root, count) for factor, count in factors for root in _roots(factor)]
    real = [each for each in roots if irrational.is_real(scalars.number(each[0]))]
    others = [each for each in roots if not irrational.is_real(scalars.number(each[0]))]
    by_value = cmp_to_key(scalars.compare)
    return sorted(real, key=lambda each: by_value(each[0])) + others


def _roots(factor: fmpq_poly) -> list[Scalar]:
    """Of an irreducible polynomial: exact up to degree 2, and beyond that as intervals."""
    *lower, leading = factor.coeffs()
    if len(lower) > 2:
        spend(200 * len(lower) ** 2)
        found: Any = factor.complex_roots()  # pairs with multiplicities, whatever the stubs say
        # An exact form lets a root equal itself. Forms take every such atom to be real.
        return [
            irrational.Irrational(
                root, Form.atom(Atom("root", (str(factor), at))) if root.imag == 0 else None, None
            )
            for at, (root, _) in enumerate(found)
        ]
    centre = -lower[-1] / leading / len(lower)
    square = centre * centre - lower[0] / leading
    offset = scalars.root(abs(square), 2) if len(lower) == 2 else ZERO
    if square < 0:
        offset = scalars.multiply(offset, elementary.imaginary_unit())
    return [scalars.subtract(centre, offset), scalars.add(centre, offset)][: len(lower)]
