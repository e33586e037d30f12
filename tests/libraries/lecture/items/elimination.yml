kind: example
title: Row reduction
provenance: {statement: ai-generated}
statement: |
  Row reduce the augmented matrix:
  $$\left[\begin{array}{cc|c}1&2&5\\3&4&11\end{array}\right]\xrightarrow{R_2-3R_1}\left[\begin{array}{cc|c}1&2&5\\0&-2&-4\end{array}\right]\sim\left[\begin{array}{cc|c}1&0&1\\0&1&2\end{array}\right].$$
  So $x=1${let} and $y=2${let}, and indeed $x+2y=5$ and $3x+4y=11$.
