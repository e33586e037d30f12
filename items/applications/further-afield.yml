kind: page
title: Integrals, codes and games
summary: |
  Three small calculations from three trades: estimate an area from a few samples, repair a damaged
  message, and keep a goalkeeper guessing.
examples: [ex-simpson, ex-hamming, ex-penalty]
