"""What the variables of a `for` run over, where that is infinite or may be."""

from flint import fmpq

from claimbook.algebra.errors import unsupported
from claimbook.algebra.evaluation import ranges
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.names.resolving import Variable
from claimbook.algebra.readings import Question, choose
from claimbook.algebra.tree.nodes import (
    Below,
    Between,
    Node,
    OverSet,
    OverStates,
    Power,
    Range,
    walk,
)
from claimbook.algebra.tree.shapes import mentions
from claimbook.algebra.values import sets
from claimbook.algebra.values.kinds import FiniteSet, Infinity, Interval, NumberSet, Set

_NATURALS = sets.numbers("N", "0")


class Domains:
    def __init__(self, trees: list[Node]) -> None:
        self._exponents = [n.exponent for tree in trees for n in walk(tree) if isinstance(n, Power)]
        self.is_widened = False
        """A range is being read as more than the finite one that it usually stands for."""

    def infinite(self, step: Range, place: Place) -> Set | None:
        """None for a finite range."""
        name = step.variables[0]
        match step:
            case OverSet(variables, written):
                collection = sets.set_of(place.value(written))
                if isinstance(collection, FiniteSet):
                    return None
                if len(variables) > 1:
                    raise unsupported("give each variable its own infinite range")
                return collection
            case Between():
                ranges.require_integers(step, place)
            case Below(bound=bound) if not isinstance(bound, Variable):
                if self._widens(rf"{name} may be negative too: write 0\le {name}<..."):
                    last = fmpq(ranges.last_below(step, place))
                    return NumberSet("Z", Interval(Infinity(-1), last, False, True))
            case OverStates() if self._may_count(name) and place.states.all():
                if self._widens(
                    rf"{name} may be a state or any natural number: write {name} \in ..."
                ):
                    return _NATURALS
        return None

    def _may_count(self, name: str) -> bool:
        is_exponent = any(mentions(exponent, name) for exponent in self._exponents)
        return name in ("n", "t") or (name in ("k", "m") and is_exponent)

    def _widens(self, advice: str) -> bool:
        is_wider = bool(choose(Question(advice, usual=0)))
        self.is_widened |= is_wider
        return is_wider
