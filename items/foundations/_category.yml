title: Foundations
summary: The little set theory and measure theory that it takes to say what a Markov kernel is.
order: [standard-borel-spaces, measures-and-kernels]
