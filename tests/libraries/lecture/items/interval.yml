kind: example
title: A confidence interval
provenance: {statement: ai-generated}
statement: |
  A sample of $n=19${let} dolphins has $\bar x=4.4${let} and $s=2.3${let}. Then $SE=s/\sqrt n=2.3/\sqrt{19}\approx0.528${let}, and with $df=n-1=18${let} we have $t^*=2.10${let}.
  The [95%]{label} confidence interval is
  $$(\bar x-t^*\,SE,\ \bar x+t^*\,SE)\approx(3.29,\ 5.51).$$
  The margin of error is $t^*\,SE=2.10\times0.528\approx1.11$.
