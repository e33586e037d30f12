kind: example
title: An integration by parts
provenance: {statement: ai-generated, proof: ai-generated}
statement: |
  The area under one arch of a sine wave, weighted by the distance from the origin, is
  $\int_0^\pi x\sin x\,dx=\pi$.
figures:
  - plot(x\sin x, 0, \pi, [0, \pi])
steps:
  '1.1':
    by: [algebra]
    text: |
      Differentiate the first factor and integrate the second:
      $$\int_0^\pi x\sin x\,dx=\left[-x\cos x\right]_0^\pi+\int_0^\pi\cos x\,dx.$$
  '2.1':
    by: ['1.1', algebra]
    text: |
      The bracket is $\left[-x\cos x\right]_0^\pi=\pi$, and the remaining integral is
      $\int_0^\pi\cos x\,dx=0$.
