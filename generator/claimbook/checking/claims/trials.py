"""Tries a general statement exactly, on seeded random instances."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from claimbook.algebra import Declaration, Scope, Value, bind, matrix, to_latex, vector
from claimbook.checking.claims.draws import Draw, Drawn
from claimbook.checking.claims.judging import Outcome, judge_marked
from claimbook.checking.claims.scopes import Scopes
from claimbook.model.claim import Trial
from claimbook.model.item import Item, Trials
from claimbook.model.text import Mark
from claimbook.typesetting import typesetter

_SEED = 1953
_ATTEMPTS_FOR_A_NEW_INSTANCE = 20


class _Instance(Struct, frozen=True):
    size: int
    values: tuple[tuple[str, str], ...]
    scope: Scope


def instances(
    item: Item, trials: Trials, draws: dict[str, Draw], scopes: Scopes
) -> list[_Instance]:
    """Distinct instances, the smallest and simplest first. Raises `Undecided` for a bad name."""
    found = []
    for size, drawn in _draw(trials, draws):
        values = {name: _value(each) for name, each in zip(draws, drawn, strict=True)}
        own = [scopes.expand(state.value) for state in item.states]
        states = own if len(own) == size else [str(label) for label in range(1, size + 1)]
        bound = [bind(scopes.expand(name), value) for name, value in values.items()]
        shown = tuple((name, to_latex(value)) for name, value in values.items())
        found.append(_Instance(size, shown, scopes.with_values(item, bound, states)))
    return sorted(found, key=lambda each: (each.size, sum(len(latex) for _, latex in each.values)))


def _draw(trials: Trials, draws: dict[str, Draw]) -> Iterator[tuple[int, tuple[Drawn, ...]]]:
    from numpy.random import default_rng  # only libraries with trials pay for the import

    sizes = sorted(set(trials.sizes))
    seen: set[tuple[Drawn, ...]] = set()
    for done, size in enumerate(sizes, 1):
        random = default_rng([_SEED, size])
        # A size with few distinct instances leaves its share to the next.
        wanted, misses = max(trials.count * done // len(sizes), len(seen) + 1), 0
        while len(seen) < wanted and misses < _ATTEMPTS_FOR_A_NEW_INSTANCE:
            drawn = tuple(draw(random, size) for draw in draws.values())
            misses = misses + 1 if drawn in seen else 0
            if not misses:
                seen.add(drawn)
                yield size, drawn


def _value(drawn: Drawn) -> Value:
    if isinstance(drawn, Fraction):
        return vector([drawn])[0]
    return matrix(drawn) if isinstance(drawn[0], tuple) else vector(drawn)


def try_on(
    cases: list[_Instance], latex: str, marks: tuple[Mark, ...], scopes: Scopes
) -> tuple[Trial, Outcome]:
    tex = typesetter(scopes.library.settings.macros)
    used: dict[Declaration, None] = {}
    for tried, instance in enumerate(cases, 1):
        outcome = judge_marked(None, marks, instance.scope, tex)
        used |= dict.fromkeys(each for each in outcome.used if each.origin)
        if outcome.status not in ("confirmed", "input", "tested"):
            values = ", ".join(f"{name}={value}" for name, value in instance.values)
            where = f"on {instance.size} state{'s' * (instance.size != 1)}, with {values}"
            reason = f"{outcome.reason}; {where}" if outcome.reason else where
            return Trial(latex, outcome.status, tried, instance.values), replace(
                outcome, reason=reason
            )
    outcome = Outcome(
        "tested", reason=f"held on {len(cases):,} instances", used=tuple(used), reaches_input=True
    )
    return Trial(latex, "tested", len(cases)), outcome
