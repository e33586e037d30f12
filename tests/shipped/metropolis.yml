# What the four Metropolis-Hastings examples must go on saying. Each thing that they assert is tied
# to the claims that check it, as typed. Those under `restated` only repeat an input, and are
# compared with it. `steps` has what each step cites.

ex-mh-three-cycle:
  steps:
    '1.1': F1 given
    '1.2': F2 F4 given
    '1.3': F3 F5 given
    '2.1': A1 F6 1.2 1.3 algebra
    '3.1': F7 2.1 algebra
    '4.1': F8 3.1 algebra
  numeric:
    the kernel:
      - $$P=\begin{pmatrix} 1/2 & 1/3 & 1/6 \\ 1/2 & 1/4 & 1/4 \\ 1/2 & 1/2 & 0 \end{pmatrix}.$$
    its three rows:
      - $(1/2,1/3,1/6)${= P(0,\cdot)}
      - $(1/2,1/4,1/4)${= P(1,\cdot)}
      - $(1/2,1/2,0)${= P(2,\cdot)}
    six acceptance probabilities:
      - $\alpha(1,0)=\alpha(2,0)=\alpha(2,1)=1$
      - $\alpha(0,1)=2/3$
      - $\alpha(0,2)=1/3$
      - $\alpha(1,2)=1/2$
    the rejected masses:
      - $1/2${= r(0)}
      - $1/4${= r(1)}
      - $0${= r(2)}
    the flows, both ways:
      - $\pi(0)P(0,1)=\pi(1)P(1,0)=1/6$
      - $\pi(0)P(0,2)=\pi(2)P(2,0)=1/12$
      - $\pi(1)P(1,2)=\pi(2)P(2,1)=1/12$
    the target, the proposal's rows and the kernel's rows add up to one:
      - '[one]{= \sum_x \pi(x)}'
      - '[one]{= Q(x,x+1)+Q(x,x-1); for x}'
      - '[one]{= \sum_y P(x,y); for x}'
    the neighbours differ modulo 3:
      - $x+1\not\equiv x-1\pmod 3${for x}
  restated:
    the proposal between distinct states:
      - $Q(x,y)=Q(y,x)=1/2${for x, y where x \ne y}
  qualitative:
    the proposal is symmetric:
      - '[symmetric]{check symmetric(Q)}'
    the flow is symmetric:
      - '[symmetric]{check reversible(P,\pi)}'
    the target is invariant:
      - '[invariant]{check invariant(P,\pi)}'
      - $\pi P=\pi$

ex-mh-independence:
  steps:
    '1.1': F1 F4 given
    '1.2': F2 F3 F5 given
    '2.1': A1 F6 1.2 algebra
    '3.1': F7 2.1 algebra
    '4.1': F8 3.1 algebra
  numeric:
    the kernel:
      - $$P=\begin{pmatrix} 5/6 & 1/6 \\ 1/2 & 1/2 \end{pmatrix}.$$
    the acceptance probabilities, with their minima:
      - $\alpha(0,1)=1/3$
      - $\alpha(1,0)=1$
      - $$\alpha(0,1)=\min\left\{1,\frac{1/4}{3/4}\right\}=1/3,$$
      - $$\alpha(1,0)=\min\left\{1,\frac{3/4}{1/4}\right\}=1.$$
    the accepted masses:
      - $(1/2)(1/3)=1/6${= Q(0,1)\alpha(0,1)}
      - $1/2${= Q(1,0)\alpha(1,0)}
      - $1/2${= Q(1,1)\alpha(1,1)}
    more stays than is rejected:
      - $5/6${= P(0,0)}
      - $1/3${= r(0)}
    both flows:
      - $\pi(0)P(0,1)=(3/4)(1/6)=1/8$
      - $\pi(1)P(1,0)=(1/4)(1/2)=1/8$
    the target and the proposal's rows add up to one:
      - '[one]{= \sum_x \pi(x)}'
      - '[one]{= \sum_y Q(x,y); for x}'
  qualitative:
    reversible and invariant:
      - '[reversible]{check reversible(P,\pi)}'
      - '[invariant]{check invariant(P,\pi)}'

ex-mh-disconnected:
  steps:
    '1.1': F1 F4 given
    '1.2': F2 F3 F5 given
    '2.1': A1 F6 1.2 algebra
    '3.1': F7 F8 2.1 algebra
  numeric:
    the kernel is the proposal:
      - $$P=Q=\begin{pmatrix} 0 & 1 & 0 \\ 1 & 0 & 0 \\ 0 & 0 & 1 \end{pmatrix}.$$
    every proposal is accepted:
      - '[one]{= \alpha(x,y); for x, y where Q(x,y) > 0}'
    the target adds up to one:
      - '[one]{= \sum_x \pi(x)}'
    a single one in each row:
      - '[one]{= |\{y \in states : Q(x,y) \ne 0\}|; for x}'
      - '[one]{= \max(Q(x,\cdot)); for x}'
    the columns add up to one:
      - '[one]{= \sum_x P(x,y); for y}'
  qualitative:
    which moves are possible:
      - '$\{(0,1),(1,0),(2,2)\}${= \{(x,y) \in states \times states : Q(x,y) > 0\}}'
    reverse proposals have equal mass:
      - $Q(x,y)=Q(y,x)${for x, y where Q(x,y) > 0}
    a permutation matrix:
      - '[permutation matrix]{check stochastic(P) and P P^T=identity(3)}'
    the target is invariant:
      - '[invariant]{check invariant(P,\pi)}'
    so is the point mass:
      - $\delta_2P=\delta_2$
    they differ:
      - $\delta_2\ne\pi$
    no path joins the two parts:
      - '[No path]{check not reaches(P,x,2) and not reaches(P,2,x); for x \in \{0,1\}}'

ex-mh-rejection:
  steps:
    '1.1': F1 F4 given
    '1.2': F2 F3 F5 given
    '2.1': A1 F6 1.2 algebra
    '3.1': F7 F8 2.1 algebra
  numeric:
    the kernel:
      - $$P=\begin{pmatrix} 1/2 & 1/2 \\ 1 & 0 \end{pmatrix}.$$
    its four entries:
      - $P(0,0)=1/2$
      - $P(0,1)=1/2$
      - $P(1,0)=1$
      - $P(1,1)=0$
    the acceptance probabilities, with their minima:
      - $\alpha(0,1)=1/2$
      - $\alpha(1,0)=1$
      - $$\alpha(0,1)=\min\left\{1,\frac{1/3}{2/3}\right\}=1/2,$$
      - $$\alpha(1,0)=\min\left\{1,\frac{2/3}{1/3}\right\}=1.$$
    the accepted mass, the rejected mass and the loop:
      - $1/2${= Q(0,1)\alpha(0,1)}
      - $1/2${= r(0)}
      - $1/2${= P(0,0)}
    both flows:
      - $1/3${= \pi(x)P(x,y); for x, y where x \ne y}
    the target adds up to one:
      - '[one]{= \sum_x \pi(x)}'
  restated:
    the proposal always switches:
      - '[one]{= Q(x,y); for x, y where x \ne y}'
  qualitative:
    detailed balance and invariance:
      - '[detailed balance]{check reversible(P,\pi)}'
      - '[invariant]{check invariant(P,\pi)}'
