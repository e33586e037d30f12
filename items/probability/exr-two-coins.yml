kind: exercise
title: Which coin was tossed?
tags: [probability]
provenance: {statement: ai-generated, proof: ai-generated}
mentions: [thm-bayes]
statement: |
  A bag holds $m=9${let} fair coins and a coin with heads on both sides. You draw a coin, toss it
  $k=3${let} times, and see only heads. How likely is it to be the odd coin?
hint: The hypotheses of \cref{thm-bayes} are "fair" and "odd". Find the likelihood under each.
solution: |
  The odd coin has the prior probability $\frac{1}{m+1}=\frac{1}{10}$, and is sure to show heads.
  A fair coin shows only heads with probability $2^{-k}=\frac18$. So the observation has probability
  $$\frac{1}{m+1}+\frac{m}{m+1}\cdot2^{-k}=\frac{17}{80},$$
  and by \cref{thm-bayes} the posterior probability of the odd coin is
  $\frac{1}{1+m\cdot2^{-k}}=\frac{8}{17}$. A fair coin is still [the likelier]{check m\cdot2^{-k}>1}.
