r"""Units of measure. They never change a number; they only say which numbers can be compared.

In a side's tokens a unit is one token, such as `¤m s^-1` for `\mathrm{m/s}`. Only the units that
are listed here are taken for units, since other words after a number may well alter it.
"""

import re
from fractions import Fraction as Ratio

from claimbook.algebra.errors import ambiguous
from claimbook.algebra.tree.nodes import (
    Adjacent,
    Bracketed,
    Either,
    Fraction,
    Negative,
    Node,
    Parens,
    Power,
    Quantity,
    Root,
    Sum,
    Term,
    children,
)
from claimbook.algebra.tree.shapes import whole_number
from claimbook.latex.spellings import SCALES

UNIT = "¤"
CURRENCIES = {r"\$": "dollar", "£": "pound", "€": "euro", "¥": "yen"}

# Each unit with its other spellings. One that is spelled as a word may also have a plural.
_SPELLINGS = """
    m metre meter, cm centimetre centimeter, mm millimetre millimeter, km kilometre kilometer,
    nm nanometre nanometer, in inch inches, ft foot feet, yd yard, mi mile, acre, ha hectare,
    s sec second, ms millisecond, ns nanosecond, min minute, h hr hour, day, week, month, yr year,
    g gram, kg kilogram, mg milligram, lb pound, oz ounce, ton tonne, L l litre liter,
    mL ml millilitre milliliter, gal gallon, quart, pint, cup, mph, kph, rpm, N newton, kN,
    J joule, kJ, W watt, kW, MW, kWh, V volt, mV, kV, A amp ampere, mA, ohm, Hz, kHz, MHz, GHz,
    Pa pascal, kPa, MPa, atm, K kelvin, mol mole, cal calorie, kcal, eV, dB, bit, nat, byte,
    kB KB, MB, GB, TB, KiB, MiB, GiB, dollar USD, cent, euro EUR, yen, pence, rad radian, unit,
    person people, student, way, point, step, item, trial, toss tosses, game, page, outcome
"""
_UNITS = {
    spelling + plural: group.split()[0]
    for group in _SPELLINGS.split(",")
    for spelling in group.split()
    for plural in (("", "s") if len(spelling) > 2 or spelling in ("lb", "hr", "yr") else ("",))
} | {scale: scale for scale in SCALES}
_POWERS = {"square": 2, "sq": 2, "cubic": 3, "cu": 3}
_PART = re.compile(r"\s*(?:(/|per\b)|\\cdot|·|([A-Za-z]+)\.?(?:\^\(?(-?[1-9])\)?|([²³]))?)")

Dimension = dict[str, Ratio]


def read_unit(words: str) -> str | None:
    """`square metres per second` as `m^2 s^-1`. None if these words are not all units."""
    found, sign, power, at = [], 1, 1, 0
    words = words.strip().rstrip(".,;")
    while at < len(words):
        part = _PART.match(words, at)
        if part is None:
            return None
        over, word, exponent, raised = part.groups()
        at, sign = part.end(), -1 if over else sign
        if word in _POWERS:
            power = _POWERS[word]
        elif word in _UNITS:
            power *= int(exponent or {"²": 2, "³": 3}.get(raised, 1))
            found.append(f"{_UNITS[word]}^{sign * power}")
            power = 1
        elif word:
            return None
    return " ".join(found) if found and power == 1 else None


def scale_of(unit: str) -> int:
    """The power of ten that words such as "million" stand for in it."""
    return sum(SCALES.get(name, 0) * int(power) for name, power in _parts(unit))


def _parts(unit: str) -> list[tuple[str, Ratio]]:
    return [(part.partition("^")[0], Ratio(part.partition("^")[2])) for part in unit.split()]


def dimension(node: Node) -> Dimension:
    """The units of a side, with their powers. Raises `Undecided` if it mixes them."""
    match node:
        case Quantity(amount, unit):
            own = [{name: power} for name, power in _parts(unit) if name not in SCALES]
            return _product([dimension(amount), *own])
        case Negative(inner) | Bracketed(inner) | Either(readings=(inner, *_)):
            return dimension(inner)
        case Adjacent(factors):
            return _product([*map(dimension, factors)])
        case Term(factors, operators):
            powers = (-1 if sign == "/" else 1 for sign in ("*", *operators))
            return _product([*map(_raised, factors, map(Ratio, powers))])
        case Fraction(top, bottom):
            return _product([dimension(top), _raised(bottom, Ratio(-1))])
        case Power(base, exponent) if (power := whole_number(exponent)) is not None:
            return _raised(base, Ratio(power))
        case Root(radicand, index) if degree := whole_number(index):
            return _raised(radicand, Ratio(1, degree))
    found = [each for each in map(dimension, children(node)) if each]
    if found and (not isinstance(node, Sum | Parens) or any(each != found[0] for each in found)):
        raise ambiguous("this mixes units, and converting between them is not supported")
    return found[0] if found else {}


def _raised(node: Node, power: Ratio) -> Dimension:
    return {name: own * power for name, own in dimension(node).items()}


def _product(factors: list[Dimension]) -> Dimension:
    names = {name for factor in factors for name in factor}
    total = {
        name: sum((factor.get(name, Ratio(0)) for factor in factors), Ratio(0)) for name in names
    }
    return {name: power for name, power in total.items() if power}
