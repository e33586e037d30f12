"""Markov chains"""

from math import gcd

from flint import fmpq

from claimbook.algebra.builtins.probability import distribution, total_variation
from claimbook.algebra.builtins.table import Square, builtin
from claimbook.algebra.errors import undefined
from claimbook.algebra.limits import spend
from claimbook.algebra.values import arithmetic, matrices
from claimbook.algebra.values.equality import equal
from claimbook.algebra.values.kinds import (
    ONE,
    ZERO,
    FiniteSet,
    Infinity,
    Matrix,
    Scalar,
    Value,
    Vector,
    scalar,
)
from claimbook.algebra.values.numbers import scalars
from claimbook.algebra.values.states import States


@builtin("stochastic(P)", "whether it is square, with rows that are distributions", "stochastic(P)")
def stochastic(matrix: Matrix) -> bool:
    height, width = matrix.shape
    spend(3 * height * width)
    return height == width and all(map(distribution, matrix.rows))


def _chain(square: Square) -> Square:
    if not stochastic(square.matrix):
        raise undefined("this matrix is not stochastic")
    return square


@builtin("point(x)", "the distribution with all its mass at x", "point(1)=(0,1)")
def point(states: States, x: Value) -> Value:
    spend(len(states.all()))
    place = states.place(x)
    return tuple(ONE if other == place else ZERO for other in range(len(states.values)))


@builtin(r"invariant(P,\pi)", r"whether πP=π", r"invariant(P,\pi)")
def invariant(matrix: Matrix, law: Vector) -> bool:
    matrices.side_of(matrix)
    return equal(arithmetic.multiply(law, matrix), law)


@builtin(r"flow(P,\pi)", "the matrix of flows π(x)P(x,y)", r"flow(P,\pi)(0,1)=1/5")
def flow(matrix: Matrix, law: Vector) -> Matrix:
    if len(law) != matrices.side_of(matrix):
        raise undefined("the distribution needs one entry for each row")
    spend(len(law) ** 2)
    pairs = zip(law, matrix.rows, strict=True)
    return matrices.of_rows([scalars.multiply(mass, p) for p in row] for mass, row in pairs)


@builtin(r"reversible(P,\pi)", "whether the flows are symmetric", r"reversible(P,\pi)")
def reversible(matrix: Matrix, law: Vector) -> bool:
    flows = flow(matrix, law)
    return equal(flows, matrices.transpose(flows))


@builtin(
    "stationary(P)", "the invariant distribution; undefined unless unique", r"stationary(P)=\pi"
)
def stationary(chain: Square) -> Vector:
    span = range(len(_chain(chain).rows))
    balance = [[chain.rows[x][y] - int(x == y) for x in span] for y in span]
    if len(_closed_classes(chain)) > 1:
        raise undefined("this chain has more than one invariant distribution")
    return matrices.solve(
        matrices.of_rows([*balance, [ONE for _ in span]]), [*(ZERO for _ in span), ONE]
    )


@builtin(
    "reaches(P,x,y)", "whether y, or a set, can be reached in 0 or more steps", "reaches(P,0,1)"
)
def reaches(chain: Square, x: Value, y: Value) -> bool:
    return not chain.places(y).isdisjoint(chain.distances(chain.states.place(x)))


def _reach(chain: Square) -> list[set[int]]:
    return [set(chain.distances(place)) for place in range(len(chain.rows))]


def _classes(reach: list[set[int]]) -> list[set[int]]:
    found = [{y for y in ahead if x in reach[y]} for x, ahead in enumerate(reach)]
    return [members for x, members in enumerate(found) if x == min(members)]


def _closed_classes(chain: Square) -> list[set[int]]:
    reach = _reach(chain)
    return [members for members in _classes(reach) if reach[min(members)] == members]


@builtin("irreducible(P)", "whether every state reaches every other", "irreducible(P)")
def irreducible(chain: Square) -> bool:
    backwards = Square(chain.matrix, tuple(zip(*chain.rows, strict=True)), chain.states)
    return len(chain.distances(0)) == len(backwards.distances(0)) == len(chain.rows)


@builtin("classes(P)", "the set of communicating classes", r"classes(P)=\{\{0,1\}\}")
def classes(chain: Square) -> Value:
    return FiniteSet(tuple(map(chain.set_of, _classes(_reach(chain)))))


