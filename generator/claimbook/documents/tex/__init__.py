"""As much of TeX as it takes to find a document's formulas: comments, macros and inputs."""
