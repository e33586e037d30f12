"""Numbers: rationals, exact irrationals, and rational functions of free variables."""
