kind: page
title: Second
items: [ex-task, thm-rows, rem-later]
