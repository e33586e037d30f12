"""Graphs are read back from their SVG, by following the lines as a reader would."""

import re
from itertools import combinations
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

import claimbook.checking
from claimbook.reading.library import load
from claimbook.rendering.graphs.reduction import Reach
from claimbook.rendering.site import Site


class Drawing:
    def __init__(self, html, title):
        svg = re.search(rf'<svg[^>]*aria-label="{title}".*?</svg>', html, re.DOTALL)
        self.caption = re.search("<figcaption>.*?</figcaption>", html[svg.end() :], re.DOTALL)[0]
        self.root = ElementTree.fromstring(svg[0])
        self.boxes, self.words, self.arrows = {}, {}, set()
        for part in [g for g in self.root.findall("g") if not g.get("class")] or [self.root]:
            self._read(part)

    def _read(self, part):
        left, top = numbers(part.get("transform", "0 0"))
        heads, feet = {}, {}
        for node in part.findall("*[rect]") + part.findall("g[@class]/a"):
            name = node.get("href", "here").rstrip("/").rpartition("/")[2]
            rect = node.find("rect").attrib
            x, y = numbers(node.get("transform") or f"{rect['x']} {rect['y']}")
            width, height = int(rect["width"]), int(rect["height"])
            self.boxes[name] = (left + x, top + y, width, height)
            self.words[name] = " ".join(
                " ".join(t.itertext()) for t in node.findall("text")
            ).split()
            heads[x + width // 2, y - 6] = feet[x + width // 2, y + height] = name
        onward = {}
        for path in part.findall("path[@class='cb-lines']"):
            for stroke in path.get("d").split("M")[1:]:
                x, y, *rest = numbers(stroke)
                run = rest[-2] if "c" in stroke else 0
                end = (x, rest[0]) if "V" in stroke else (x + run, y + rest[-1])
                onward.setdefault((x, y), []).append(end)
        for foot, source in feet.items():
            points = list(onward.get(foot, ()))
            for point in points:
                if point in heads:
                    self.arrows.add((source, heads[point]))
                else:
                    points += onward[point]

    def overlaps(self):
        return [
            (a, b)
            for (a, (x, y, w, h)), (b, (u, v, s, t)) in combinations(self.boxes.items(), 2)
            if x < u + s and u < x + w and y < v + t and v < y + h
        ]


def numbers(text):
    return [int(number) for number in re.findall(r"-?\d+", text)]


def write(project, rests_on, page=None, more=None):
    for name, premises in rests_on.items():
        extra = (more or {}).get(name, "")
        text = f"kind: definition\ntitle: T {name}\nstatement: s\ndeps: [{', '.join(premises)}]\n"
        project.write(f"items/{name}.yml", text + extra)
    listed = ", ".join(page or rests_on)
    project.write("items/page.yml", f"kind: page\ntitle: Page\nitems: [{listed}]\n")


def drawn(project, address, title):
    site = Site(claimbook.checking.check(load(Path(project.root, "items"))))
    return Drawing(site.routes[address].render().html, title)


def flowchart(project):
    return drawn(project, "library/page", "Logical flowchart")


def test_the_built_site_has_all_three_graphs(project):
    assert project.copy("worked").run("build").exit_code == 0
    item = project.read("site/items/ex-uneven-proposal/index.html")
    steps = {("F1", "1.1"), ("1.1", "2.1"), ("F2", "2.1"), ("2.1", "3.1")}
    assert Drawing(item, "Step graph").arrows == steps
    chain = {("lem-acceptance", "alg-kernel"), ("alg-kernel", "here")}
    assert Drawing(item, "Dependency graph").arrows == chain
    page = Drawing(project.read("site/library/kernels/index.html"), "Logical flowchart")
    assert ("lem-acceptance", "alg-kernel") in page.arrows
    assert ">Algorithm<" in page.caption


@pytest.mark.parametrize("seed", range(25))
def test_a_flowchart_is_the_reduction_of_what_rests_on_what(project, seed):
    random = Random(seed)
    names = [f"n{index}" for index in range(random.randint(2, 32))]
    rests_on = {
        name: random.sample(names[:index], min(index, random.randint(0, 3)))
        for index, name in enumerate(names)
    }
    page = random.sample(names, random.randint(2, len(names)))
    write(project, rests_on, page)
    below = {}
    for name, premises in rests_on.items():
        below[name] = set(premises).union(*(below[premise] for premise in premises))
    drawing = flowchart(project)
    shared = {n for n in names if n not in page and sum(n in rests_on[user] for user in page) > 1}
    nearest = {name for name in shared if not any(name in below[other] for other in shared)}
    boxes = set(drawing.boxes)
    assert set(page) <= boxes <= nearest.union(page)
    assert len(boxes) == len(page) + min(len(nearest), 4)
    assert drawing.arrows == {
        (premise, user)
        for user in boxes
        for premise in below[user] & boxes
        if not any(premise in below[between] for between in below[user] & boxes)
    }
    assert drawing.overlaps() == []


def test_landmarks_stand_for_a_page(project):
    marked = dict.fromkeys("ac", "landmark: true")
    write(project, {"a": [], "b": ["a"], "c": ["b"]}, more=marked)
    drawing = flowchart(project)
    assert drawing.arrows == {("a", "c")}
    assert "2 of 3 items" in drawing.caption


def test_a_page_of_600_arrows_is_bounded_with_a_note(project):
    premises = [f"p{index}" for index in range(24)]
    write(project, {name: [] for name in premises} | {f"u{i}": premises for i in range(25)})
    drawing = flowchart(project)
    assert 0 < len(drawing.arrows) <= 80
    assert f"Showing {len(drawing.boxes)} of 49 items" in drawing.caption


def test_a_deep_chain_is_one_arrow_between_its_ends(project):
    write(project, {f"n{i}": [f"n{i - 1}"] if i else [] for i in range(1500)}, ["n0", "n1499"])
    assert flowchart(project).arrows == {("n0", "n1499")}


def test_a_graph_looks_only_at_what_is_near_and_forgets_what_was_asked_before():
    asked = set()

    def rests_on(node):
        asked.add(node)
        return [other for other in (node - 1, node - 3, node // 2) if 0 <= other < node]

    nodes = [10**6, 10**6 - 1, 10**6 - 3, 10**6 - 4]
    arrows = Reach(rests_on).arrows(nodes)
    assert sorted(arrows) == [(1, 0), (2, 1), (3, 2)]
    assert len(asked) < 500
    used = Reach(rests_on)
    for node in range(10**6 - 50, 10**6 + 50):
        used.nearest([node, node // 2])
    assert used.arrows(nodes) == arrows


def test_landmarks_are_linked_through_any_number_of_their_pages_items(project):
    chain = {f"n{i}": [f"n{i - 1}"] if i else [] for i in range(200)}
    marked = dict.fromkeys(["n0", "n1", "n199"], "landmark: true")
    write(project, chain, more=marked)
    assert flowchart(project).arrows == {("n0", "n1"), ("n1", "n199")}


def test_a_loop_is_drawn_and_marked(project):
    write(project, {"a": ["c"], "b": ["a"], "c": ["b", "c"], "d": ["c"]})
    for drawing in (flowchart(project), drawn(project, "items/b", "Dependency graph")):
        assert {"a", "c"} <= set(drawing.boxes)
        assert drawing.root.find("path[@class='cb-lines cb-loop']") is not None
        assert drawing.overlaps() == []


def test_a_neighbourhood_counts_what_it_leaves_out(project):
    premises = {f"p{index}": [] for index in range(30)}
    write(project, premises | {"x": premises} | {f"u{index}": ["x"] for index in range(50)})
    drawing = drawn(project, "items/x", "Dependency graph")
    above = {source for source, target in drawing.arrows if target == "here"}
    below = {target for source, target in drawing.arrows if source == "here"}
    assert drawing.words["?item=x&list=found"][:3] == ["and", str(30 - len(above) + 1), "more"]
    more_users = drawing.words["?item=x&list=found&direction=users"]
    assert more_users[:3] == ["and", str(50 - len(below) + 1), "more"]
    assert len(drawing.boxes) <= 13
    assert drawing.overlaps() == []


def test_a_draft_is_not_drawn(project):
    write(project, {"a": [], "b": ["a"], "c": ["a"]}, ["a", "b"], {"c": "status: draft"})
    assert set(drawn(project, "items/a", "Dependency graph").boxes) == {"here", "b"}


def test_labels_are_plain_text(project):
    write(project, {"a": [], "b": ["a"]}, more={"a": r"short: '$\mathbb{R}$ <b>&amp;c'"})
    assert flowchart(project).words["a"] == ["Definition", "ℝ", "<b>&c"]


def test_a_long_label_is_cut_and_kept_whole_as_its_title(project):
    label = "x" * 300
    write(project, {"a": [], "b": ["a"]}, more={"a": f"short: {label}"})
    drawing = flowchart(project)
    assert drawing.words["a"][-1].endswith("…")
    assert drawing.root.findtext("a/title") == label


def test_steps_that_cite_wrongly_are_still_drawn(project):
    steps = "steps:\n  1: {text: t, by: [2, 1, 9, F9]}\n  2: {text: t, by: [1]}\n"
    write(project, {"a": []}, more={"a": steps.replace("1", "1.1").replace("2", "2.1")})
    assert set(drawn(project, "items/a", "Step graph").boxes) == {"1.1", "2.1"}


def test_a_long_proof_shows_its_end(project):
    steps = "".join(f"  {n}.1: {{text: t, by: [{n - 1}.1]}}\n" for n in range(2, 301))
    write(project, {"a": []}, more={"a": "steps:\n  1.1: {text: t}\n" + steps})
    drawing = drawn(project, "items/a", "Step graph")
    assert ("299.1", "300.1") in drawing.arrows
    assert f"the last {len(drawing.boxes)} of 300 steps" in drawing.caption
