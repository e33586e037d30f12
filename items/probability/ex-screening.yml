kind: example
title: A positive test for a rare disease
short: A positive test
tags: [probability]
provenance: {statement: ai-generated, proof: ai-generated}
states: ['\text{ill}', '\text{well}']
defines:
  p: (a, 1-a)
  L: (b, c)
  s: bayes(q, L)
statement: |
  An imaginary disease affects $a=1\%${let} of a town. A test flags $b=90\%${let}
  of those who have it, and $c=5\%${let} of those who don't. You test positive. The chance
  that you are ill is only $\Pr(\text{ill}\mid+)=2/13${= q(\text{ill})}, or about
  [15%]{\approx q(\text{ill})}. A second positive test raises it to about
  [77%]{\approx s(\text{ill})}.
figures:
  - bars(q)
  - bars(s)
given: The rates above. Two tests of one person err independently.
facts:
  F1: |
    [[thm-bayes]]: multiply the prior $p$ by the likelihood $L$, and divide by the total $Z$ to get
    the posterior $q$.
steps:
  '1.1':
    by: [given, algebra]
    text: |
      A share $0.009${= p(\text{ill})L(\text{ill})} of the town is ill and flagged, and a share
      $0.0495${= p(\text{well})L(\text{well})} is well and flagged. False alarms
      [outnumber]{check p(\text{well})L(\text{well}) > p(\text{ill})L(\text{ill})} true ones, because
      there are so many more people to raise them.
  '2.1':
    by: [F1, '1.1']
    text: |
      In all $Z=0.0585$, so [F1] gives $q(\text{ill})=0.009/0.0585=2/13$.
  '3.1':
    by: [F1, '2.1']
    text: |
      For the second test, the prior is the posterior of step 2.1. Each positive result multiplies
      the odds by $L(\text{ill})/L(\text{well})=18$, which takes them from
      $2/11${= q(\text{ill})/q(\text{well})} to $36/11${= s(\text{ill})/s(\text{well})}. The new
      posterior is $s=(36/47,11/47)$.
