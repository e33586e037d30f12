# Each edit is made to tests/libraries/stored after the item has been reviewed afresh.
# item reviewed: [file, old text, new text, state]

rem-markup:
  # Borrowed names, however they are spelled
  - [def-gap, '(x): 4x', '(x): 9x', stale]
  - [def-gap, '{m}: 3', '{m}: 4', stale]
  - [def-gap, 'defines:', "states: [a, b]\ndefines:", stale]
  - [def-gap, 'defines:', "constants: [e]\ndefines:", stale]
  - [def-gap, 'x+\half', 'x-\half', stale]
  - [def-gap, 'defines:', "defines:\n  \\operatorname{gaps}: 1\n  \\hat{m}: 1\n  n: 1", current]
  - [_library, '\tfrac12', '\tfrac13', stale]
  - [_library, 'macros:', "defines: {x: 1}\nmacros:", stale]
  # Links
  - [rem-markup, '[[rem-displays|', '[[ex-coin|', stale]
  - [rem-displays, 'For rational', 'For all rational', stale]
  - [def-gap, '[[rem-markup|', '[[ex-coin|', stale]
  - [def-gap, 'title: The gap', 'title: A gap', current]
  - [rem-markup, 'example.org', 'example.com', stale]
  # What a premise says
  - [def-gap, 'defines:', "given: A real number.\ndefines:", stale]
  - [def-gap, 'defines:', "formal: {preamble: open Nat}\ndefines:", stale]
  - [def-gap, 'defines:', "remarks: It is small.\ndefines:", current]
  # The text as it is shown
  - [rem-markup, '      s += x', '  s += x', stale]
  - [rem-markup, '| c | d |', '| c d | |', stale]
  - [rem-markup, '> 5.', '> 6.', stale]
  - [rem-markup, '*and*', 'and', stale]
  - [rem-markup, 'gap(1)>0}', 'gap(2)>0}', stale]
  - [rem-markup, '*and*', '_and_', current]
  - [rem-markup, '$\bar m>0$', '\( \bar m>0 \)', current]
  - [rem-markup, '| c | d |', '|c   |d', current]
  - [rem-markup, 'The gap is', "The gap\n  is", current]
  - [rem-markup, '{check gap', '{ check  gap', current]

rem-displays:
  - [def-gap, 'x+\half', 'x-\half', stale]
  - [_library, '\mathbb{Q}', '\mathbf{Q}', stale]
  - [rem-displays, "```math\n  \\overline{m} \\in \\R\n  ```", '$$\overline{m} \in \R$$', current]

def-gap:
  - [_library, '\mathbb{Q}', '\mathbf{Q}', current]
  - [rem-markup, 'title: All', 'title: Some', stale]
  - [def-gap, '[[rem-markup|', '[[rem-displays|', stale]
  - [rem-markup, 'The gap is', 'This gap is', current]
  - [rem-markup, 'kind: remark', 'kind: false-statement', stale]

ex-coin:
  - [ex-coin, 'bars(w)', 'bars(2w)', stale]
  - [ex-coin, 'trials:', "trials:\n  count: 1", stale]
  - [ex-coin, 'trials:', "trials:\n  sizes: [1]", stale]
  - [ex-coin, 'example.org', 'example.com', stale]
  - [ex-coin, 'trials:', "trials:\n  count: 200", current]

thm-formal:
  - [thm-formal, 'status: open', 'status: proved', stale]
  - [thm-formal, 'status: open', 'status: open, toolchain: v4.1.0', stale]
  - [thm-formal, 'proved_here: false', '', stale]
