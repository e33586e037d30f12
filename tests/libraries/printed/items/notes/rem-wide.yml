kind: remark
title: Wide things
provenance: {statement: ai-generated}
statement: |
  In a line, $\left(a_{1}+a_{2}+a_{3}+a_{4}+a_{5}+a_{6}+a_{7}+a_{8}+a_{9}+a_{10}+a_{11}+a_{12}+a_{13}+a_{14}+a_{15}+a_{16}+a_{17}+a_{18}+a_{19}+a_{20}+a_{21}+a_{22}+a_{23}+a_{24}+a_{25}+a_{26}+a_{27}+a_{28}+a_{29}+a_{30}+a_{31}+a_{32}+a_{33}+a_{34}+a_{35}+a_{36}+a_{37}+a_{38}+a_{39}+a_{40}\right)$ and longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong.
  $$s=a_{1}+a_{2}+a_{3}+a_{4}+a_{5}+a_{6}+a_{7}+a_{8}+a_{9}+a_{10}+a_{11}+a_{12}+a_{13}+a_{14}+a_{15}+a_{16}+a_{17}+a_{18}+a_{19}+a_{20}+a_{21}+a_{22}+a_{23}+a_{24}+a_{25}+a_{26}+a_{27}+a_{28}+a_{29}+a_{30}+a_{31}+a_{32}+a_{33}+a_{34}+a_{35}+a_{36}+a_{37}+a_{38}+a_{39}+a_{40}$$
  $$t=\frac{a_{1}+a_{2}+a_{3}+a_{4}+a_{5}+a_{6}+a_{7}+a_{8}+a_{9}+a_{10}+a_{11}+a_{12}+a_{13}+a_{14}+a_{15}+a_{16}+a_{17}+a_{18}+a_{19}+a_{20}+a_{21}+a_{22}+a_{23}+a_{24}+a_{25}+a_{26}+a_{27}+a_{28}+a_{29}+a_{30}+a_{31}+a_{32}+a_{33}+a_{34}+a_{35}+a_{36}+a_{37}+a_{38}+a_{39}+a_{40}}b\label{wide}$$

  | [name] | words[^t] | sign |
  |---|---|--:|
  | row 1 | many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap | $x_{1}$ |
  | row 2 | many words that wrap | $x_{2}$ |
  | row 3 | many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap | $x_{3}$ |
  | row 4 | many words that wrap | $x_{4}$ |
  | row 5 | many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap | $x_{5}$ |
  | row 6 | many words that wrap | $x_{6}$ |
  | row 7 | many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap | $x_{7}$ |
  | row 8 | many words that wrap | $x_{8}$ |
  | row 9 | many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap | $x_{9}$ |
  | row 10 | many words that wrap | $x_{10}$ |
  | row 11 | many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap | $x_{11}$ |
  | row 12 | many words that wrap | $x_{12}$ |
  | row 13 | many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap many words that wrap | $x_{13}$ |
  | row 14 | many words that wrap | $x_{14}$ |

  [^t]: A note from a table.
