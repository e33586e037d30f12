kind: page
title: Matrices at work
summary: A matrix can run a recurrence, and it can find the best answer to equations that have none.
items: [thm-least-squares]
examples: [ex-line-fit, ex-fibonacci]
