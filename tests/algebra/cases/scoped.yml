# Claims in a scope. Each row is: formula, marks, status, and optionally the computed value or
# the kind of reason. Marks are written as in the manual, without the braces.
metropolis:
  states: ['0', '1']
  inputs:
    \pi: (3/5, 2/5)
    Q: \begin{pmatrix} 1/4 & 3/4 \\ 1/2 & 1/2 \end{pmatrix}
  defines:
    \alpha(x,y): |
      \begin{cases}
        \min\left\{1, \frac{\pi(y)Q(y,x)}{\pi(x)Q(x,y)}\right\} & \pi(x)Q(x,y) > 0 \\
        1 & \text{otherwise}
      \end{cases}
    r(x): \sum_y Q(x,y)(1-\alpha(x,y))
    P(x,y): \begin{cases} Q(x,y)\alpha(x,y) & y \ne x \\ Q(x,x) + r(x) & y = x \end{cases}
  rows: |
    \pi(0)=3/5 ¦ ¦ input
    \pi(0)=2/5 ¦ ¦ refuted ¦ 3/5
    \pi(0)\overset{\text{def}}{\le}1 ¦ ¦ unchecked
    \pi=(3/5,2/5) ¦ ¦ input
    Q(1,0)=Q(1,1)=1/2 ¦ ¦ input
    Q(1,\{0\})=1/2 ¦ ¦ input
    Q(0,\{0,1\})=1 ¦ ¦ confirmed
    Q_{0,1}=Q_{01}=3/4 ¦ ¦ input
    \pi(0)=1-\pi(1) ¦ ¦ confirmed
    P=\begin{pmatrix} 2/3 & 1/3 \\ 1/2 & 1/2 \end{pmatrix}, ¦ ¦ confirmed
    P=\left(\begin{array}{cc} 2/3 & 1/3 \\ 1/2 & 1/3 \end{array}\right) ¦ ¦ refuted
    \alpha(0,1)=\frac{(2/5)(1/2)}{(3/5)(3/4)}=4/9 ¦ ¦ confirmed ¦ 4/9
    \alpha(0,1)=5/9 ¦ ¦ refuted ¦ 4/9
    5/9=\alpha(0,1) ¦ ¦ refuted ¦ 4/9
    α(0,1) ≤ 1 ¦ ¦ confirmed
    \alpha(0,1):=5/9 ¦ ¦ refuted ¦ 4/9
    \beta:=5/9 ¦ ¦ unchecked ¦ definition
    \alpha(0,1)=\min\{1,\pi(1)Q(1,0)/[\pi(0)Q(0,1)]\} ¦ ¦ confirmed
    \alpha(0,1)=\pi(1)Q(1,0)/\pi(0)Q(0,1) ¦ ¦ unchecked ¦ ambiguous
    \alpha(0,2)=1 ¦ ¦ unchecked ¦ undefined
    5/12 ¦ = r(0) ¦ confirmed
    7/12 ¦ = r(0) ¦ refuted ¦ 5/12
    ? ¦ = r(0) ¦ unchecked ¦ 5/12
    ? ¦ = \pi(x)P(x,y); for x, y where x \ne y ¦ unchecked ¦ 1/5
    ? ¦ = \pi(x); for x ¦ unchecked ¦ unsupported
    P(0,1)=?\approx? ¦ ¦ unchecked ¦ 0.3333
    P(0,1)/1000\approx? ¦ ¦ unchecked ¦ 0.0003333
    P(0,\cdot)=(?,1/3) ¦ ¦ unchecked ¦ unsupported
    \pi P-\pi=0 ¦ ¦ confirmed
    \pi Q-\pi=\mathbf0 ¦ ¦ refuted
    P(0,1)=? ¦ ¦ unchecked ¦ 1/3
    P(0,1)\approx ? ¦ ¦ unchecked ¦ 0.3333
    P(0,0)=1/4+5/12=2/3 ¦ ¦ confirmed
    1 ¦ = \sum_y P(x,y); for x ¦ confirmed
    1/5 ¦ = \pi(x)P(x,y); for x, y where x \ne y ¦ confirmed
    1/5 ¦ = \pi(x)P(x,y); for x, y ¦ refuted ¦ 2/5
    \pi P=\pi ¦ ¦ confirmed
    \pi Q=\pi ¦ ¦ refuted
    \pi(P-identity(2))=(0,0) ¦ ¦ confirmed
    P(1,1)^T=(1,1)^T ¦ ¦ confirmed
    P^2(0,1)=7/18 ¦ ¦ confirmed
    P(0,1)^2=1/9 ¦ ¦ confirmed
    P^2_{0,1}=7/18 ¦ ¦ confirmed
    P^2_{0,1}=1/9 ¦ ¦ unchecked ¦ ambiguous
    (P^2)_{01}=7/18 ¦ ¦ confirmed
    P^{(2)}_{01}=1/9 ¦ ¦ refuted
    (\pi P^3)(1)=2/5 ¦ ¦ confirmed
    P(0,\cdot)=(2/3,1/3) ¦ ¦ confirmed
    P(\cdot,0)=(2/3,1/2) ¦ ¦ confirmed
    P(x,\{0,1\})=1 ¦ for x ¦ confirmed
    \|P(0,\cdot)-\pi\|_{\mathrm{TV}}=1/15 ¦ ¦ confirmed
    \sum_{y\ne0}P(0,y)=1/3 ¦ ¦ confirmed
    \sum_{x,y}\pi(x)P(x,y)=1 ¦ ¦ confirmed
    \sum_{y:y\ne x}P(x,y)=1-P(x,x) ¦ for x ¦ confirmed
    \sum_{y>x}P(x,y)=P(x,1)(1-x) ¦ for x ¦ confirmed
    \alpha(0,1)=4/9\implies P(0,1)=1/3 ¦ ¦ confirmed
    \pi P^2(1)=2/5 ¦ ¦ confirmed
    \pi P(y)=\pi(y) ¦ for y ¦ confirmed
    P(x,y)=Q(x,y)\alpha(x,y) ¦ for x\ne y ¦ confirmed
    \sum_n2^{-n}=2 ¦ ¦ unchecked ¦ ambiguous
    \max_x P(x,x)=2/3 ¦ ¦ confirmed
    \{x : \pi(x)>1/2\}=\{0\} ¦ ¦ confirmed
    \pi(x)P(x,y)=\pi(y)P(y,x) ¦ for x,y ¦ confirmed
    Q(x,y)=Q(y,x) ¦ for x,y ¦ refuted
    Q(x,y)=Q(y,x) ¦ for x,y; false ¦ confirmed
    Q(x,y)>0 ¦ for x,y; false ¦ refuted
    Q(x,y)>0 ¦ for x, y where x>5 ¦ unchecked ¦ no-case
    Q(x,y)>0 ¦ ¦ unchecked ¦ unknown-name
    ¦ check reversible(P,\pi) ¦ confirmed
    ¦ check reversible(Q,\pi) ¦ refuted
    ¦ check reversible(Q,\pi); false ¦ confirmed
    ¦ check not symmetric(Q) and stochastic(Q) ¦ confirmed
    ¦ check symmetric(Q) and stochastic(Q) or distribution(\pi) ¦ confirmed
    ¦ check not 1=2 ¦ confirmed
    ¦ check stochastic(P), irreducible(P) ¦ confirmed
    ¦ check stationary(P)=(1/2,1/2) ¦ refuted ¦ (3/5,2/5)
    ¦ check not defined(stationary(identity(2))) ¦ confirmed
    ¦ check not defined(nothing) ¦ unchecked ¦ unknown-name
    ¦ check reversable(P,\pi) ¦ unchecked ¦ unknown-name
    ¦ check P(0,1) ¦ unchecked ¦ unsupported
    0\mapsto1 ¦ check P(0,1)>0 ¦ confirmed
    P(0,1)=1/2 ¦ check P(0,1)>0 ¦ refuted
    \operatorname{reversible}(Q,\pi) ¦ false ¦ confirmed
    \Pr(X_1=1\mid X_0=0)=1/3 ¦ = P(0,1) ¦ confirmed
    \Pr(X_1=1\mid X_0=0)=1/4 ¦ = P(0,1) ¦ refuted ¦ 1/3
    \Pr(A)=\frac34\cdot\frac49=1/3 ¦ = P(0,1) ¦ confirmed
    \Pr(A)\approx0.333 ¦ = P(0,1) ¦ confirmed
    \Pr(A)<1/2 ¦ = P(0,1) ¦ confirmed
    P(0,1)=\Pr(A)=1/3 ¦ ¦ partial
    P(0,1)=\Pr(A)=1/4 ¦ ¦ refuted ¦ 1/3
    0.444 ¦ \approx \alpha(0,1) ¦ confirmed
    0.445 ¦ \approx \alpha(0,1) ¦ refuted
    44\% ¦ \approx \alpha(0,1) ¦ confirmed
    60\% ¦ = \pi(0) ¦ input
    2/3, 1/3 ¦ = P(0,\cdot) ¦ confirmed
    P(0,0)=\frac23\ P(0,1)=\frac13 ¦ ¦ unchecked ¦ ambiguous
    P(0,0)=\frac23\quad P(0,1)=\frac13 ¦ ¦ confirmed
    P(0,0),P(0,1)=2/3,1/3 ¦ ¦ unchecked ¦ ambiguous
    P(0,1)=1/2 \text{ if } \pi(0)=1/2 ¦ ¦ unchecked ¦ not-asserted
