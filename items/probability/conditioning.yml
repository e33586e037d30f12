kind: page
title: Learning from evidence
summary: Bayes's rule says how far an observation should move a belief. It is often less far than it feels.
items: [thm-bayes]
examples: [ex-screening, exr-two-coins]
