kind: remark
title: Later
provenance: {statement: ai-generated}
statement: |
  As \eqref{answer} and \eqref{one} of \cref{thm-rows} show,
  $$y=z.\label{later}$$
