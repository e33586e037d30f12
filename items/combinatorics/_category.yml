title: Combinatorics
summary: Counting things without listing them, and then listing them to be sure.
order: [counting, graphs-and-trees]
