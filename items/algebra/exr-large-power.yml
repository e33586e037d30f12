kind: exercise
title: The remainder of a large power
tags: [number-theory]
provenance: {statement: ai-generated, proof: ai-generated}
deps: [thm-fermat-little]
statement: |
  Find the remainder of $a^n$ on division by $p$, for $a=3${let}, $n=100${let} and $p=7${let}.

  > [!TIP]
  > You need no calculator.
hint: Cancel $a$ in \cref{thm-fermat-little}, and then divide $n$ by the exponent that is left.
solution: |
  Since $p$ does not divide $a$, \cref{thm-fermat-little} gives $a^{p-1}\equiv1\pmod p$. Now
  $n=16(p-1)+4$, so $a^n\equiv a^4\pmod p$. As $a^4=81=11p+4$, the remainder is
  $4${= a^n \bmod p}.
