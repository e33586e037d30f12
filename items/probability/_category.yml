title: Probability
summary: Finite problems in which the answer is a fraction, and seldom the one that you expect.
