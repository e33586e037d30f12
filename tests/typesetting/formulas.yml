# Formulas that must render, each with its plain text.
renders:
  'Kernels\ on\ \mathbb{R}^n': Kernels on ℝⁿ
  '\alpha*\beta': α∗β
  '\hbox{and}\mbox{ so}': and so
  '\varlimsup_k x_k': (lim)̄ₖxₖ
  '\sum_{\substack{d\mid n\\d>0}}d': ∑_(d∣n; d>0) d
  "a,\\\nb": a, b
  'π ≤ 3 − 2 × 4 ≠ α': π ≤ 3 − 2 × 4 ≠ α
  "1\u00a0+\u200b\u20091": 1 + 1
  'x² + a₁₂ = ∅': x² + a₁₂ = ∅
  '√2 · 3 – 1': √2⋅3 − 1
  'A ⊥ B': A⊥B
  '2\frac12': 2(1/2)
  '\frac{a+b}{2\pi}': (a+b)/(2π)
  '\frac12^2': (1/2)²
  '\sqrt{x(1-x)}+\frac{f(x)}{x(1-x)}': √(x(1 − x)) + f(x)/(x(1−x))
  '\sqrt{x+1}=\sqrt[3]{y}': √(x + 1) = ³√y
  'e^{i\pi}': e^(iπ)
  'f''(x)': f′(x)
  '\bar x+\overline{AB}': x̄ + (AB)̄
  '\binom nk': (n choose k)
  '\begin{pmatrix}1&2\\3&4\end{pmatrix}': (1 2; 3 4)
  '\left(\begin{smallmatrix}1&2\\3&4\end{smallmatrix}\right)': (1 2; 3 4)
  '\begin{bmatrix*}[r]1\\-2\end{bmatrix*}': '[1; −2]'
  '\begin{matrix}[c]\\[1,2]\end{matrix}': '[c]; [1, 2]'
  '\begin{array}{@{}*{2}{c}@{}}1&2\end{array}': 1 2
  '\begin{split}a&=b\\[2pt]&=c\\\end{split}': a = b; = c
  '\begin{align}a&=b\label{eq:a}\nonumber\end{align}': a = b
  '\begin{alignat}{2}a&=b\end{alignat}': a = b
  '\begin{eqnarray*}a&=&b\end{eqnarray*}': a = b
  '\begin{equation}a=b\end{equation}': a = b
  '2\\3': 2; 3
  'a&=1\\b&=2': a = 1; b = 2
  '{2\\3}': 2 3
  'a=b\tag{3}': a = b (3)
  '\text{if $x>0$ and \(y\)}': if x > 0 and y
  '\text{5\% of it}': 5% of it
  '\text{<b>}': <b>
  'f\colon A\to B': 'f: A → B'
  'a\not=b\not{\in}c\not|d': a ≠ b ∉ c ∤ d
  '\left<a\right>': ⟨a⟩
  '\operatorname*{arg\,max}_x f': arg maxₓ f
  '\mathop{\mathrm{res}}\limits_{z} f': res_zf
  '\mathds{1}_A\mathbbm{1}': 𝟙_A𝟙
  '1,\dotsc,n': 1, …, n
  '\mathbf{x}\in\mathcal{A}': x ∈ 𝒜
  '\smash[b]{x}\phantom{1}': x
  '\textcolor{red}{x}\boxed{y}': xy
  '\sin x\cos(y)': sin x cos(y)
  '\operatorname<': <
  'a\equiv1\pmod{3}': a ≡ 1 (mod 3)
  '\bra\psi A\ket0': ⟨ψ|A|0⟩
  '35\%': 35%
  '\begin{array}{r*2{c@{~}}p{1cm}}1&2&3&4\end{array}': 1 2 3 4
  '\begin{array}{c * 2 {| c}}\hline\hline\multicolumn{2}{r}{1}&2\end{array}': 1 2
  '\begin{array}{c}\rule{0pt}{1em}1\end{array}': '1'
  '\root 3\of{x}': ³√x
  '\renewcommand{\arraystretch}{1.5}x': x
  '\centerline{{\bf or}}': or
  '\text{a\hspace{1mm} \phantom{0}b\textsuperscript{2}}': a b²
  '\setlength{\arraycolsep}{2pt}\pmatrix{1&2\cr3&4}': (1 2; 3 4)
  '\framebox[1cm]{5}\textdollar': 5$
  '\begin{CD}A@>f>>B@=C\\@VgVV@|\\D@<<h<E@.F\end{CD}': A →ᶠ B = C; g ↓ ‖; D ←ₕ E F
  '\begin{cases*}1&if $x>0$\\0&or else\end{cases*}': '{1 if x > 0; 0 or else'
  '\begin{dcases*}1&a b\end{dcases*}\begin{dcases}1&a b\end{dcases}': '{1 a b{1 ab'
  '\begin{multlined}[t][4cm]a+b\\+c\end{multlined}': a + b; + c
  '\begin{multlined}[a,b]\\c\end{multlined}': '[a, b]; c'
  '\color{#1a2B3c}x\textcolor{#08f}{y}\textcolor[HTML]{00AA00}{z}': xyz

# Formulas that must not, each with a part of its message.
refused:
  '\nosuch': unknown command "\nosuch"
  '\frac{1}{': ''
  '\def\x{1}\x': define
  '\newcommand{\x}{1}\x': define
  '\renewcommand{\pi}{3}\pi': define
  '\let\pi=3': define
  '\gdef\pi{3}': define
  '\mathchoice{1}{2}{3}{4}': other than
  '\char"31': other than
  '1+1=2%1': percent
  '\href{javascript:alert(1)}{x}': link
  '\url{https://example.org}': link
  '\style{color:red}{x}': HTML
  '\htmlClass{a}{x}': HTML
  '\includegraphics{a.png}': files
  '\color{red;background:url(x)}x': color
  "\\text{1\u202e2}": U+202E
  "\\text{\e[2J}": U+001B
  '\tag': argument
  '\root 3 x': lacks its \of
  '\begin{array}{c}\multicolumn{n}{c}{1}\end{array}': number of columns
  '\begin{array}{*{99}{*{99}{*{99}{@{}}}}}1\end{array}': too much
  '\begin{CD}A@>f>B\end{CD}': an arrow in CD
  '\begin{CD}A@>>>B': lacks its \end{CD}
  '\begin{array}{c}\cline{a}1\end{array}': range of columns
  '\color{#12}x': color
