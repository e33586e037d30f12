"""Which imports become `deps`. Imports may form loops through solutions, and `deps` may not."""

from collections.abc import Callable

from claimbook.importing.formalpedia.environment import Entry
from claimbook.model.graph import components

# Each tier keeps fewer and more important imports. A loop is cut at those that drop out first.
_TIERS: tuple[Callable[[Entry], tuple[str, ...]], ...] = (
    lambda entry: entry.stated + entry.main + entry.further,
    lambda entry: entry.stated + entry.main,
    lambda entry: entry.stated,
)


def dependencies(entries: dict[str, Entry]) -> Callable[[str], list[str]]:
    """For a module, the modules of this copy that it rests on."""
    ranks = [_ranks(entries, tier) for tier in _TIERS]

    def order(module: str) -> tuple[list[int], str]:
        return [rank[module] for rank in ranks], module

    def of(module: str) -> list[str]:
        targets = dict.fromkeys(_TIERS[0](entries[module]))
        return [name for name in targets if name in entries and order(name) < order(module)]

    return of


def _ranks(entries: dict[str, Entry], tier: Callable[[Entry], tuple[str, ...]]) -> dict[str, int]:
    """What is imported comes first; modules on one loop share a rank."""
    loops = components(
        sorted(entries), lambda module: (name for name in tier(entries[module]) if name in entries)
    )
    return {module: rank for rank, loop in enumerate(loops) for module in loop}
