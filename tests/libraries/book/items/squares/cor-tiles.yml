kind: corollary
title: Chessboards
provenance: {statement: human, proof: human}
statement: A chessboard has a pleasing tiling, as in \eqref{wide}.
facts:
  F1: Conjecture \ref{conj-tiles}.
steps:
  1.1: {by: [F1], text: 'Apply [F1].'}
