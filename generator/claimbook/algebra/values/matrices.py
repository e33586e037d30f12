"""Linear algebra: FLINT's for rational entries, and by the definitions for any others."""

from collections.abc import Iterable

from flint import fmpq, fmpq_mat, fmpz, nmod_mat

from claimbook.algebra.errors import undefined, unsupported
from claimbook.algebra.limits import allow_bits, current_meter, over_limit, spend
from claimbook.algebra.values.kinds import (
    ONE,
    ZERO,
    Matrix,
    Scalar,
    Value,
    expected,
    integer,
    rational,
    scalar,
)
from claimbook.algebra.values.numbers import scalars

_LARGEST_EXPANSION = 6


def of_rows(rows: Iterable[Iterable[Scalar]]) -> Matrix:
    matrix = Matrix(tuple(map(tuple, rows)))
    if not matrix.rows or not matrix.rows[0]:
        raise undefined("a matrix with no entries")
    return matrix


def matrix_of(value: Value) -> Matrix:
    """A tuple of equally long tuples is a matrix by rows, and a number is one of size 1."""
    if isinstance(value, Matrix):
        return value
    if not isinstance(value, tuple):
        return Matrix(((scalar(value),),))
    rows = [row for row in value if isinstance(row, tuple)]
    if len(rows) < len(value) or len(set(map(len, rows))) != 1:
        raise expected("a matrix", value)
    return of_rows(map(scalar, row) for row in rows)


def side_of(matrix: Matrix) -> int:
    height, width = matrix.shape
    if height != width:
        raise undefined(f"a square matrix is needed here, not one of {height} by {width}")
    return height


def identity(size: int) -> Matrix:
    spend(size * size)
    return of_rows((ONE if i == j else ZERO for j in range(size)) for i in range(size))


def transpose(matrix: Matrix) -> Matrix:
    spend(len(matrix.rows) * len(matrix.rows[0]) // 8)
    return Matrix(tuple(zip(*matrix.rows, strict=True)), matrix.labels)


def is_rational(matrix: Matrix) -> bool:
    return all(isinstance(entry, fmpq) for row in matrix.rows for entry in row)


def to_flint(matrix: Matrix) -> fmpq_mat:
    spend(len(matrix.rows) * len(matrix.rows[0]))
    return fmpq_mat([[rational(entry) for entry in row] for row in matrix.rows])


def from_flint(matrix: fmpq_mat) -> Matrix:
    rows = matrix.tolist()
    sizes = [entry.height_bits() for row in rows for entry in row]
    allow_bits(max(sizes))
    spend(sum(sizes) // 64)
    return of_rows(rows)


def for_elimination(matrix: Matrix) -> fmpq_mat:
    """Pay for elimination, in which numbers grow as far as Hadamard's bound."""
    flint = to_flint(matrix)
    bits = 0
    for row in flint.tolist():
        denominators = {int(entry.q) for entry in row}
        bits += sum(map(int.bit_length, denominators)) + max(e.height_bits() for e in row)
    allow_bits(bits)
    height, width = matrix.shape
    spend(height * width * min(height, width) * (1 + bits // 256) // 16)
    return flint


def multiply(left: Matrix, right: Matrix) -> Matrix:
    (height, inner), (other, width) = left.shape, right.shape
    if inner != other:
        raise undefined(f"a {height} by {inner} matrix can't multiply a {other} by {width} one")
    if is_rational(left) and is_rational(right):
        a, b = to_flint(left), to_flint(right)
        words = sum(entry.height_bits() for entry in (*a.entries(), *b.entries())) // 64
        spend((height * inner * width + words * max(height, width)) // 16)
        return from_flint(a * b)
    spend(height * inner * width)
    columns = transpose(right).rows
    return of_rows((scalars.dot(row, column) for column in columns) for row in left.rows)


def power(matrix: Matrix, exponent: int) -> Matrix:
    result = identity(side_of(matrix))
    base = inverse(matrix) if exponent < 0 else matrix
    for position, bit in enumerate(f"{abs(exponent):b}"):
        spend(10)
        result = multiply(result, result) if position else result
        if bit == "1":
            result = multiply(result, base) if position else base
    return result


def _minor(matrix: Matrix, row: int, column: int) -> Scalar:
    rows = [r[:column] + r[column + 1 :] for i, r in enumerate(matrix.rows) if i != row]
    size = determinant(of_rows(rows)) if rows else ONE
    return scalars.negate(size) if (row + column) % 2 else size


def determinant(matrix: Matrix) -> Scalar:
    size = side_of(matrix)
    if is_rational(matrix):
        return for_elimination(matrix).det()
    if size > _LARGEST_EXPANSION:
        raise over_limit(f"a matrix larger than {_LARGEST_EXPANSION} must have rational entries")
    return scalars.dot(matrix.rows[0], (_minor(matrix, 0, column) for column in range(size)))


def inverse(matrix: Matrix) -> Matrix:
    scale = determinant(matrix)
    if scale == ZERO:
        raise undefined("this matrix has no inverse")
    if is_rational(matrix):
        return from_flint(for_elimination(matrix).inv())
    span = range(len(matrix.rows))
    return of_rows((scalars.divide(_minor(matrix, j, i), scale) for j in span) for i in span)


def solve(matrix: Matrix, right: Iterable[Scalar]) -> tuple[Scalar, ...]:
    """The only x with Ax = b. There may be more equations than unknowns."""
    column, width = tuple(right), matrix.shape[1]
    if len(column) != len(matrix.rows):
        raise unsupported("the right-hand side needs one entry for each row")
    augmented = of_rows((*row, entry) for row, entry in zip(matrix.rows, column, strict=True))
    form, rank = echelon(augmented)
    if rank != width or form.rows[width - 1][width - 1] != 1:
        raise undefined("there is no solution, or more than one")
    return tuple(row[width] for row in form.rows[:width])


def reduced(matrix: Matrix) -> Matrix:
    """Its remainders under `{mod n}`, and otherwise itself."""
    modulus = current_meter().modulus
    if modulus is None:
        return matrix
    return of_rows((fmpq(integer(entry) % modulus) for entry in row) for row in matrix.rows)


def echelon(matrix: Matrix) -> tuple[Matrix, int]:
    """The reduced row echelon form and the rank. Under `{mod p}`, over the field of p elements."""
    modulus = current_meter().modulus
    flint = for_elimination(reduced(matrix))
    if modulus is None:
        form, rank = flint.rref()
        return from_flint(form), rank
    if modulus.bit_length() > 62 or not fmpz(modulus).is_prime():
        raise unsupported("elimination under {mod n} is supported only for a prime below 2^62")
    residues, rank = nmod_mat([[int(x.p) for x in row] for row in flint.tolist()], modulus).rref()
    return of_rows((fmpq(int(entry)) for entry in row) for row in residues.tolist()), rank
