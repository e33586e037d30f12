title: Worked mathematics
numbered: true
macros:
  \N: \mathbb{N}
  \R: \mathbb{R}
