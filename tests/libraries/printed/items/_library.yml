title: Notes on $\R$ & more
numbered: true
macros:
  \R: \mathbb{R}
  \H: \mathcal{H}
  \span: \operatorname{span}
  \norm: \lVert#1\rVert
