kind: definition
title: Odd integers, $n=2k+1$
short: Odd
provenance: {statement: ai-generated}
deps: [ax-induction]
statement: An integer is **odd** if it is $2k+1$ for some $k\in\mathbb{Z}$.
