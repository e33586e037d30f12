"""What must be true of formulas in every browser: a paragraph, and a test of its geometry."""

SUM = "+".join(map(str, range(1, 37))) + "=666"
CLAUSE = r"f(x,y)=\frac{a+b}{c+d}+\sum_{k=1}^n x_k^2"
WIDE = "drawn('mspace[class]', 'mo').width > 0.75 * box('mover').width"

RULES = {
    "a formula sits on the baseline": (
        r"$\rule{1em}{1em}$ text",
        "Math.abs(box('mspace').bottom - baseline()) < 1.5",
    ),
    "the two script alphabets differ": (
        r"$\mathcal{F}$ $\mathscr{F}$",
        "Math.abs(box('mi').width - box('.script').width) > 1"
        " && [...document.fonts].some((f) => /Script/.test(f.family) && f.status === 'loaded')",
    ),
    "a wide tilde stretches": (r"$\widetilde{ABC}$", WIDE),
    "an arrow stretches over letters": (r"$\overrightarrow{ABCD}$", WIDE),
    "an arrow stretches under its label": (r"$\xrightarrow{\text{a long label}}$", WIDE),
    "the arrow of a vector is over its letter": (
        r"$\vec v$",
        "box('mo').width > 5 && Math.abs(middle(box('mo')) - middle(box('mi'))) < 3",
    ),
    "a radical does not hang": (r"$2.3/\sqrt{19}$", "box('msqrt').bottom - baseline() < 6.5"),
    "an ending stays with its formula": (
        "the $n$-th",
        "(p.style.cssText = 'width: 1px; overflow-wrap: normal', box('cb-tie').height < 35)"
        " && p.querySelector('cb-tie').textContent.endsWith('-th')",
    ),
    "a long sum wraps": (f"$${SUM}$$", "fits('.cb-wide') && box('.cb-wide').height > 40"),
    "a display wraps at a wide space": (
        "$$" + r",\qquad ".join([CLAUSE] * 4) + "$$",
        "fits('.cb-wide') && box('.cb-wide').height > 1.8 * box('math').height",
    ),
}
_TOOLS = """
const box = (selector) => p.querySelector(selector)?.getBoundingClientRect();
const drawn = (...selectors) => selectors.map(box).find((found) => found?.width);
const middle = ({ left, right }) => (left + right) / 2;
const fits = (selector) => p.querySelector(selector).scrollWidth <= box(selector).width + 1;
const baseline = () => {
  const probe = p.appendChild(document.createElement("span"));
  probe.style.display = "inline-block";
  return probe.getBoundingClientRect().bottom;
};
"""


def write_formulas(project):
    text = "".join(f"  {paragraph}\n\n" for paragraph, _ in RULES.values())
    project.write("items/formulas.yml", f"kind: remark\ntitle: Formulas\nstatement: |\n{text}")
    return project


def script(rule):
    """The body of a function that says whether the rule holds."""
    paragraph = f"document.querySelectorAll('.cb-statement > p')[{list(RULES).index(rule)}]"
    return f"const p = {paragraph}; {_TOOLS} return {RULES[rule][1]};"
