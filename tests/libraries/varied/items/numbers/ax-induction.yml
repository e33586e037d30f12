kind: axiom
title: Induction
provenance: {statement: ai-generated}
statement: A set of naturals that holds $0$ and is closed under successors holds them all.
