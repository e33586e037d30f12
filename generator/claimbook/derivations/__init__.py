"""Follows the algebra of a text that declares nothing, by trying numbers for its letters.

This finds evidence and never proof: a link is at best `tested`, and at worst `suspect`.

- `chains` picks the `equations` out of a formula, and `reading` turns each side into one of the
  `expressions`, with `dots` written out.
- `points` gives numbers to letters, and finds those at which an equation holds.
- `steps` puts a text's equations in order, and `worlds` collects what they set letters to.
  `assumptions` adds the terms of its sequences, and the usual meaning of `P(n,k)`.
- `evidence` says why an equation holds. `suspicion` looks for one that nothing else in the text
  agrees with, and that one of the `slips` would bring into line.
"""

from claimbook.derivations.chains import computes
from claimbook.derivations.following import Followed, follow, names_cancel
from claimbook.derivations.steps import Occurrence
from claimbook.derivations.suspicion import LACKS_A_TERM

__all__ = ["LACKS_A_TERM", "Followed", "Occurrence", "computes", "follow", "names_cancel"]
