"""Declarations, and the pass that finds which one each name in a tree refers to."""
