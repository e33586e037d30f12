kind: example
title: Normal scores
provenance: {statement: ai-generated}
statement: |
  SAT scores have $\mu=1100${let} and $\sigma=200${let}, and follow $X\sim N(\mu,\sigma^2)${let}. For a score of $x=1190${let},
  $$z=\frac{x-\mu}{\sigma}=\frac{1190-1100}{200}=0.45,$${let}
  so $P(X>1190)=1-\Phi(0.45)\approx0.3264$. About [33%]{\approx P(X>x)} of students score higher.
  For $q=0.9${let}, the percentile is $\mu+1.28\sigma=1100+1.28\times200=1356$, since $\Phi^{-1}(q)\approx1.28$.
