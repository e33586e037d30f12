kind: remark
title: All kinds of *markup*
deps: [def-gap]
facts:
  F1: '[[def-gap]] and [[rem-displays|its **displays**]]'
statement: |
  # Heading

  The gap is [positive]{check gap(1)>0} by [F1], *and* $\bar m>0$, and 2*3*4 is `code`.

  > 1. [a link](https://example.org "title") and ![a picture](a.png)
  > 5. $$\half \in \R$$

  | a | b |
  |---|---|
  | c | d |

  ---

  ```python sum.py
  for x in xs:
      s += x
  ```
provenance: {statement: human}
reviews:
  - kind: judge
    actor: tool
    verdict: pass
    by: this test
    date: 2027-01-02
    digest: sha256:2e0f127c100bca610a1016f2ad6e8db4
