kind: page
title: Squares
summary: After [@tiles]; the main formula is \eqref{odd-sum}.
items: [thm-odd-sum, lem-wide, conj-tiles]
examples: [exr-fifty]
