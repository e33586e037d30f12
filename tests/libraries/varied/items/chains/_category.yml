title: Markov chains on $\{0,\dots,n\}$
summary: Kernels, and the laws that they leave alone.
