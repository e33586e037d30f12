kind: page
title: Primes and congruences
summary: Fermat was right about powers modulo a prime, which now guards secrets, and wrong about a famous list of primes.
items: [thm-fermat-little]
examples: [ex-rsa, fs-fermat-primes, conj-fermat-composite, exr-large-power]
