# By the fence's language, sources that must be drawn.
drawn:
  - tikz: \draw (0,0) -- (1,1);
  - tikz: \tikz \node[draw] {$\R^n \to \half$};
  - tikz: "\\usetikzlibrary{lindenmayersystems}\n\\begin{tikzpicture}\n\\shade (0,0) circle (1);\n\\end{tikzpicture} % done"
  - tikz: "\\documentclass{standalone}\n\\usepackage{tikz}\n\\begin{document}\n\\tikz\\node{é, α ≤ 𝔽₂};\n\\end{document}"
  - tikz: \begin{axis}\addplot[samples=5]{x^2};\end{axis}
  - tikzcd: "A \\arrow[r, \"f\"] & B \\\\\n\nC \\arrow[u] & \\mathbb{1}"
  - tikzcd: \[\begin{tikzcd} A \arrow[r] & B \end{tikzcd}\]

# Each with a part of its message, and the line of the source that is blamed (0 is the fence).
# SECRET is the path of a file outside the library.
refused:
  - ["\\draw (0,0) -- (1,1);\n\\node {\\nosuch};", does not know the command \nosuch, 2]
  - ["\\draw (0,0);\n\n\\draw (a) -- (b);", No shape named, 3]
  - ['\node {x;', TeX, 0]
  - ['\def\again{\again}\again', did not finish within, 0]
  - ['\node {\input{SECRET}};', may not read, 1]
  - ['\node {\input{../secret.tex}};', may not read, 1]
  - ['\openin5=SECRET \node {x};', may not read, 0]
  - ['\node {\pdffiledump length 6 {SECRET}};', may not read, 0]
  - ['\immediate\openout5=SECRET \node {x};', may not write, 1]
  - ['\immediate\write18{touch SECRET.made}\node {x};', may not run programs, 0]
  - ['\node {x\special{dvisvgm:raw <script>alert(1)</script>}};', has `<script>`, 0]
  - ['\node {x\special{dvisvgm:raw <g onload="alert(1)"/>}};', its `onload`, 0]
  - ['\node {x\special{dvisvgm:raw <use href="other.svg"/>}};', its `href`, 0]
  - ['\node {x\special{dvisvgm:img 9 9 SECRET}};', has `<image>`, 0]
  - ['\node {群};', the character `群`, 1]
  - ['% nothing yet', is empty, 0]