cycle:
  states: ['0', '1', '2']
  states_mod: 3
  inputs:
    \pi(x): \begin{cases} (3-x)/6 & x \in states \end{cases}
    Q(x,y): \begin{cases} 1/2, & \text{if } x\ne y,\\ 0 & \text{else}\end{cases}
    S: \begin{pmatrix}0&1&0\\0&0&1\\1&0&0\end{pmatrix}
  defines:
    f(n): n^2
    g(x): x^2
    h(x): g(x)+1
    m(s): '|s|'
    c(s): 1/3
    q_{ij}: i-j
  rows: |
    m(\{1,2\})=2 ¦ ¦ confirmed
    c(\{1,2\})=2/3 ¦ ¦ confirmed
    q_{21}=q_{2,1}=1 ¦ ¦ confirmed
    Q(x,x+1)=Q(x,x-1)=1/2 ¦ for x ¦ input
    Q(x,x+3)=0 ¦ for x ¦ input
    S(x,x+1)=1 ¦ for x ¦ input
    \pi(3)=1/2 ¦ ¦ confirmed
    2+2=1 ¦ ¦ refuted
    g(4)=16 ¦ ¦ unchecked ¦ ambiguous
    h(4)=17 ¦ ¦ unchecked ¦ ambiguous
    g(2)=5 ¦ ¦ refuted
    g(4)=1 ¦ ¦ unchecked ¦ ambiguous
    h(4)=2 ¦ ¦ unchecked ¦ ambiguous
    Q(2,3)=1/3 ¦ ¦ refuted
    Q(x,x+1)=1/3 ¦ for x ¦ refuted
    S^4=S ¦ ¦ confirmed
    period(S,0)=3 ¦ ¦ confirmed
    x+1\ne3 ¦ for x ¦ refuted
    \sum_{k<5}k=10 ¦ ¦ confirmed
    \sum_{y<x}\pi(y)<1 ¦ for x ¦ confirmed
