kind: remark
title: '50% of R&D [sic] #1_a'
provenance: {statement: ai-generated}
authors: ['A \input{secret} B']
statement: |
  [Bracket] first: 5% of R&D, #1, a_b, ~, ^^5c, {braces}, a -- b, \\input{secret} and
  `\input{secret} \end{document}`. Erdős, naïve, α ≤ β, x̄, ℝ², ½ and ✓.

  > [!WARNING]
  > An alert, with a footnote.[^a] And again.[^a]

  [^a]: It has $$a=b$$ and one of its own.[^b]

      - and a list

  [^b]: The inner note.

  - [x] one
    1. two
    5. five
       - three
         - four
           - five deep
             - six deep
               - seven deep

  ```python
  if a % b:  # \end{code} \input{secret}
      print('x')
  ```

  See [a site](https://example.org/a_b%20c?x=1&y=~2#top), [@made_up, p. 3] and [see @made_up].

  ![A square](square.svg)

  ---

  ```tikzcd A square of maps
  \span A \arrow[r, "f"] & \R % a comment
  ```
