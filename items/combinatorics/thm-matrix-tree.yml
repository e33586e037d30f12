kind: theorem
title: Kirchhoff's matrix-tree theorem
short: Matrix-tree theorem
tags: [graphs, linear-algebra]
provenance: {statement: ai-adapted}
proved_here: false
statement: |
  The **Laplacian** of a finite simple graph is the diagonal matrix of its degrees less its adjacency
  matrix. A **spanning tree** is a set of edges that connects all the vertices and has no cycle.

  A connected graph has as many spanning trees as the product of its Laplacian's nonzero eigenvalues,
  with their multiplicities, divided by the number of vertices.
sources:
  - cite: biggs
    locator: Chapter 6
