kind: remark
title: Unfinished
status: draft
provenance: {statement: human}
statement: Not yet, \cite{uncited}. ![A secret](art/secret.svg) $$x=y \label{secret}$$
