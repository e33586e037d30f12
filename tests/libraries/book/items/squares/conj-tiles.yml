kind: conjecture
title: Tilings
provenance: {statement: human}
statement: Every board has a pleasing tiling \cite[p.~3]{tiles}.
