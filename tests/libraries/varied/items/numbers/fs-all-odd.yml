kind: false-statement
title: Every prime is odd
provenance: {statement: ai-generated, proof: ai-generated}
deps: [def-odd]
statement: Every prime number is odd.
steps:
  1.1: {by: [algebra], text: "The prime $2$ is even, as $2=2\\cdot1$."}
