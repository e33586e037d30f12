order: [markov-chains, probability, foundations, algebra, combinatorics, applications]