parameters that say what they are:
  states: ['0', '1', '2']
  states_mod: 3
  inputs:
    \pi: (1/2, 1/3, 1/6)
    Q: \begin{pmatrix}1/2&1/2&0\\0&1/2&1/2\\1/2&0&1/2\end{pmatrix}
  defines:
    a(n): \begin{cases} n\pi(n) & n\in states \end{cases}
    u(0): '5'
    u(1): '6'
    u(2): '7'
    v(n): \begin{cases} 5 & n=0 \\ 6 & n\in\{1,2\} \end{cases}
    f(x): \begin{cases} x^2 & x\in\mathbb{N} \end{cases}
    p(t): \begin{cases} Q^t(0,0) & t\in\mathbb{Z} \end{cases}
    F_0: '0'
    F_1: '1'
    F_n: F_{n-1}+F_{n-2}
  rows: |
    a(4)=1/3 ¦ ¦ confirmed
    a(4)=4/3 ¦ ¦ refuted ¦ 1/3
    a(n+3)=a(n) ¦ for n\in\mathbb Z ¦ tested
    u(4)=6 ¦ ¦ input
    u(4)=7 ¦ ¦ refuted ¦ 6
    v(3)+v(-1)=11 ¦ ¦ confirmed
    f(4)=16 ¦ ¦ confirmed
    f(4)=1 ¦ ¦ refuted ¦ 16
    p(3)=1/4 ¦ ¦ confirmed
    p(3)=1 ¦ ¦ refuted ¦ 1/4
    F_{10}=55 ¦ ¦ confirmed
    F_{10}=56 ¦ ¦ refuted ¦ 55
    F_{10}=1 ¦ ¦ unchecked ¦ ambiguous
parameters that are read both ways:
  states: ['0', '1', '2']
  states_mod: 3
  inputs:
    \pi(n): (3-n)/6
    v: (4,5,6)
    w: (4,5,6,7)
  defines:
    g(x): x^2
    f(n): n^2
    M: \sum_x\pi(x)g(x)
    a(t): 2^{-t}v(t)
    b(n): \begin{cases} 1 & n=0 \\ 1/2 & \text{otherwise} \end{cases}
    c(x): w(x)
    d(x): 1/x
    h(x): \sum_{k=0}^xk
    r(x): 2v(x)
    z(x): \begin{cases} 1/3 & x\in states \\ 0 & \text{otherwise} \end{cases}
    \delta(m,n): \begin{cases} 1 & m=n \\ 0 & \text{otherwise} \end{cases}
    q(x): (x\bmod3)^2
    s_x: x^2
    T(x,y,z): x+y+z
  rows: |
    \pi(3)=1/2 ¦ ¦ unchecked ¦ ambiguous
    \pi(x+1)<1/2 ¦ for x ¦ unchecked ¦ ambiguous
    f(5)=25 ¦ ¦ confirmed
    f(5)=4 ¦ ¦ unchecked ¦ ambiguous
    f(5)=26 ¦ ¦ refuted
    \sum_xg(x+1)=5 ¦ ¦ unchecked ¦ ambiguous
    \sum_xg(x+1)=14 ¦ ¦ unchecked ¦ ambiguous
    \sum_xg(x+1)=6 ¦ ¦ refuted
    g(4)=1 ¦ ¦ unchecked ¦ ambiguous
    g(4)=1 ¦ false ¦ unchecked ¦ ambiguous
    g(4)=1 ¦ check g(2)=4 ¦ partial ¦ uncovered
    g(4)=1 ¦ = g(1) ¦ partial ¦ ambiguous
    g(4)=? ¦ ¦ unchecked ¦ ambiguous
    g(4)>0 ¦ ¦ confirmed
    g(4)=5 ¦ ¦ refuted
    g(4)=f(4) ¦ ¦ unchecked ¦ ambiguous
    g(4)+f(4)=17 ¦ ¦ unchecked ¦ ambiguous
    g(4)+f(4)\ge2 ¦ ¦ confirmed
    g(4)=g(-4) ¦ ¦ unchecked ¦ ambiguous
    g(1/2)=1/4 ¦ ¦ confirmed
    g'(4)=8 ¦ ¦ confirmed
    g(x+1)=g(x)+2x+1 ¦ for x ¦ unchecked ¦ ambiguous
    g(x+1)=g(x)+2x+1 ¦ for x\in\mathbb Z ¦ unchecked ¦ ambiguous
    g(x+1)=g(x)+2x+1 ¦ for x\in\mathbb R ¦ confirmed
    n>3 ¦ for n\in\{3,4\} where g(n)>9 ¦ unchecked ¦ ambiguous
    M=1 ¦ ¦ confirmed
    a(3)=4 ¦ ¦ unchecked ¦ ambiguous
    b(3)=1 ¦ ¦ unchecked ¦ ambiguous
    b(4)=? ¦ ¦ unchecked ¦ 1/2
    c(4)=4 ¦ ¦ unchecked ¦ ambiguous
    d(3)=1/3 ¦ ¦ confirmed
    ¦ check defined(d(3)) ¦ unchecked ¦ ambiguous
    h(3)=0 ¦ ¦ unchecked ¦ ambiguous
    r(x+3)=r(x) ¦ for x ¦ confirmed
    z(3)=1/3 ¦ ¦ unchecked ¦ ambiguous
    \delta(1,4)=1 ¦ ¦ unchecked ¦ ambiguous
    q(5)=4 ¦ ¦ confirmed
    s_{x+1}>0 ¦ for x ¦ unchecked ¦ ambiguous
    T(1,2,3)=6 ¦ ¦ unchecked ¦ ambiguous
weather:
  states: ['\text{sunny}', 'rain', 'c']
  inputs:
    prior: (1/2,1/4,1/4)
    \text{rate}: '3'
    p: 1/4
    \tilde p: 1/3
    p_H: 1-p_T
    p_T: 1/5
  defines:
    w(\text{sunny}): '7'
    w(x): '1'
  rows: |
    prior(\text{sunny})=1/2 ¦ ¦ input
    \operatorname{prior}(\text{rain})+prior(c)=1/2 ¦ ¦ confirmed
    rate^2=9 ¦ ¦ confirmed
    p(1-p)=3/16 ¦ ¦ confirmed
    p(1-p)^2=9/64 ¦ ¦ confirmed
    p=\textbf{0.9} ¦ ¦ refuted ¦ 1/4
    p=\text{0.9} ¦ ¦ refuted
    p=\mathit{.9} ¦ ¦ refuted
    p=\mathbf{0.9} ¦ ¦ refuted
    p=\boxed{0.9} ¦ ¦ refuted
    p=\boldsymbol{\tfrac14} ¦ ¦ input
    p=\textbf{25\%} ¦ ¦ input
    4p=\mathbf{1} ¦ ¦ unchecked ¦ unknown-name
    \underbrace{p+p}_{0.9}=1/2 ¦ ¦ unchecked ¦ ambiguous
    \overbrace{p+p}^{=3/4}=1/2 ¦ ¦ unchecked ¦ ambiguous
    \underbrace{p+p}_{=1/2}+p=3/4 ¦ ¦ confirmed
    \underbrace{p+p}_{2\text{ terms}}=1/2 ¦ ¦ partial ¦ uncovered
    0 ¦ \approx 3p ¦ refuted
    1 ¦ \approx 0.75 ¦ confirmed
    pp^2=1/64 ¦ ¦ confirmed
    \widetilde{p}=1/3 ¦ ¦ input
    p_H=4/5 ¦ ¦ confirmed
    p_{\text{H}}=4/5 ¦ ¦ confirmed
    p_X=4/5 ¦ ¦ unchecked ¦ unknown-name
    \sum_x w(x)=9 ¦ ¦ confirmed
    \sum_{p=1}^3p=6 ¦ ¦ confirmed
    c\ne\text{rain} ¦ ¦ confirmed
    c=3 ¦ ¦ unchecked
    \forall p:\ p=1/4 ¦ ¦ unchecked
