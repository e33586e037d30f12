kind: exercise
title: A long sum
provenance: {statement: human, proof: human}
statement: Add up the first $n=50${let} odd numbers.
hint: Think of a quadrangle, as in \cref{thm-odd-sum}.
solution: By \eqref{odd-sum} the grand total is $n^2=2500$.
