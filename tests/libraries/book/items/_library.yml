title: A small book
numbered: true