pairs:
  states: ['(0,0)', '(0,1)', '(1,0)', '(1,1)']
  inputs:
    \pi: (1/10,2/10,3/10,4/10)
  defines:
    K(x,y): \begin{cases}\pi(y)/\sum_{z:z_1=x_1}\pi(z) & x_1=y_1\\0&\text{otherwise}\end{cases}
  rows: |
    \pi(1,0)=\pi((1,0))=3/10 ¦ ¦ input
    K((0,0),(0,1))=2/3 ¦ ¦ confirmed
    \sum_{(a,b)\in states}a\,\pi(a,b)=7/10 ¦ ¦ confirmed
    ¦ check reversible(K,\pi) and not irreducible(K) ¦ confirmed
sequences:
  defines:
    F_0: '0'
    F_1: '1'
    F_n: F_{n-1}+F_{n-2}
    C(n,0): '1'
    C(n,k): \begin{cases}0&n=0\\C(n-1,k-1)+C(n-1,k)&n>0\end{cases}
    T(n): \begin{cases}n/2&n\text{ is even}\\3n+1&n\text{ odd}\end{cases}
    g(n): g(n+1)+1
    h: h+1
    f(x): x^3-2x
    \iota(n): n
    A: \begin{pmatrix}2&1\\1&2\end{pmatrix}
    v: (3,4)
    s_n: \{s_{n-1}\}
    s_0: \emptyset
  rows: |
    F_{10}=55 ¦ ¦ confirmed
    F_1=1 ¦ ¦ input
    F_{10}=56 ¦ ¦ refuted ¦ 55
    F_{1000}=fibonacci(1000) ¦ ¦ confirmed
    F_{-1}=1 ¦ ¦ unchecked ¦ limit
    F_{n+1}F_{n-1}-F_n^2=(-1)^n ¦ for n\in\{1,\dots,20\} ¦ confirmed
    F_1+F_2+\dots+F_{10}=F_{12}-1 ¦ ¦ confirmed
    C(10,4)=210 ¦ ¦ confirmed
    T(T(3))=5 ¦ ¦ confirmed
    g(0)=1 ¦ ¦ unchecked ¦ limit
    h=1 ¦ ¦ unchecked ¦ undefined
    f'(2)=10 ¦ ¦ confirmed
    f''(2)=11 ¦ ¦ refuted ¦ 12
    f'(x)=3x^2-2 ¦ for x\in\mathbb R ¦ confirmed
    \int_0^2 f(x)\,dx=0 ¦ ¦ confirmed
    f^{-1}(4)=2 ¦ ¦ unchecked
    \iota(3)=\iota(4) ¦ ¦ unchecked ¦ bare-integers
    \iota(4)\mid\iota(6) ¦ ¦ refuted
    vAv=74 ¦ ¦ confirmed
    Av\not\equiv0\pmod2 ¦ ¦ confirmed
    Av=(10,11) ¦ ¦ confirmed
    v^TAv=74 ¦ ¦ confirmed
    v^\top v=\|v\|^2=\langle v,v\rangle=v\cdot v=25 ¦ ¦ confirmed
    v_1=3,\ A_{12}=1 ¦ ¦ input
    \operatorname{tr}A=4,\ \operatorname{rank} A=2,\ |A|=3 ¦ ¦ confirmed
    AA^{-1}=identity(2) ¦ ¦ confirmed
    \det(x\,identity(2)-A)=(x-1)(x-3) ¦ for x\in\mathbb{R} ¦ confirmed
    charpoly(A,x)=x^2-4x+4 ¦ for x\in\mathbb{R} ¦ refuted
    s_{1000}=s_{1001} ¦ ¦ unchecked ¦ limit
constants:
  constants: ['\pi', e, i]
  rows: |
    e^{i\pi}+1=0 ¦ ¦ confirmed
    e^{-1}=e ¦ ¦ refuted
    e\approx2.718 ¦ ¦ confirmed
    e^2e^3=e^5 ¦ ¦ confirmed
    \frac{e}{1+e}+\frac1{1+e}=1 ¦ ¦ confirmed
    \ln e^3=3 ¦ ¦ confirmed
    e^{\ln2}=2 ¦ ¦ confirmed
    e^\pi>\pi^e ¦ ¦ confirmed
    (1+i)^2=2i ¦ ¦ confirmed
    (2+3i)(2-3i)=5 ¦ ¦ refuted ¦ 13
    |3+4i|=5 ¦ ¦ confirmed
    \overline{1+2i}=1-2i ¦ ¦ confirmed
    \frac1{1+i}=\frac{1-i}2 ¦ ¦ confirmed
    \sqrt{-4}=2i ¦ ¦ confirmed
    |e^{i}|=1 ¦ ¦ confirmed
    e^{2\pi i/3}=-\frac12+\frac{\sqrt3}2i ¦ ¦ confirmed
    i<1 ¦ ¦ unchecked
    i\notin\mathbb R ¦ ¦ confirmed
    \sum_{i=1}^3 i=6 ¦ ¦ confirmed
    z^2\ge0 ¦ for z\in\mathbb C ¦ refuted
    z^2+1\ne0 ¦ for z\in\mathbb C ¦ refuted
    (z+1)^2=z^2+2z+1 ¦ for z\in\mathbb C ¦ confirmed
