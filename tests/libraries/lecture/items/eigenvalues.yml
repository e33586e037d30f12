kind: example
title: Eigenvalues
provenance: {statement: ai-generated}
statement: |
  Let $A=\begin{bmatrix}0.8&0.3\\0.2&0.7\end{bmatrix}${let} and $I=\begin{bmatrix}1&0\\0&1\end{bmatrix}${let}. Then
  $$\det(A-\lambda I)=\lambda^2-\tfrac32\lambda+\tfrac12=(\lambda-1)\left(\lambda-\tfrac12\right),$${for \lambda \in \mathbb{R}}
  so $\lambda_1=1${let} and $\lambda_2=\frac12${let}, with eigenvectors $x_1=\begin{bmatrix}0.6\\0.4\end{bmatrix}${let} and $x_2=\begin{bmatrix}1\\-1\end{bmatrix}${let}. Indeed $Ax_1=\lambda_1x_1$ and $Ax_2=\begin{bmatrix}0.5\\-0.5\end{bmatrix}=\lambda_2x_2$.
