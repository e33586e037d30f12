kind: page
title: First, on $\R^n$
summary: It ends in \ref{rem-wide}, and \cref{second} follows.
items: [rem-signs, thm-rows, rem-wide]
