"""Tries a general statement exactly, on seeded random instances."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from claimbook.algebra import Scope, Value, bind, matrix, to_latex, vector
from claimbook.algebra.limits import MAX_STEPS, Meter
from claimbook.checking.claims.draws import Draw, Drawn
from claimbook.checking.claims.judging import judge_marked
from claimbook.checking.claims.scopes import Scopes
from claimbook.model.claim import Trial
from claimbook.model.item import Item, Trials
from claimbook.model.text import Mark
from claimbook.typesetting import typesetter
from claimbook.verdict import HOLDING, Declared, Verdict

_SEED = 1953
_ATTEMPTS_FOR_A_NEW_INSTANCE = 20
_STEPS_TO_READ_A_CHECK = 100
MAX_DRAWN = 300_000
"""Numbers in all the instances of one item."""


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
        room = MAX_DRAWN // len(sizes)
        while len(seen) < wanted and misses < _ATTEMPTS_FOR_A_NEW_INSTANCE and room > 0:
            drawn = tuple(draw(random, size) for draw in draws.values())
            room -= _count(drawn)
            misses = misses + 1 if drawn in seen else 0
            if not misses:
                seen.add(drawn)
                yield size, drawn


def _count(drawn: Drawn | tuple[Drawn, ...]) -> int:
    return 1 if isinstance(drawn, Fraction) else sum(map(_count, drawn))


def _value(drawn: Drawn) -> Value:
    if isinstance(drawn, Fraction):
        return vector([drawn])[0]
    return matrix(drawn) if isinstance(drawn[0], tuple) else vector(drawn)


def try_on(
    cases: list[_Instance], latex: str, marks: tuple[Mark, ...], scopes: Scopes, steps: int
) -> tuple[Trial, Verdict]:
    """On as many instances as fit in so many steps. The page says how many those were."""
    tex = typesetter(scopes.library.settings.macros)
    used: dict[Declared, None] = {}
    held = 0
    for instance in cases:
        meter = Meter()
        meter.left = allowed = min(meter.left, steps)
        verdict = judge_marked(None, marks, instance.scope, tex, meter=meter)
        if verdict.obstacle == "limit" and allowed < MAX_STEPS and held:
            break
        if verdict.status not in HOLDING:
            values = ", ".join(f"{name}={value}" for name, value in instance.values)
            where = f"on {instance.size} state{'s' * (instance.size != 1)}, with {values}"
            reason = f"{verdict.reason}; {where}" if verdict.reason else where
            trial = Trial(latex, verdict.status, held + 1, instance.values)
            return trial, replace(
                verdict, reason=reason, used=tuple(d for d in verdict.used if d.origin)
            )
        used |= dict.fromkeys(each for each in verdict.used if each.origin)
        held += 1
        steps -= allowed - meter.left + _STEPS_TO_READ_A_CHECK
    reason = f"held on {held:,} instances" + ", all that the budget allows" * (held < len(cases))
    verdict = Verdict("tested", reason=reason, used=tuple(used), reaches_input=True)
    return Trial(latex, "tested", held), verdict