marks:
  rows: |
    e^{-1}=e ¦ ¦ unchecked ¦ unknown-name
    0=1 ¦ ¦ unchecked ¦ bare-integers
    0=1 ¦ false ¦ confirmed
    4\mid6 ¦ false ¦ confirmed
    2\mid6 ¦ false ¦ refuted
    1+1=3=2+2 ¦ false ¦ refuted
    x=1/8>1 ¦ false ¦ partial
    1/0=1 ¦ false ¦ unchecked ¦ undefined
    1+1=0 ¦ mod 2 ¦ confirmed
    1+1=1 ¦ mod 2 ¦ refuted
    2\ne0 ¦ mod 2 ¦ refuted
    3^{-1}=5 ¦ mod 7 ¦ confirmed
    2^{10^{12}}=1 ¦ mod 5 ¦ confirmed
    1/2=4 ¦ mod 7 ¦ unchecked
    1<2 ¦ mod 2 ¦ unchecked
    \begin{pmatrix}1&1\\0&1\end{pmatrix}^2=identity(2) ¦ mod 2 ¦ confirmed
    (a+b)^2=a^2+b^2 ¦ mod 2; for a,b\in\{0,1\} ¦ confirmed
    n^2\equiv1\pmod8 ¦ for n\in\{1,3,\dots,99\} ¦ confirmed
    n^2\equiv1\pmod8 ¦ for n\in\mathbb Z where odd(n) ¦ tested
    k^2\ge k ¦ for k=1,\dots,9 ¦ confirmed
    k^2>k ¦ for 1\le k\le9 ¦ refuted
    ¦ check prime(n^2+n+41); for n\in\{0,\dots,39\} ¦ confirmed
    ¦ check prime(n^2+n+41); for n\in\mathbb N ¦ refuted
    1/n>0 ¦ for n\in\{0,1,2\} ¦ unchecked ¦ undefined
    n>0 ¦ for n\in\{1,\dots,10^{12}\} ¦ unchecked ¦ limit
    n>0 ¦ for n ¦ unchecked
    (x+1)^2=x^2+2x+1 ¦ for x \in \mathbb{R} ¦ confirmed
    (x+1)^2=x^2+1 ¦ for x \in \mathbb{R} ¦ refuted
    (x+1)^2=x^2+1 ¦ for x \in \mathbb{R}; false ¦ confirmed
    (x+y)(x-y)=x^2-y^2 ¦ for x,y \in \mathbb{R} ¦ confirmed
    (x+y)(x-y)=x^2-y^2 ¦ for x,y \in \mathbb{R}; false ¦ refuted
    (a+b+c)^2=a^2+b^2+c^2+2ab+2bc+2ca ¦ for a,b,c\in\mathbb Q ¦ confirmed
    \frac{x^2-1}{x-1}=x+1 ¦ for x\in\mathbb R where x\ne1 ¦ confirmed
    \frac{x^2-1}{x-1}=x+1 ¦ for x\in\mathbb R\setminus\{1\} ¦ confirmed
    \frac{x^2-1}{x-1}=x+1 ¦ for x\in\mathbb R ¦ unchecked ¦ undefined
    \frac{x-123456}{x-123456}=1 ¦ for x\in\mathbb R ¦ unchecked ¦ undefined
    \frac{x^2-2}{x^2-2}=1 ¦ for x\in\mathbb R ¦ unchecked ¦ unsupported
    \frac1{n(n+1)}=\frac1n-\frac1{n+1} ¦ for n\in\mathbb N where n\ge1 ¦ confirmed
    \frac1x+\frac1y=\frac{x+y}{xy} ¦ for x,y\in\mathbb R where x>0 and y>0 ¦ confirmed
    \frac{x^2-y^2}{x-y}=x+y ¦ for x,y\in\mathbb R where x\ne y ¦ confirmed
    x^2+1>0 ¦ for x\in\mathbb R ¦ confirmed
    x^2+y^2\ge2xy ¦ for x,y\in\mathbb R ¦ confirmed
    x^2+y^2>0 ¦ for x,y\in\mathbb R ¦ refuted
    p(1-p)\le1/4 ¦ for p\in[0,1] ¦ confirmed
    x^2\ge x ¦ for x\in\mathbb R ¦ refuted
    n^2\ge n ¦ for n\in\mathbb Z ¦ confirmed
    x^2\le x ¦ for x\in(0,1) ¦ confirmed
    (x-1000)(x-1001)\ge0 ¦ for x\in\mathbb R ¦ refuted
    n<10^6 ¦ for n\in\mathbb N ¦ refuted
    x^2>x ¦ for x\in\mathbb R where x>1000 ¦ confirmed
    \sum_{k=1}^n k=\frac{n(n+1)}2 ¦ for n\in\mathbb N ¦ confirmed
    \sum_{k=1}^n k^3=\left(\sum_{k=1}^nk\right)^2 ¦ for n\in\mathbb N ¦ confirmed
    \sum_{k=1}^n k=\frac{n(n-1)}2 ¦ for n\in\mathbb N ¦ refuted
    1+2+\dots+n=\frac{n(n+1)}2 ¦ for n\in\mathbb N ¦ tested
    1+3+\dots+(2n-1)=n^2 ¦ for n\in\mathbb N ¦ tested
    1+2+4+\dots+2^n=2^{n+1}-1 ¦ for n\in\mathbb N ¦ tested
    \sum_{k=0}^n\binom nk=2^n ¦ for n\in\mathbb N ¦ tested
    \binom n2=n(n-1)/2 ¦ for n\in\mathbb N ¦ confirmed
    2^n>n^2 ¦ for n\in\mathbb N where n\ge5 ¦ tested
    2^n>n^2 ¦ for n\in\mathbb N where n\ge500 ¦ tested
    2^n>n^2 ¦ for n\in\mathbb N ¦ refuted
    \sin^2x+\cos^2x=1 ¦ for x\in\mathbb R ¦ tested
    \sin2x=2\sin x ¦ for x\in\mathbb R ¦ refuted
    \sqrt{x^2}=x ¦ for x\in\mathbb R ¦ refuted
    \sqrt{x^2}=|x| ¦ for x\in\mathbb R ¦ tested
    \sqrt{x^2}=|x| ¦ for x\in\mathbb R; false ¦ unchecked
    \sum_{k=0}^\infty r^k=\frac1{1-r} ¦ for r\in\mathbb R where 0<|r|<1 ¦ tested
    \sum_{k=0}^\infty r^k=\frac1{1-r} ¦ for r\in(-1,1) ¦ tested
    \frac{d}{dx}(x^3+x)=3x^2+1 ¦ for x\in\mathbb R ¦ confirmed
    \frac{d^2}{dx^2}x^3=3x ¦ for x\in\mathbb R ¦ refuted
    \int_0^x t^2\,dt=x^3/3 ¦ for x\in\mathbb R ¦ confirmed
    1+10^{400}+\dots+n=n ¦ for n\in\mathbb N ¦ unchecked
    p^2\ge p ¦ for 0\le p\le1 ¦ unchecked ¦ ambiguous
    n!<10^9 ¦ for n\in\mathbb N where n\le12 ¦ confirmed
    x=x ¦ for x\in\mathbb R where x^2<0 ¦ unchecked ¦ no-case
