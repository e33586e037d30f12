"""The graph of a proof: its steps and the facts that they cite, from `by` alone."""

from collections.abc import Callable

from claimbook.model.item import Item, Proof
from claimbook.rendering.graphs.drawing import draw, pill
from claimbook.rendering.graphs.reduction import Arrow, arrows_of, reduced

MAX_STEPS = 60
MAX_FACTS = 60
MAX_ARROWS = 150
# Up to here every citation has its arrow; more would make a tangle.
_PLAIN_ARROWS = 10


def step_graph(proof: Item | Proof, name: str, anchor: Callable[[str], str]) -> str:
    """`name` is unique on the page."""
    count = min(len(proof.steps), MAX_STEPS)
    while True:
        facts, steps, cited = _citations(proof, count)
        citations = sum(map(int.bit_count, cited))
        arrows = _unimplied(cited) if citations > _PLAIN_ARROWS else arrows_of(cited)
        if len(arrows) <= MAX_ARROWS:
            break
        count = count * 3 // 4
    if not arrows:
        return ""
    boxes = [pill("fact", label, "#" + anchor(label)) for label in facts]
    boxes += [pill("step", number, "#" + anchor(number)) for number in steps[:-1]]
    boxes.append(pill("last-step", steps[-1], "#" + anchor(steps[-1])))
    note = "An arrow leads to a step from what it cites."
    if len(arrows) < citations:
        note += " Arrows that others imply are left out."
    if count < len(proof.steps):
        note += f" Showing the last {count} of {len(proof.steps)} steps."
    if len(facts) == MAX_FACTS < len(proof.facts):
        note += f" Showing {MAX_FACTS} of {len(proof.facts)} facts."
    return draw(boxes, arrows, style="pills", name=f"steps-{name}", title="Step graph", note=note)


def _unimplied(cited: list[int]) -> list[Arrow]:
    return reduced(cited, len(cited), lambda premise, user: bool(cited[user] >> premise & 1))


def _citations(proof: Item | Proof, count: int) -> tuple[list[str], list[str], list[int]]:
    """The facts that the last `count` steps cite, and the numbers of those steps.

    The third list has what each fact and then each step cites, as a set of bits.
    """
    steps = proof.steps[len(proof.steps) - count :]
    used = {citation.name for step in steps for citation in step.by if citation.kind == "fact"}
    facts = [fact.label.value for fact in proof.facts if fact.label.value in used][:MAX_FACTS]
    numbers = [step.number.value for step in steps]
    bit = {name: 1 << index for index, name in enumerate(facts + numbers)}
    cited = [0] * len(facts)
    for step in steps:
        mask = 0
        for citation in step.by:
            if citation.kind != "method":
                mask |= bit.get(citation.name, 0)
        cited.append(mask & ~bit[step.number.value])
    return facts, numbers, cited
