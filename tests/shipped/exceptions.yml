# A claim with one number raised by one is refuted, unless it is listed here.

# The changed claim is still true, and must be confirmed.
'true':
  ex-fibonacci:
    the sequence starts 0, 1, 1:
      - F_2=1
  ex-mh-independence:
    it names another entry with the same value:
      - Q(x,\{1\})=Q(x,\{1\})=1/2
      - \pi(1)P(1,1)=(1/4)(1/2)=1/8
    a proposal to stay is accepted too:
      - \alpha(1,1)=1
      - \alpha(1,1)=\min\left\{1,\frac{3/4}{1/4}\right\}=1.
    the changed side of the minimum is not the smaller:
      - \alpha(0,1)=\min\left\{2,\frac{1/4}{3/4}\right\}=1/3,
      - \alpha(1,0)=\min\left\{1,\frac{4/4}{1/4}\right\}=1.
      - \alpha(1,0)=\min\left\{1,\frac{3/5}{1/4}\right\}=1.
      - \alpha(1,0)=\min\left\{1,\frac{3/4}{2/4}\right\}=1.
      - \alpha(1,0)=\min\left\{1,\frac{3/4}{1/5}\right\}=1.
  ex-mh-rejection:
    it names another entry with the same value:
      - P(0,1)=1/2
    a move with no forward flow is accepted by convention:
      - \alpha(1,1)=1
      - \alpha(1,1)=\min\left\{1,\frac{2/3}{1/3}\right\}=1.
    the changed side of the minimum is not the smaller:
      - \alpha(0,1)=\min\left\{2,\frac{1/3}{2/3}\right\}=1/2,
      - \alpha(1,0)=\min\left\{1,\frac{3/3}{1/3}\right\}=1.
      - \alpha(1,0)=\min\left\{1,\frac{2/4}{1/3}\right\}=1.
      - \alpha(1,0)=\min\left\{1,\frac{2/3}{2/3}\right\}=1.
      - \alpha(1,0)=\min\left\{1,\frac{2/3}{1/4}\right\}=1.
  ex-mh-three-cycle:
    it names another entry with the same value, with states read modulo 3:
      - Q(x,x+2)=Q(x,x-1)=1/2
      - Q(x,x+1)=Q(x,x-2)=1/2
      - \pi(0)P(0,1)=\pi(1)P(2,0)=1/6
      - \pi(0)P(0,2)=\pi(2)P(3,0)=1/12
      - \pi(0)P(0,2)=\pi(2)P(2,1)=1/12
      - \alpha(2,0)=\alpha(2,0)=\alpha(2,1)=1
      - \alpha(1,0)=\alpha(2,1)=\alpha(2,1)=1
    a move with no forward flow is accepted by convention:
      - \alpha(1,1)=\alpha(2,0)=\alpha(2,1)=1
      - \alpha(1,0)=\alpha(3,0)=\alpha(2,1)=1
      - \alpha(1,0)=\alpha(2,0)=\alpha(2,2)=1
    the neighbours differ on a longer circle too:
      - x+1\not\equiv x-1\pmod 4
  ex-sum-of-cubes:
    every power of one is one:
      - 1^4+2^3+\dots+9^3=T(9)^2=45^2=2025
    the guess is marked false, and stays false:
      - \sum_{k=2}^n k^5=T(n)^3
      - \sum_{k=1}^n k^6=T(n)^3
      - \sum_{k=1}^n k^5=T(n)^4
  ex-weather:
    a day later the chance is 0.6662, which has the same three digits:
      - P^8(\text{rain},\text{sun})\approx0.666

# The changed claim means nothing, and must be an error with these words in it. Any claim that
# comes to name a state that does not exist is of this kind, and is not listed.
undecided:
  ex-hamming:
    4 is not an index:
      - 4H_{1j}+2H_{2j}+H_{4j}=j
  ex-mh-disconnected:
    is not declared:
      - \delta_3P=\delta_2
      - \delta_2P=\delta_3
      - \delta_3\ne\pi
  ex-sum-of-cubes:
    these dots:
      - 2^3+2^3+\dots+9^3=T(9)^2=45^2=2025
      - 1^3+3^3+\dots+9^3=T(9)^2=45^2=2025
      - 1^3+2^4+\dots+9^3=T(9)^2=45^2=2025
      - 1^3+2^3+\dots+9^4=T(9)^2=45^2=2025

# The changed claim may suppose other data. It is an error all the same.
suspect:
  ex-penalty:
    the sentence starts with "suppose":
      - A=\begin{pmatrix} 1.6 & 0.9 \\ 0.8 & 0.3 \end{pmatrix}.
      - A=\begin{pmatrix} 0.7 & 0.9 \\ 0.8 & 0.3 \end{pmatrix}.
      - A=\begin{pmatrix} 0.6 & 1.9 \\ 0.8 & 0.3 \end{pmatrix}.
      - A=\begin{pmatrix} 0.6 & 0.10 \\ 0.8 & 0.3 \end{pmatrix}.
      - A=\begin{pmatrix} 0.6 & 0.9 \\ 1.8 & 0.3 \end{pmatrix}.
      - A=\begin{pmatrix} 0.6 & 0.9 \\ 0.9 & 0.3 \end{pmatrix}.
      - A=\begin{pmatrix} 0.6 & 0.9 \\ 0.8 & 1.3 \end{pmatrix}.
      - A=\begin{pmatrix} 0.6 & 0.9 \\ 0.8 & 0.4 \end{pmatrix}.

# Outside claims, a changed numeral passes only where it names another state.
names:
  ex-ehrenfest: ['1']
  ex-gibbs: ['(0,1)', '(1,0)', '(1,1)']
  ex-mh-disconnected: ['1', '2', '\delta_3', '\{0,2\}', '\{1,1\}']
  ex-mh-independence: ['1']
  ex-mh-rejection: ['1']
  ex-mh-three-cycle: ['1', '2']
