"""A seeded library of any size, with the proportions of a real one.

Per item that is about 4.6 kB, 59 formulas (a third of them distinct) and 8 dependencies. Three
items in four have a proof of 5 facts and 6 steps, and a page holds 17 items.
"""

import random
from pathlib import Path

import click
import yaml

SHAPES = {
    "realistic": "dependencies mostly on recent items",
    "chain": "each item also rests on the one before",
    "hub": "every item also cites the first",
    "page": "pages of 500 items",
}
KINDS = {
    "theorem": 24,
    "lemma": 21,
    "definition": 19,
    "example": 10,
    "counterexample": 7,
    "corollary": 7,
    "false-statement": 6,
    "remark": 5,
}
PAGES_IN_A_CATEGORY = 14
QUIET_RULES = ("rests-on-false", "rests-on-generated")
ADJECTIVES = "bounded compact dense finite monotone normal open ordered regular separable simple"
NOUNS = "basis cover field filter group ideal kernel lattice measure orbit sequence series space"
PHRASES = [
    "so every {adjective} {noun} of this kind, without exception, satisfies",
    "and for the {noun} chosen above we get",
    "which is *{adjective}* because",
    "since no {noun} that is {adjective} in the sense above can have",
    "and it follows at once that",
    "where the {noun} is given by",
]
COMMON_FORMULAS = r"x n f X A \varepsilon>0 n\in\mathbb{N} x\in X_n U\subseteq{X} \mathbb{R} a_k"
FORMULAS = [
    r"{a}_{{{n}}} \in {S}_{b}",
    r"{a}({b}_{{{n}}}) \le {c}",
    r"{S}_{a} \cap {T}_{{{n}}} \ne \varnothing",
    r"\lvert {a}_{b} - {c} \rvert < \varepsilon_{{{n}}}",
    r"{a}_{{{n}}} : {S} \to {T}",
    r"\sum_{{{a} < {b}}} {c}_{a}^{{{n}}}",
    r"\overline{{{S}}} = \bigl\{{ {a}' \in {T} : {b}({a}) \ge {c} \bigr\}}",
    r"\frac{{{a} + {b}}}{{{c}}} \cdot \operatorname{{dim}} {S}",
]


class Writer:
    def __init__(self, shape: str) -> None:
        self.shape = shape
        self.random = random.Random(1)

    def fill(self, template: str) -> str:
        choose = self.random.choice
        return template.format(
            **{name: choose("abcfghkmpqrstuvxyz") for name in "abc"},
            **{name: choose("ABCGHKSTUVXY") for name in "ST"},
            n=self.random.randrange(1, 100),
            adjective=choose(ADJECTIVES.split()),
            noun=choose(NOUNS.split()),
        )

    def formula(self) -> str:
        luck = self.random.random()
        if luck < 0.02:
            a, b = self.random.randrange(2, 99), self.random.randrange(2, 99)
            return rf"${a}\cdot{b}+1={a * b + 1}$"
        if luck < 0.34:
            return f"${self.fill(self.random.choice(FORMULAS))}$"
        return f"${self.random.choice(COMMON_FORMULAS.split())}$"

    def prose(self, formulas: int, cited: list[str] | tuple[()] = ()) -> str:
        parts = [
            f"{self.fill(self.random.choice(PHRASES))} {self.formula()}" for _ in range(formulas)
        ]
        return f"Then {', '.join([*parts, *(f'by [[{name}]]' for name in cited)])}.\n"

    def earlier(self, number: int) -> list[str]:
        """Mostly near, sometimes among the foundations."""
        near = [number - 1 - int(self.random.expovariate(1 / 40)) for _ in range(6)]
        basic = [int(number * self.random.random() ** 4) for _ in range(3)]
        forced = {"chain": [number - 1], "hub": [0]}.get(self.shape, [])
        return [f"item-{n}" for n in dict.fromkeys([*forced, *near, *basic]) if 0 <= n < number]

    def item(self, number: int) -> dict[str, object]:
        (kind,) = self.random.choices(list(KINDS), list(KINDS.values()))
        cited = self.earlier(number)
        name = self.fill("A {adjective} {noun}")
        item: dict[str, object] = {
            "kind": kind,
            "title": f"{name} with {self.formula()} {self.fill('is a {adjective} {noun}')}",
            "short": name,
            "landmark": self.random.random() < 0.5,
            "provenance": {"statement": "ai-generated"},
            "deps": cited,
            "statement": self.prose(13, cited[:3]),
            "sources": [
                {"title": name, "url": f"https://example.org/{number}/{n}"} for n in (1, 2)
            ],
            "reviews": [{"kind": "judge", "actor": "model", "verdict": "pass"}],
        }
        if number % 4 == 0:
            item["aliases"] = [f"old-{number}"]
        if number % 2:
            item["remarks"] = f"{self.prose(5, cited[:2])}\n{self.prose(5)}" + self.prose(3)
        if kind not in ("definition", "remark"):
            item |= self.proof(cited)
        return item

    def proof(self, cited: list[str]) -> dict[str, object]:
        steps = {}
        for n in range(1, 7):
            by = [f"F{min(n, 5)}", f"{self.random.randrange(1, n)}.1" if n > 1 else "given"]
            steps[f"{n}.1"] = {"by": by, "text": f"Use [{by[0]}]. {self.prose(6)}"}
        return {
            "provenance": {"statement": "ai-generated", "proof": "ai-generated"},
            "given": self.prose(3),
            "facts": {f"F{n + 1}": self.prose(3, cited[n::5]) for n in range(5)},
            "technique": "direct",
            "steps": steps,
        }


class Dumper(yaml.CSafeDumper):
    """Writes texts as `|` blocks, as authors do."""


Dumper.add_representer(
    str,
    lambda dumper, text: dumper.represent_scalar(
        "tag:yaml.org,2002:str", text, "|" if "\n" in text else None
    ),
)


def generate(folder: Path, count: int, shape: str) -> None:
    def save(path: str, content: dict[str, object]) -> None:
        file = folder / f"{path}.yml"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(yaml.dump(content, Dumper=Dumper, sort_keys=False, width=999), "utf-8")

    writer = Writer(shape)
    # Resting on the model's own statements would otherwise give every item several warnings.
    save("_library", {"title": "Generated", "rules": dict.fromkeys(QUIET_RULES, "off")})
    for number in range(count):
        save(f"item-{number}", writer.item(number))
    size = 500 if shape == "page" else 17
    for number, first in enumerate(range(0, count, size)):
        page = {
            "kind": "page",
            "title": writer.fill("The {adjective} {noun}, part {n}"),
            "summary": writer.prose(10),
            "items": [f"item-{n}" for n in range(first, min(first + size, count))],
        }
        save(f"field-{number // PAGES_IN_A_CATEGORY:04}/page-{number:05}", page)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--items", "count", default=3000, show_default=True)
@click.option("--shape", type=click.Choice(list(SHAPES)), default="realistic", show_default=True)
def main(folder: Path, count: int, shape: str) -> None:
    if folder.exists():
        raise click.UsageError(f"{folder} exists already")
    generate(folder, count, shape)


if __name__ == "__main__":
    main()
