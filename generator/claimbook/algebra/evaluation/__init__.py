"""Syntax trees to exact values."""