exponents and complex vectors:
  constants: [e, i]
  rows: |
    1e3=1000 ¦ ¦ unchecked ¦ ambiguous
    1.5e-3>1 ¦ ¦ unchecked ¦ ambiguous
    2.5e+3=2500 ¦ ¦ unchecked ¦ ambiguous
    2e-3=0.002 ¦ ¦ unchecked ¦ ambiguous
    2e-3\approx2.44 ¦ ¦ confirmed
    2\cdot e-3=0.002 ¦ ¦ refuted
    (1,i)\cdot(1,i)=2 ¦ ¦ unchecked ¦ ambiguous
    (1,i)\cdot(1,i)=0 ¦ ¦ confirmed
zero among the natural numbers:
  rows: |
    n^2\ge1 ¦ for n\in\mathbb N ¦ unchecked ¦ ambiguous
    n^2\ge1 ¦ for n\in\mathbb N where n\le9 ¦ unchecked ¦ ambiguous
    n^2\ge1 ¦ for n\in\mathbb N_0 ¦ refuted
    n^2\ge1 ¦ for n\in\mathbb N; false ¦ confirmed
    n^2\ge2 ¦ for n\in\mathbb N ¦ refuted
factors before dots:
  inputs: {n: '6', k: '4', x: '2'}
  defines: {f(t): t+1, a_j: 2j+1}
  rows: |
    n(n-1)\cdots1=n! ¦ ¦ confirmed
    n(n-1)(n-2)\cdots1=720 ¦ ¦ confirmed
    n(n-1)(n-2)\cdots1=120 ¦ ¦ refuted ¦ 720
    n(n-1)\cdots(n-k+1)=360 ¦ ¦ confirmed
    n(n+1)\cdots(n+k)=30240 ¦ ¦ confirmed
    n(n-1)\cdots2\cdot1=720 ¦ ¦ confirmed
    n\cdot(n-1)(n-2)\cdots1=720 ¦ ¦ confirmed
    f(1)f(2)\cdots f(4)=120 ¦ ¦ confirmed
    f(1)\cdots f(4)=120 ¦ ¦ confirmed
    a_1a_2\cdots a_4=945 ¦ ¦ confirmed
    (1-\frac12)(1-\frac13)\cdots(1-\frac1n)=1/6 ¦ ¦ confirmed
    2n(2n-1)\cdots(n+1)=665280 ¦ ¦ unchecked ¦ ambiguous
    (1+x)(1+x^2)\cdots(1+x^8)=65535 ¦ ¦ unchecked ¦ ambiguous
    a_2+\dots+a_{2n}=90 ¦ ¦ unchecked ¦ ambiguous
    1+3+\dots+\frac{n(n+1)}2=56 ¦ ¦ unchecked ¦ ambiguous
    1^2+\dots+n^2=90 ¦ ¦ refuted ¦ 91
    x+\dots+x^4=30 ¦ ¦ unchecked ¦ ambiguous
    1+\dots+(2n-1)=36 ¦ ¦ unchecked ¦ ambiguous
    1+\dots+(n-1)=16 ¦ ¦ refuted ¦ 15
    1+3+\dots+(2n-1)=35 ¦ ¦ refuted ¦ 36
letters that share a bound:
  inputs: {a: '2', b: '3', n: '10', p: 1/4, x_1: '1', x_2: '2'}
  defines: {c_j: -j}
  rows: |
    a,b>0 ¦ ¦ confirmed
    x_1, x_2, b \in \mathbb Z ¦ ¦ confirmed
    n,a<b ¦ ¦ refuted
    p,a\in\mathbb Z ¦ ¦ refuted
    z,a>0 ¦ ¦ partial ¦ unknown-name
    a,z>0 ¦ ¦ unchecked
    a,b=3 ¦ ¦ unchecked ¦ ambiguous
    n,a<n ¦ ¦ unchecked ¦ ambiguous
    c_n,n\ge1 ¦ ¦ unchecked ¦ ambiguous
    u,v>0 ¦ for u,v\in\{1,2\} ¦ confirmed
    0<a,b<n ¦ ¦ confirmed
    0<a,p<1 ¦ ¦ partial ¦ not-asserted
    0<p,a<1 ¦ ¦ refuted
    0<a,\quad p<1 ¦ ¦ confirmed
    b<n,p<a ¦ ¦ confirmed
variances:
  inputs: {\sigma^2: '2', \sigma_X^2: '9', n: '8'}
  defines: {\sigma^2_Y: \sigma^2/n}
  rows: |
    \sigma^2=2 ¦ ¦ input
    \sigma^2=4 ¦ ¦ refuted ¦ 2
    \sigma^2/n=1/4 ¦ ¦ confirmed
    \sigma\approx1.414 ¦ ¦ confirmed
    \sigma_X=3 ¦ ¦ confirmed
    \sigma_X^2+\sigma_Y^2=37/4 ¦ ¦ confirmed
