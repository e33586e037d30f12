kind: page
title: Counting
summary: Two ways to a count. Overshoot and correct, or guess the answer and show that it grows in the right way.
items: [thm-inclusion-exclusion]
examples: [ex-derangements, ex-sum-of-cubes, exr-coprime-count]
