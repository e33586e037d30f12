"""The exact values that a figure is drawn from."""

from msgspec import Struct


class Figure(Struct, frozen=True):
    kind: str
    latex: str
