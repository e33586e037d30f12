macros:
  \half: \tfrac12
  \R: \mathbb{R}
  \Q: \mathbb{Q}