@builtin("recurrent(P)", "the set of recurrent states", r"recurrent(P)=\{0,1\}")
def recurrent(chain: Square) -> Value:
    return chain.set_of(set().union(*_closed_classes(_chain(chain))))


@builtin("transient(P)", "the set of the others", r"transient(P)=\emptyset")
def transient(chain: Square) -> Value:
    return chain.set_of(set(range(len(chain.rows))).difference(*_closed_classes(_chain(chain))))


@builtin("absorbing(P)", "the set of states that are never left", r"absorbing(P)=\emptyset")
def absorbing(chain: Square) -> Value:
    return chain.set_of({x for x, row in enumerate(_chain(chain).rows) if row[x] == 1})


def _period(chain: Square, members: set[int]) -> int:
    level = chain.distances(min(members))
    return gcd(*(level[x] + 1 - level[y] for x in members for y in members if chain.rows[x][y]))


@builtin("period(P,x)", "the gcd of the times at which x can return", "period(P,0)=1")
def period(chain: Square, x: Value) -> int:
    place = chain.states.place(x)
    found = _period(chain, next(c for c in _classes(_reach(chain)) if place in c))
    if not found:
        raise undefined("this state never returns, so it has no period")
    return found


@builtin("aperiodic(P)", "whether every state has period 1", "aperiodic(P)")
def aperiodic(chain: Square) -> bool:
    periods = {_period(chain, members) for members in _classes(_reach(chain))}
    if periods == {0, 1}:
        raise undefined("a state never returns, so it has no period")
    return periods == {1}


def _before_target(chain: Square, target: set[int]) -> Square:
    """The chain stopped at the target."""
    rows = [(ZERO,) * len(row) if x in target else row for x, row in enumerate(_chain(chain).rows)]
    return Square(chain.matrix, tuple(rows), chain.states)


def _first_step(chain: Square, unknowns: list[int], gains: list[fmpq], start: int) -> Scalar:
    """Solve h = gain + Ph on some states, with h = 0 on the others."""
    system = [[int(x == y) - chain.rows[x][y] for y in unknowns] for x in unknowns]
    return matrices.solve(matrices.of_rows(system), gains)[unknowns.index(start)]


@builtin("hitprob(P,x,A)", "the chance of ever being in A, a state or a set", "hitprob(P,0,1)=1")
def hitting_probability(chain: Square, x: Value, goal: Value) -> Value:
    start, target = chain.states.place(x), chain.places(goal)
    reach = _reach(_before_target(chain, target))
    unknowns = [y for y, ahead in enumerate(reach) if y not in target and ahead & target]
    if start not in unknowns:
        return ONE if start in target else ZERO
    gains = [sum((chain.rows[y][z] for z in target), ZERO) for y in unknowns]
    return _first_step(chain, unknowns, gains, start)


@builtin("hittime(P,x,A)", "the mean number of steps to A; 0 from inside it", "hittime(P,0,1)=3")
def hitting_time(chain: Square, x: Value, goal: Value) -> Value:
    start, target = chain.states.place(x), chain.places(goal)
    reach = _reach(_before_target(chain, target))
    unknowns = sorted(reach[start] - target)
    if not all(reach[y] & target for y in unknowns):
        return Infinity(1)
    return _first_step(chain, unknowns, [ONE] * len(unknowns), start) if unknowns else ZERO


@builtin("returntime(P,x)", "the mean number of steps to come back", "returntime(P,0)=5/3")
def return_time(chain: Square, x: Value) -> Value:
    row = _chain(chain).rows[chain.states.place(x)]
    steps = [
        (p, hitting_time(chain, y, x)) for p, y in zip(row, chain.states.values, strict=True) if p
    ]
    if any(isinstance(time, Infinity) for _, time in steps):
        return Infinity(1)
    return scalars.add(ONE, scalars.total(scalars.multiply(p, scalar(time)) for p, time in steps))


@builtin(
    r"mixingtime(P,\varepsilon)",
    "the first n at which every row of Pⁿ is within ε (by default 1/4) of stationarity",
    "mixingtime(P,1/100)=3",
)
def mixing_time(chain: Square, tolerance: fmpq = fmpq(1, 4)) -> int:  # noqa: B008
    law, power, steps = stationary(chain), matrices.identity(len(chain.rows)), 0
    while any(scalars.compare(total_variation(row, law), tolerance) > 0 for row in power.rows):
        spend(100 + 10 * len(law) ** 2)
        power, steps = matrices.multiply(power, chain.matrix), steps + 1
    return steps
