"""Change any one numeral of a worked item: `--strict` fails, or the statement is still true."""

import random
import re
from fractions import Fraction

import pytest

import claimbook
from claimbook.model.text import Formula, Phrase
from shipped.changes import LIBRARY, WORKED, cases, changes

# Each is true of the inputs as it is filled in here, and false once any one numeral is changed.
SENTENCES = r"""
There are $n=<n>$ tosses, and $p=<p>$.
The mean is $np=<n>\cdot<p>=<np>$.
We expect [<np>]{= np} heads.
So $\Pr(HH)=<pp>${= p^2}, as $p^2=(<p>)^2$.
It is $<pp>${= p^2}.
It is $<pp>${check p<1}.
Here $\Pr(A)+<n>=<pp>${= p^2}.
The error is $<n>/\sqrt m$, and the law is $N(m,<p>)$.
We find $q<<p>$ and $q\in[<p>,<n>]$, so $q\to<p>$.
Then $p^2=<pp>\quad\text{(of <n> tosses)}$.
Then $p^2=<pp>\text{, that is }<pp>$.
It weighs <n>kg, or $<n>\,\mathrm{kg}$, or **<n>** in all (<n>).
The limit is $\lim_{x\to0}f(x)=<n>${check p<1}.
So $\frac{n}{p}=\frac{<n>}{<p>}=<n_p>$ and $-n=-<n>$.
So $$\begin{aligned}np&=<np>\\p^2&=<pp>\end{aligned}$$
\begin{align*}np&=<np>&p^2&=<pp>\end{align*}
So $(n,p)=(<n>,<p>)$ and $\sum_{k=1}^np=<np>$.
By [the rule for <n> tosses]{check n>0} it holds.
The chance is $p=<p>${label}.
| tosses | chance |<br>|---|---|<br>| <n> | $p=<p>$ |
""".strip().splitlines()
PLACES = [
    "title: |\n  {}\nstatement: s",
    "title: t\nstatement: |\n  {}",
    "title: t\nstatement: s\nremarks: |\n  {}",
    "title: t\nstatement: s\nsections:\n  Heading: |\n    {}",
    "title: t\nstatement: s\nsteps:\n  '1.1':\n    by: [given]\n    text: |\n      {}",
]
PROVENANCE = "kind: example\nprovenance: {statement: ai-generated, proof: ai-generated}\n"


def about_numbers(id, file):
    return {
        (each.rule, each.position.line, each.message)
        for each in claimbook.check_item(LIBRARY, id, file).findings
        if each.rule.startswith(("claim-", "number-", "mark-"))
    }


def generated(sentence, chance):
    n, p = chance.randint(11, 60), Fraction(chance.randint(2, 6), chance.choice((7, 11, 13)))
    for name, value in {"n": n, "p": p, "np": n * p, "pp": p * p, "n_p": n / p}.items():
        sentence = sentence.replace(f"<{name}>", str(value))
    place = chance.choice(PLACES[any(sign in sentence for sign in ("<br>", "begin")) :])
    indent = re.search(r" *(?=\{\})", place)[0]
    head, tail = place.split("{}")
    head = f"{PROVENANCE}inputs: {{n: {n}, p: {p}}}\n{head}"
    return head, sentence.replace("<br>", f"\n{indent}"), f"{tail}\n"


@pytest.mark.parametrize("sentence", SENTENCES)
def test_in_generated_items(sentence):
    chance = random.Random(sentence)
    for _ in range(3):
        head, text, tail = generated(sentence, chance)
        before = about_numbers("new", head + text + tail)
        assert not [rule for rule, *_ in before if rule in ("claim-refuted", "claim-suspect")]
        seen = re.sub(r"\{(?:=|check) [^{}]*\}", lambda mark: " " * len(mark[0]), text)
        for numeral in re.finditer(r"\d+", seen):
            wrong = str(int(numeral[0]) + chance.choice((1, 2, 10)))
            changed = text[: numeral.start()] + wrong + text[numeral.end() :]
            # A finding that stood before counts only if it quotes this very numeral.
            assert about_numbers("new", head + changed + tail) - before, changed


def unrecomputed_changes(item, claims):
    """Of each numeral outside the claims (see test_wrong_numbers.py), marks, facts and sources."""
    judged = {(claim.key, claim.start) for claim in claims}
    for text in item.texts:
        start = 0
        for span in () if text.key.startswith(("facts", "sources")) else (*text.spans, None):
            yield from changes(text, start, span.start if span else len(text.value))
            start = span.end if span else 0
            if not isinstance(span, Formula | Phrase) or (text.key, span.start) in judged:
                continue
            if isinstance(span, Formula) and not span.marks:
                yield from changes(text, span.latex_start, span.latex_start + len(span.latex))


@pytest.mark.parametrize("id", WORKED)
def test_in_shipped_items(id):
    item = LIBRARY.items[id]
    claims = claimbook.check_item(LIBRARY, id, item.file.text).claims
    passing = {
        change.shown.strip()
        for change in unrecomputed_changes(item, claims)
        if not about_numbers(id, change.file)
    }
    assert passing == set(cases("exceptions.yml")["names"].get(id, ()))
