r"""Knowledge-base sites for mathematics, with every number recomputed from the text.

import claimbook

library = claimbook.load("items")
for finding in claimbook.check(library).errors:
    print(finding.position, finding.message)

# Try a model's output against the library, without writing a file.
claimbook.check_item(library, "ex-new", yaml_text).ok

claimbook.evaluate(r"\binom{6}{2}/2").value  # "15/2"
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from claimbook.api import (
        Evaluation,
        Library,
        NoLibrary,
        Report,
        check,
        check_documents,
        check_item,
        evaluate,
        load,
    )

__all__ = [
    "Evaluation",
    "Library",
    "NoLibrary",
    "Report",
    "check",
    "check_documents",
    "check_item",
    "evaluate",
    "load",
]


def __getattr__(name: str) -> Any:
    # On first use, so that each command imports only what it needs.
    if name not in __all__:
        raise AttributeError(f"module 'claimbook' has no attribute {name!r}")
    from claimbook import api

    return getattr(api, name)
