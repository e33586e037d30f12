title: Worked mathematics
macros:
  \E: \mathbb{E}
  \N: \mathbb{N}
  \R: \mathbb{R}
  \Z: \mathbb{Z}
