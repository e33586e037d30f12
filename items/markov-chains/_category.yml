title: Markov chains
summary: Random processes that forget their past, and how to build one that samples what you want.
order: [finite-markov-chains, metropolis-hastings, metropolis-hastings-examples]
