kind: remark
title: Things too wide for a phone, like $(a+b+c+d+e+f+g+h+i+j+k+l+m+n+o+p+q+r)^n$
provenance: {statement: ai-generated}
statement: |
  In a line, $\sqrt{a+b+c+d+e+f+g+h+i+j+k+l+m+n+o+p+q+r+s}$, and on display,
  $$\frac{a+b+c+d+e+f+g+h+i+j+k+l+m+n+o+p+q+r+s+t+u+v+w+x+y+z}{a}.$$

  # A table

  | size | sum | address |
  |---|---|---|
  | $|x|$ | $\sqrt{a+b+c+d+e+f+g+h+i+j+k+l}$ | <https://example.org/a/long/address/that/does/not/break> |

  - $\sqrt{a+b+c+d+e+f+g+h+i+j+k+l+m+n+o+p+q+r+s}$
  - ![a picture on another host](https://example.org/picture.png)

  ```tikzcd
  A \arrow[r, "a rather long label on an arrow"] & B \arrow[r, "and another label"] & C
  ```
