"""Numbers: rationals, exact irrationals, and expressions in free variables."""
