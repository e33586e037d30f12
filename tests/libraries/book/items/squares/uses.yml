kind: page
title: Uses
summary: This goes on from \cref{squares}.
items: [cor-tiles]
