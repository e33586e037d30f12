"""Templates, styles, scripts and the math font of a claimbook site."""
