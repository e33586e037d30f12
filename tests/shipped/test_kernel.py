"""The kernel that the items define, against one computed in another way."""

from fractions import Fraction

import numpy as np
import pytest

import claimbook
from shipped.changes import LIBRARY

ITEM = """\
kind: example
title: A random instance
deps: [lem-acceptance-ratio, alg-metropolis-hastings]
states: {states}
inputs:
  \\pi: {target}
  Q: {proposal}
statement: $P={kernel}$
"""


def distribution(random, size):
    weights = random.integers(1, 10, size) * (random.random(size) < 0.6)
    weights[random.integers(size)] += 1
    return np.array([Fraction(int(weight), int(weights.sum())) for weight in weights])


def instance(seed):
    random, size = np.random.default_rng(seed), 2 + seed % 5
    return distribution(random, size), np.array([distribution(random, size) for _ in range(size)])


def kernel(target, proposal):
    """From flows, with no acceptance ratio. A state of no mass accepts whatever is proposed."""
    flows = target[:, None] * proposal
    moves, held = proposal.copy(), target > 0
    moves[held] = np.minimum(flows, flows.T)[held] / target[held, None]
    np.fill_diagonal(moves, 0)
    return moves + np.diag(1 - moves.sum(axis=1))


def latex(matrix):
    rows = r" \\ ".join(" & ".join(map(str, row)) for row in matrix)
    return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"


def verdict(target, proposal, claimed):
    text = ITEM.format(
        states=list(range(len(target))),
        target=f"({', '.join(map(str, target))})",
        proposal=latex(proposal),
        kernel=latex(claimed),
    )
    [claim] = claimbook.check_item(LIBRARY, "ex-random", text).claims
    return claim.status


INSTANCES = [instance(seed) for seed in range(60)]


@pytest.mark.parametrize(("target", "proposal"), INSTANCES)
def test_the_defined_kernel_is_the_one_from_numpy(target, proposal):
    expected = kernel(target, proposal)
    assert verdict(target, proposal, expected) == "confirmed"
    expected[-1, 0] += Fraction(1, 10**30)
    assert verdict(target, proposal, expected) == "refuted"


def test_the_instances_have_zeros_of_every_kind():
    assert sum((target == 0).any() for target, _ in INSTANCES) >= 20
    assert sum((target > 0).all() for target, _ in INSTANCES) >= 5
    assert sum(((proposal > 0) & (proposal.T == 0)).any() for _, proposal in INSTANCES) >= 20
