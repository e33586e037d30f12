import pytest

from claimbook.checking.claims.number_words import as_latex
from claimbook.checking.claims.prose import numbers

READ = {
    "one": "1",
    "Zero": "0",
    "**twenty-one**": "21",
    "two thousand three hundred and five": "2305",
    "a hundred": "100",
    "minus three": "-3",
    "one half": "1/2",
    "half": "1/2",
    "a third": "1/3",
    "three-quarters": "3/4",
    "five twelfths": "5/12",
    "one twenty-fifth": "1/25",
    "one hundredth": "1/100",
    "one in six": "1/6",
    "one and a half": "3/2",
    "two and three quarters": "11/4",
    "35%": r"35\%",
    "thirty-five per cent": r"35\%",
    "1,000": "1{,}000",
    "−0.25": "-0.25",
    "5/12": "5/12",
    "¾": "3/4",
}
NOT_READ = [
    "",
    "not one",
    "one two",
    "twenty one hundredths",
    "twenty fifth",
    "one hundred and three quarters",
    "one hundred and first",
    "a second",
    "1,5",
    "2½",
    "one of six",
]


@pytest.mark.parametrize("words", [*READ, *NOT_READ])
def test_number_words(words):
    assert as_latex(words) == READ.get(words)


@pytest.mark.parametrize(
    ("prose", "found"),
    [
        ("mass 1/6, or .17, or 16.7%, or 17 percent, or ⅙", "1/6|.17|16.7%|17 percent|⅙"),
        ("it ends at 0.5. Then 1,000 more, _7_ less.", "0.5|1,000|7"),
        ("sums to one, with probability zero at once; two thirds stay", "one|zero|two thirds"),
        ("the two states are one of a kind, and it is one-to-one", ""),
        ("Section 3.2, Theorems 1.2 and 1.4, pp. 37-39, §2.1.3, (Hastings 1970)", ""),
        ("by Section 3.2, 0.25 is lost", "0.25"),
        ("1. see https://example.org/1.5 and [it](a/2.5), the 2nd L2 norm", ""),
    ],
)
def test_numbers_in_prose(prose, found):
    assert "|".join(number.text for number in numbers(prose, 0, len(prose))) == found
