# The body of a remark, and its statement after `import latex`.
- latex: |
    \emph{So} {\bf bold}, Erd\H{o}s and R\'enyi -- ``quoted'' 5\% of \$3 \& a\_b*c \dots
  markdown: |
    *So* **bold**, Erdős and Rényi – “quoted” 5% of \$3 & a\_b\*c …
- latex: |
    See \cite[p.~3]{Kn}\footnote{Or $x$.} and \href{https://example.org/a_b}{this}. % unseen
  markdown: "See [Kn, p.\u00a03][^1] and [this](<https://example.org/a_b>).\n\n[^1]: Or $x$."
- latex: |
    \begin{equation} a \overset{\eqref{e}}{=} b \text{ by \ref{r}} \label{e} \end{equation} So \ref{e}.
  markdown: |
    $$\begin{equation} a \overset{\eqref{e}}{=} b \text{ by \text{1}} \label{e} \end{equation}$$ So \ref{e}.
- latex: \includegraphics[width=2cm]{../gone}
  markdown: '`\includegraphics[width=2cm]{../gone}`'
  notice: is not copied
- latex: |
    \begin{enumerate}
      \item One \[ 1+1=2 \]
        \begin{itemize} \item Inner \end{itemize}
      \item Two
    \end{enumerate}
  markdown: |
    1. One $$1+1=2$$

       - Inner

    2. Two
- latex: |
    \begin{tabular}{cc} \hline a & $|x|$ \\ 1 & 2 \\ \hline \end{tabular}
  markdown: |
    | a | $|x|$ |
    |---|---|
    | 1 | 2 |
- latex: |
    $1+1=3$ % claimbook: {false}
    and $x${\em y}
  markdown: |
    $1+1=3${false}
    and $x$*y*
- latex: \strange{words $x$} here
  markdown: '`\strange`words $x$ here'
  notice: \strange is not understood
- latex: A $\nosuch x$.
  markdown: A `$\nosuch x$`.
  notice: does not render
- latex: See \ref{gone}.
  markdown: See `gone`.
  notice: no label `gone`
- latex: \[\begin{tikzcd} A \arrow[r] & B \end{tikzcd}\]
  markdown: |
    ```tikzcd
    \begin{tikzcd} A \arrow[r] & B \end{tikzcd}
    ```
- latex: |
    \verb|a_$| and
    \begin{verbatim}
    x = $1 % kept

      y
    \end{verbatim}
  markdown: |
    `a_$` and

    ```text
    x = $1 % kept

      y
    ```
- latex: |
    Mean\index{$\mu$} ${\color{ours}x}$
  markdown: Mean ${x}$
