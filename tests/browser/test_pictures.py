"""The graphs and figures that are drawn at build time, as a browser shows them."""

from playwright.sync_api import expect

SPILLS = """() => [...document.querySelectorAll('.cb-graph--cards svg text')]
  .filter((text) => {
    const { x, y, width, height } = text.getBBox();
    const box = text.parentNode.querySelector('rect').getBBox();
    return x + width > box.width || y + height > box.height;
  })
  .map((text) => text.textContent)"""


def test_the_full_size_view_needs_no_script(site, new_page):
    page = new_page(java_script_enabled=False, viewport={"width": 375, "height": 667})
    page.goto(site.url("library/kernels"))
    figure = page.locator(".cb-graph").first
    figure.get_by_role("button", name="Full size").click()
    assert figure.locator(".cb-view").bounding_box() == {
        "x": 0,
        "y": 0,
        "width": 375,
        "height": 667,
    }
    figure.get_by_role("button", name="Close").click()
    expect(figure.get_by_role("button", name="Close")).to_be_hidden()
    figure.locator("svg a[href*=lem-acceptance]").click()
    page.wait_for_url(site.url("items/lem-acceptance"))


def test_labels_stay_in_their_boxes_and_legible_on_a_phone(project, publish, phone):
    titles = ["WWW MMM " * 9, "m" * 90, r"$\sum_{k=0}^\infty a_k \to \mathbb{R} \iff \Omega$ " * 5]
    titles += ["連続関数の最大値の定理" * 4, "Homotopy-equivalent path-connected spaces " * 3]
    for index, title in enumerate(titles):
        project.write(f"items/n{index}.yml", f"kind: definition\ntitle: {title}\nstatement: s")
    project.write("items/page.yml", "kind: page\ntitle: Page\nitems: [n0, n1, n2, n3, n4]")
    phone.goto(publish(project).url("library/page"), wait_until="networkidle")
    assert phone.evaluate(SPILLS) == []
    assert phone.locator(".cb-graph svg rect").first.bounding_box()["width"] > 125
    assert phone.evaluate("document.documentElement.scrollWidth") == 375


def test_colours_follow_the_scheme(site, new_page):
    colours = set()
    for scheme in ("light", "dark"):
        page = new_page(color_scheme=scheme)
        page.goto(site.url("library/kernels"))
        for part in ("rect", "text + text"):
            shape = page.locator(f".cb-graph svg {part}").first
            colours.add(shape.evaluate("(shape) => getComputedStyle(shape).fill"))
    assert len(colours) == 4


def test_links_survive_instant_navigation(project, publish, page):
    theme = "theme: {name: material, features: [navigation.instant]}"
    project.copy("worked").write("mkdocs.yml", f"site_name: S\n{theme}\nplugins: [claimbook]")
    project.write("docs/index.md", "# Home")
    site = publish(project)
    page.goto(site.url("library/kernels"))
    page.locator(".cb-graph svg a[href*=lem-acceptance]").click()
    page.wait_for_url(site.url("items/lem-acceptance"))


MONTHS = "January February March April May June July August September October November December"
TOUCHING = """(svg) => {
  const boxes = [...svg.querySelectorAll('.cb-ground')].map((label) => label.getBBox());
  const apart = (a, b) => a.x + a.width + 2 < b.x || a.y + a.height + 2 < b.y;
  return boxes.filter((a) => boxes.some((b) => a !== b && !apart(a, b) && !apart(b, a))).length;
}"""


def test_every_label_of_a_figure_can_be_read(project, publish, page):
    months = [rf"'\text{{{month}}}'" for month in MONTHS.split()]
    sales = ",".join(str(125_000 * n) for n in range(1, 13))
    rows = r"\\".join("&".join(f"{(i + j) % 6 + 1}/21" for j in range(6)) for i in range(6))
    figures = {
        "a": f"states: [{', '.join(months)}]\ndefines:\n  v: ({sales})\nfigures: [bars(v)]",
        "b": rf"defines: {{P: '\begin{{pmatrix}}{rows}\end{{pmatrix}}'}}"
        "\nfigures: [chain(P), bars(stationary(P))]",
    }
    for name, keys in figures.items():
        project.write(f"items/{name}.yml", f"kind: example\ntitle: T\nstatement: s\n{keys}")
    site = publish(project)
    page.goto(site.url("items/a"))
    words = page.locator(".cb-plot svg text").all_text_contents()
    assert {"500,000", "1,000,000"} <= set(words)
    assert [word[:3] for word in words if word[0].isalpha()] == [m[:3] for m in MONTHS.split()]
    page.goto(site.url("items/b"))
    expect(page.locator(".cb-ground")).to_have_count(36)
    assert page.locator(".cb-plot svg").first.evaluate(TOUCHING) == 0
    expect(page.locator("figcaption :is(mi, mo)", has_text="stationary")).to_have_count(1)
