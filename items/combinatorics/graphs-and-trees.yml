kind: page
title: Graphs and their trees
summary: A determinant counts the spanning trees of a graph, however many there are.
items: [thm-matrix-tree]
examples: [ex-petersen]
