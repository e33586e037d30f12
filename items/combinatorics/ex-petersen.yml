kind: example
title: The spanning trees of the Petersen graph
short: Petersen graph
tags: [graphs, linear-algebra]
provenance: {statement: ai-generated, proof: ai-generated}
states: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
inputs:
  E: |
    \{\{0,1\},\{1,2\},\{2,3\},\{3,4\},\{4,0\},
      \{5,7\},\{7,9\},\{9,6\},\{6,8\},\{8,5\},
      \{0,5\},\{1,6\},\{2,7\},\{3,8\},\{4,9\}\}
defines:
  A: graph(states, E)
  I: identity(|states|)
  J(x,y): 1
statement: |
  Draw a pentagram inside a pentagon, and join their corresponding corners. This is the Petersen
  graph, with [ten]{= |states|} vertices and [fifteen]{= |edges(A)|} edges. It has exactly
  [2,000]{= spanningtrees(A)} spanning trees.
figures:
  - graph(A)
given: The adjacency matrix $A$, the identity $I$, and the matrix $J$ of ones.
facts:
  F1: |
    [[thm-matrix-tree]]: multiply the nonzero eigenvalues of the Laplacian, and divide by the number
    of vertices.
steps:
  '1.1':
    by: [given]
    text: |
      The graph is [connected]{check connected(A)}, and every vertex has degree
      [three]{= degree(A,x); for x}. Adjacent vertices have no common neighbour, and any other pair
      has exactly [one]{= \sum_z A(x,z)A(z,y); for x, y where x \ne y and A(x,y)=0}. As $A^2$ counts common
      neighbours, $A^2+A-2I=J$.
  '2.1':
    by: ['1.1', algebra]
    text: |
      The constant vector has the eigenvalue $3${= \max(eigenvalues(A))}. On the vectors perpendicular
      to it $J$ vanishes, so step 1.1 leaves them the eigenvalues
      $\{1,-2\}${= eigenvalues(A) \setminus \{3\}}. Since $\operatorname{tr}A=0$, these occur
      [five]{= nullity(A-I)} and [four]{= nullity(A+2I)} times.
  '3.1':
    by: [F1, '2.1', algebra]
    text: |
      The Laplacian is $3I-A${= laplacian(A)}, with the eigenvalues
      $\{0,2,5\}${= eigenvalues(laplacian(A))}. By [F1] there are
      $2^5\cdot5^4/10=2000${= spanningtrees(A)} spanning trees.
remarks: |
  No vertex is more than [two]{= diameter(A)} edges from another. The pentagon
  [rules out]{check not bipartite(A)} a proper colouring with two colours, and the least number that
  will do is [three]{= chromatic(A)}.
