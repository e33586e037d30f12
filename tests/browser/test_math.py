"""The repairs to MathML, as Chromium shows them."""

from browser.typography import RULES, script, write_formulas

LONG = r"|f(x)-f(y)|\le|f(x)-f_n(x)|+|f_n(x)-f_n(y)|+|f_n(y)-f(y)|<\epsilon+\epsilon+\epsilon"


def remark(statement):
    return f"kind: remark\ntitle: A\nstatement: |\n  {statement}\n"


def test_repairs(project, publish, phone):
    formulas = rf"$\overline{{ABCD}}$, $\bigl(x\bigr)^n$, $x'$ and ${LONG}$."
    project.write("items/a.yml", remark(formulas))
    phone.goto(publish(project).url("items/a"))
    assert phone.evaluate("document.fonts.load('1em \"STIX Two Math\"').then(f => f.length)") == 1

    def box(selector, text=None):
        return phone.locator(f"article math {selector}", has_text=text).first.bounding_box()

    line, last = box(".overline"), box("mi", "D")
    assert abs(line["x"] + line["width"] - last["x"] - last["width"]) < 2
    assert box("msup mo", ")")["height"] > 0.9 * box("mo", "(")["height"]
    prime, base = box(".prime"), box("msup:has(.prime) mi")
    assert prime["y"] + prime["height"] > base["y"]
    assert phone.evaluate("document.documentElement.scrollWidth") <= 375
    assert box("mi", "ϵ")["y"] > box("mi", "f")["y"] + 10


def test_each_rule_of_typesetting_holds(project, publish, page):
    page.goto(publish(write_formulas(project)).url("items/formulas"), wait_until="networkidle")
    assert [rule for rule in RULES if not page.evaluate(f"() => {{ {script(rule)} }}")] == []
