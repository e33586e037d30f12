kind: page
title: Later
status: draft
items: [rem-unfinished]
