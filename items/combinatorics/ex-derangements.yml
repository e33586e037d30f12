kind: example
title: Nobody gets their own hat
short: Derangements
tags: [combinatorics, probability]
provenance: {statement: ai-generated, proof: ai-generated}
constants: [e]
defines:
  H: \{1,\dots,n\}
  f(s): '|\{k \in H : s(k) = k\}|'
  D: '|\{s \in permutations(H) : f(s) = 0\}|'
statement: |
  A cloakroom hands $n=5${let} hats back at random. Of the $n!=120$ ways to do it, $D=44$ give nobody the
  right hat. The chance of this, $D/n!=11/30\approx0.367$, is already close to
  $1/e\approx0.368${check |D/n! - 1/e| < 1/(n+1)!}, and a larger party would hardly change it.
given: A fault is a guest who gets their own hat.
facts:
  F1: |
    [[thm-inclusion-exclusion]]: count with alternating signs the ways of having at least a given
    set of faults.
steps:
  '1.1':
    by: [given]
    text: |
      There are $\binom nk$ sets of $k$ guests. If those get their own hats, the rest can be handed
      out in $(n-k)!$ ways, and $\binom nk(n-k)!=n!/k!${for k \in \{0,\dots,n\}}.
  '2.1':
    by: [F1, '1.1', algebra]
    text: |
      By [F1],
      $$D=\sum_{k=0}^n(-1)^k\frac{n!}{k!}=120-120+60-20+5-1=44.$$
  '3.1':
    by: ['2.1']
    text: |
      Divided by $n!$, the sum in step 2.1 is the start of the series for $1/e${label}. Its terms alternate
      and shrink, so the error is less than the next of them, $1/(n+1)!=1/720$.
remarks: |
  The checker does not take the formula's word for it: $D$ is defined by going through all the
  permutations.