rows and columns:
  inputs: {p: '(1,2)', q: '(3,4)', A: '\begin{pmatrix}1&2\\3&4\end{pmatrix}'}
  rows: |
    p A q=61 ¦ ¦ confirmed
    p A q^T=60 ¦ ¦ refuted ¦ 61
    p^T q=10 ¦ ¦ refuted ¦ 11
    p q^T=11 ¦ ¦ confirmed
    \frac{pp^T}{p^Tp}q=(11/5,22/5) ¦ ¦ unchecked ¦ ambiguous
variables that reach into declarations:
  inputs: {p: 1/3, x: '(1,2,6)'}
  defines:
    L: p(1-p)
    q: 1-p
    V(p): pq
    m: sum(x)/size(x)
    f(x): x-m
    y: e^{2t}
    w: 2^{-k}/k!
    g: 2^{-k}
  constants: [e]
  rows: |
    \frac{d}{dp}L=0 ¦ ¦ unchecked ¦ ambiguous
    \frac{d}{dp}L=1/3 ¦ ¦ confirmed
    \frac{d}{dp}L=1/4 ¦ ¦ refuted ¦ 1/3
    \int_0^1L\,dp=2/9 ¦ ¦ unchecked ¦ ambiguous
    \int_0^1L\,dp=1/6 ¦ ¦ confirmed
    L\le2/9 ¦ for p\in[0,1] ¦ unchecked ¦ ambiguous
    L\le1/4 ¦ for p\in[0,1] ¦ confirmed
    L\le1/5 ¦ for p\in[0,1] ¦ refuted
    V(1/2)=1/3 ¦ ¦ unchecked ¦ ambiguous
    V(1/2)=1/4 ¦ ¦ unchecked ¦ ambiguous
    V(1/3)=2/9 ¦ ¦ confirmed
    V(1/2)=? ¦ ¦ unchecked ¦ ambiguous
    \sum_{p=0}^1q=4/3 ¦ ¦ unchecked ¦ ambiguous
    f(4)=1 ¦ ¦ confirmed
    \frac{d}{dt}y=2y ¦ for t\in\mathbb R ¦ confirmed
    \sum_{k=0}^2g=7/4 ¦ ¦ confirmed
    \sum_{k=0}^\infty w=2 ¦ ¦ refuted
elementary functions of a variable:
  constants: [e]
  defines:
    f(x): e^{3x}
    g(x): \sqrt x\ln x
    h(x): \ln x-\ln x
  rows: |
    f'(0)=3 ¦ ¦ confirmed
    f''(0)=3 ¦ ¦ refuted ¦ 9
    g'(1)=1 ¦ ¦ confirmed
    g'(0)=0 ¦ ¦ unchecked ¦ undefined
    h'(-1)=0 ¦ ¦ unchecked ¦ undefined
    h(x)=0 ¦ for x\in\mathbb R ¦ unchecked ¦ undefined
    h(x)=0 ¦ for x\in(0,\infty) ¦ confirmed
    \frac{d}{dx}\sin2x=2\cos2x ¦ for x\in\mathbb R ¦ confirmed
    \frac{d}{dx}\sin2x=\cos2x ¦ for x\in\mathbb R ¦ refuted
    \frac{d}{dx}\arctan x=\frac1{1+x^2} ¦ for x\in\mathbb R ¦ confirmed
    \int_0^x\pi t\,dt=\pi x^2/2 ¦ for x\in\mathbb R ¦ confirmed
    \sin x<x ¦ for x\in\mathbb R ¦ refuted
graphs keep their vertices:
  inputs:
    G: 'graph(\{0,1,2\},\{\{0,1\},\{1,2\}\})'
    K: 'graph(\{2,0,1\},\{\{0,1\},\{1,2\}\})'
    H: 'graph(\{1,0,2\},\{\{0,1\},\{0,2\}\})'
    J: 'graph(\{5,6,7\},\{\{5,6\},\{6,7\}\})'
    P: 'graph(\{0,1,2\},\{(0,1,1),(1,0,1/2),(1,2,1/2),(2,2,1)\})'
  rows: |
    G^2(1,1)=2 ¦ ¦ confirmed
    G^2(1,1)=1 ¦ ¦ refuted ¦ 2
    (2G+K)(0,1)=3 ¦ ¦ confirmed
    (GK)(1,1)=2 ¦ ¦ confirmed
    G(1,\cdot)(0)=1 ¦ ¦ confirmed
    (G(1,1,1)^T)_1=2 ¦ ¦ confirmed
    degree(G^T,1)=2 ¦ ¦ confirmed
    G=K ¦ ¦ confirmed
    G=H ¦ ¦ refuted
    G=J ¦ ¦ unchecked ¦ ambiguous
    stationary(P)(2)=1 ¦ ¦ confirmed
    stationary(P)(2)=0 ¦ ¦ refuted
    mean(stationary(P))=2 ¦ ¦ confirmed
    hittime(P^2,0,2)=2 ¦ ¦ confirmed
a modulus reaches the built-ins:
  inputs:
    A: \begin{pmatrix}1&1\\1&-1\end{pmatrix}
    B: \begin{pmatrix}1&3\\1&1\end{pmatrix}
    C: \begin{pmatrix}2&1\\1&1\end{pmatrix}
  defines:
    r: rank(A)
  rows: |
    r=2 ¦ ¦ confirmed
    r=1 ¦ mod 2 ¦ confirmed
    rank(A)=2 ¦ mod 2 ¦ refuted ¦ 1
    rank(A)=3 ¦ mod 2 ¦ unchecked ¦ ambiguous
    nullity(A)=1 ¦ mod 2 ¦ confirmed
    rank(A)=2 ¦ mod 4 ¦ unchecked ¦ unsupported
    rref(A)=\begin{pmatrix}1&1\\0&0\end{pmatrix} ¦ mod 2 ¦ confirmed
    solve(A,(2,0))=(1,1) ¦ mod 2 ¦ unchecked ¦ undefined
    solve(C,(1,0))=(1,2) ¦ mod 3 ¦ confirmed
    \det A=0 ¦ mod 2 ¦ confirmed
    ¦ check symmetric(B); mod 2 ¦ confirmed
    ¦ check not 1+1=0; mod 2 ¦ unchecked ¦ ambiguous
    eigenvalues(A)=\{0\} ¦ mod 2 ¦ unchecked ¦ unsupported
    |\{1,3\}|=4 ¦ mod 2 ¦ unchecked ¦ ambiguous
