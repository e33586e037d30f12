kind: example
title: A recurrence
provenance: {statement: ai-generated}
statement: |
  Let $T(1)=1${let} and $T(n)=2T(n/2)+n${let}. Then $T(2)=4$, $T(4)=12$ and $T(8)=32$, and in general $T(2^k)=(k+1)2^k${for k \in \mathbb{N}}, so $T(n)=\Theta(n\log n)$.
