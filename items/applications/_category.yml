title: Applications
summary: Mathematics sent out to work.
