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
        for part in ("rect", "tspan"):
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
