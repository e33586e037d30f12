title: Algebra and numbers
summary: Primes, remainders and matrices, in exact arithmetic.
order: [primes-and-congruences, matrices-at-work]
