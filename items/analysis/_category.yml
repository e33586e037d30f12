title: Calculus and statistics
summary: Integrals, series and continuous laws.
