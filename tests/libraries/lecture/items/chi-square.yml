kind: example
title: A chi-square test
provenance: {statement: ai-generated}
statement: |
  Of $n=275${let} jurors in $k=4${let} groups:

  | | White | Black | Hispanic | Other |
  |---|---|---|---|---|
  | Observed, $O${let} | 205 | 26 | 25 | 19 |
  | Share of voters, $p${let} | 0.72 | 0.07 | 0.12 | 0.09 |
  | Expected, $E=np${let} | 198 | 19.25 | 33 | 24.75 |

  $$X^2=\sum_{i=1}^k\frac{(O_i-E_i)^2}{E_i}=\frac{(205-198)^2}{198}+\frac{(26-19.25)^2}{19.25}+\frac{(25-33)^2}{33}+\frac{(19-24.75)^2}{24.75}\approx5.89.$${let}
  With $df=k-1=3${let} the p-value is $P(\chi^2_{df}>X^2)=0.117$, so we do not reject at the [5%]{label} level.
