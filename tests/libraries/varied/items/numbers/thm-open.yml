kind: theorem
title: Every perfect number is even
provenance: {statement: ai-generated}
proved_here: false
deps: [def-odd]
statement: No perfect number is odd.
formal: {name: Parity.perfect_even, status: open}