ranges that may be wider:
  states: ['0', '1']
  inputs:
    P: \begin{pmatrix}1/2&1/2\\0&1\end{pmatrix}
    D: \{2,2,4\}
  rows: |
    P^n(0,0)>1/3 ¦ for n ¦ unchecked ¦ ambiguous
    P^k(0,0)>1/3 ¦ for k ¦ unchecked ¦ ambiguous
    P(n,1)>1/3 ¦ for n ¦ confirmed
    \sum_nP^n(0,0)=3/2 ¦ ¦ unchecked ¦ ambiguous
    \sum_kP(0,k)=1 ¦ ¦ confirmed
    k(1-k)=0 ¦ for 0\le k\le1 ¦ unchecked ¦ ambiguous
    n^3\ge0 ¦ for n<5 ¦ unchecked ¦ ambiguous
    n^3\ge0 ¦ for 0\le n<5 ¦ confirmed
    n!<100 ¦ for n<5 ¦ confirmed
    x^2\ne2 ¦ for x\in\mathbb R ¦ unchecked ¦ unsupported
    x^2\ne2 ¦ for x\in\mathbb Q ¦ tested
    x^2\ne2 ¦ for x\in[2,3] ¦ confirmed
    (x^3-2)^2>0 ¦ for x\in\mathbb R ¦ unchecked ¦ unsupported
    \sin x\ne1/2 ¦ for x\in\mathbb R ¦ unchecked ¦ unsupported
    |D|=2 ¦ ¦ unchecked ¦ ambiguous
    \frac1{|D|}\sum_{x\in D}x=3 ¦ ¦ unchecked ¦ ambiguous
    4\in D ¦ ¦ confirmed
    |\{x,y\}|\le2 ¦ for x, y ¦ confirmed
    |\{n\in\mathbb N:n<3\}|=? ¦ ¦ unchecked ¦ ambiguous
    \left(\frac27\right)\cdot1=? ¦ ¦ unchecked ¦ 2/7
a tick covers what the reader sees:
  inputs: {p: 1/4, n: '12', d: '10', m: '2', f(x): x^2+1}
  rows: |
    \lim_{x\to0}f(x)=7 ¦ check f(0)=1 ¦ refuted
    \limsup_{x\to0}f(x)=7 ¦ check f(0)=1 ¦ partial ¦ uncovered
    \lim_{x\to0}f(x)=1 ¦ check f(0)=1 ¦ confirmed
    \frac1{17} ¦ check p^2=1/16 ¦ partial ¦ uncovered
    X\sim N(15,3^2) ¦ check n=12 ¦ partial ¦ uncovered
    X ¦ check n=12 ¦ input
    p^2=1/16 ¦ check n=12 ¦ confirmed
    \Pr(HH)=1/16 ¦ = p^2 ¦ confirmed
    \Pr(HH)+0.3=1/16 ¦ = p^2 ¦ partial ¦ uncovered
    \Pr(HH)+0.3=1/16 ¦ = p^2; label ¦ partial ¦ uncovered
    \Pr(X=2)=1/16 ¦ = p^2 ¦ confirmed
    \Pr(X=3)=1/16 ¦ = p^2 ¦ partial ¦ uncovered
    \Pr(X=3)=1/16 ¦ = p/4; label ¦ confirmed
    s^2=1/16 ¦ = p/4 ¦ confirmed
    8/2(1+3)=12 ¦ = n ¦ refuted
    n-1=11>0 ¦ = n-1 ¦ confirmed
    n-1=11>0 ¦ = n ¦ refuted
    2+2=4 ¦ = 5; false ¦ refuted
    2/3=0.667 ¦ false ¦ confirmed
    0.063 ¦ = p^2 ¦ rounded ¦ 1/16
    d=5\,\mathrm{m} ¦ ¦ unchecked ¦ ambiguous
    d=10\,\mathrm{m} ¦ ¦ input
    d=7\,\mathrm{m} ¦ ¦ refuted
    d=5m ¦ ¦ confirmed
    \lim_{x\to3}\frac{x^2-9}{x-3}=6 ¦ ¦ confirmed
    \left[x^4/4\right]_1^3=20 ¦ ¦ confirmed
    \left.x^4/4\right|_1^3=20 ¦ ¦ confirmed
    y=x\oplus1 ¦ ¦ unchecked ¦ unreadable
remainders of towers and by negative numbers:
  inputs:
    m: '-3'
  defines:
    r: 7\bmod m
  rows: |
    7\bmod m=1 ¦ ¦ confirmed
    7\bmod m=-2 ¦ ¦ unchecked ¦ ambiguous
    7\bmod m=2 ¦ ¦ refuted
    r=-2 ¦ ¦ refuted
    2^{2^{9^{9^9}}}\bmod4=0 ¦ ¦ confirmed
a power after a mean:
  inputs:
    X: \sim Bin(3,1/2)
  rows: |
    E(X-3/2)^2=3/4 ¦ ¦ confirmed
    E(X-E(X))^2=Var(X) ¦ ¦ confirmed
    E(X-1)^2=1/4 ¦ ¦ unchecked ¦ ambiguous
    E(X-1)^2=2 ¦ ¦ refuted ¦ 1
    (E[X-1])^2=1/4 ¦ ¦ confirmed
    E(X)^2=9/4 ¦ ¦ confirmed
    E(X)^2=3 ¦ ¦ unchecked ¦ ambiguous
    E(X)^2=2 ¦ ¦ refuted ¦ 9/4
    E[X^2]-E[X]^2=3/4 ¦ ¦ confirmed
    Var(X-1)^2=3/2 ¦ ¦ confirmed
