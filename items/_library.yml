title: Worked mathematics
macros:
  \N: \mathbb{N}
  \R: \mathbb{R}
