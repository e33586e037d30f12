kind: corollary
title: No perfect number is an odd square
provenance: {statement: ai-generated, proof: ai-generated}
statement: If $n$ is odd, then $n^2$ is not perfect.
facts:
  F1: "[[thm-odd-square]]."
  F2: "[[thm-open]]."
steps:
  1.1: {by: [F1, F2], text: "Combine [F1] and [F2]."}
