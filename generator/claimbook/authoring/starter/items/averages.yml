kind: page
title: Averages
summary: What a random quantity comes to in the long run.
items: [def-expected-value]
examples: [ex-loaded-die]
