kind: conjecture
title: There are no more Fermat primes
tags: [number-theory]
provenance: {statement: ai-generated}
statement: |
  Every Fermat number from the one that refutes \cref{fs-fermat-primes} onwards is composite.[^open]

  [^open]: No single computation, such as that of [@young-buell], can prove this, though one could
      refute it.
