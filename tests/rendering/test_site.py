import json
import os
import re
from html import unescape
from pathlib import Path

import pytest

from claimbook.authoring.reviews import add_review
from claimbook.checking import check
from claimbook.reading.library import load
from claimbook.rendering.site import SHARDED, Site

SNAPSHOTS = Path(__file__).with_name("snapshots")


def site_of(project, **options):
    return Site(check(load(project.root / "items")), **options)


def html_of(project, address, **options):
    return site_of(project, **options).routes[address].render().html


def words(html):
    """What a reader sees, with the signs' notes."""
    spaced = re.sub(r"</(?:b|p|div|td|li|small|h\d)>|<small>", " ", html)
    return " ".join(unescape(re.sub("<[^>]*>", "", spaced)).split())


def item(project, name, keys="", kind="lemma", statement="a"):
    text = f"kind: {kind}\ntitle: Title of {name}\nstatement: {json.dumps(statement)}\n{keys}"
    project.write(f"items/{name}.yml", text)


@pytest.mark.parametrize("address", ["items/ex-uneven-proposal", "library/kernels", "report"])
def test_snapshot(project, address):
    """After a change that is meant, run with CLAIMBOOK_UPDATE_SNAPSHOTS=1 and read the diff."""
    html = html_of(project.copy("worked"), address)
    html = re.sub("<math.*?</math>", lambda match: f"⟦{words(match[0])}⟧", html, flags=re.DOTALL)
    html = re.sub("<figure.*?</figure>", "⟦figure⟧", html, flags=re.DOTALL)
    snapshot = SNAPSHOTS / f"{address.replace('/', '-')}.html"
    if os.environ.get("CLAIMBOOK_UPDATE_SNAPSHOTS"):
        snapshot.write_text(html, encoding="utf-8")
    assert html == snapshot.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("statement", "keys", "sign", "note"),
    [
        ("$2+3=5$", "", "confirmed", "Recomputed 2+3=5 holds"),
        ("$2+2=4=5${false}", "", "false", "4=5 false"),
        ("$2+3=6$", "", "refuted", "2+3=6 false: computed 5"),
        ("$1+1=0${mod 2}", "", "confirmed", "modulo 2"),
        (r"$n^2\ge n${for n \in \{1,\dots,20\}}", "", "confirmed", "in 20 cases For n∈{1,"),
        ("$x=2+3=5$", "", "partial", "undecided"),
        ("$f(2)=g(3)$", "", "unchecked", "Not checked A symbol has no given value."),
        ("$2/3=0.667$", "", "rounded", "holds at the digits shown: computed 2/3"),
        ("$2/3=0.666$", "", "suspect", "in doubt: computed 2/3"),
        ("$f(2)=7$", "inputs: {a: 3}\ndefines: {f(x): ax+1}", "confirmed", "with x=2, a=3"),
        ("$(x+3)^2=x^2+6x+9$", "", "tested", "on samples, if its letters are numbers"),
        ("$0.47${skip from a table}", "", "skipped", "Skipped from a table"),
        ("$p=1/2$", "inputs: {p: 1/2}", "input", "Input p=1/2 as given"),
        ("$2+3=5$", "inputs: {p: 1/2}", "untied", "Arithmetic only"),
        ("[five]{= 2+3}", "", "confirmed", "Recomputed"),
        ("$$2+3=5$$", "", "confirmed", "Recomputed"),
    ],
)
def test_a_claim_has_a_sign_and_a_note(project, statement, keys, sign, note):
    item(project, "a", keys, statement=statement)
    html = html_of(project, "items/a")
    assert re.findall(r'class="cb-claim cb-(\w+)"', html) == [sign]
    assert note in words(html.split('class="cb-note">')[1].split("</p>")[0])


def test_a_false_claim_in_the_baseline_awaits_review(project):
    item(project, "a", statement="$2+3=6$")
    project.run("check", "--update-baseline")
    assert "1 false, awaiting review" in words(html_of(project, "items/a"))
    assert "Claims that are false" in words(html_of(project, "report"))


def test_a_title_keeps_its_sign_to_itself(project):
    project.write("items/a.yml", "kind: remark\ntitle: Since $2+3=5$\nstatement: a")
    item(project, "b", statement="[[a]]")
    assert "cb-sign" in html_of(project, "items/a")
    assert "cb-sign" not in html_of(project, "items/b")


def test_trials_hold_on_instances_and_prove_nothing(project):
    shown = words(html_of(project.copy("varied"), "items/ex-signs"))
    assert re.search(r"held on \d+ instances", shown)
    assert "proved" not in shown.lower()


def test_a_formal_item_shows_all_that_it_records(project):
    shown = words(html_of(project.copy("varied"), "items/thm-odd-square"))
    for part in (
        *("Proved reported", "Parity.odd_sq", "by A model", "21 Aug 2026", "Lean v4.30.0"),
        *("Mathlib 0123456", "parity", "Preamble import Mathlib.Tactic", "Formal statement"),
        *("Read-back", "by a model", "A made-up source, Section 2", "Human review", "View graph"),
    ):
        assert part in shown
    assert "verified" not in shown.lower()


def test_a_status_is_reported_until_lean_has_checked_this_text(project):
    item(project, "a", "formal: {status: proved, code: a, proof: b}\n")
    library = load(project.root / "items")
    add_review(library, library.items["a"], {"kind": "lean", "actor": "tool", "verdict": "pass"})
    assert "Proved checked with Lean" in words(html_of(project, "items/a"))
    project.replace("items/a.yml", "code: a", "code: c")
    shown = words(html_of(project, "items/a"))
    assert "Proved reported" in shown
    assert "Lean check pass (tool) stale" in shown


def test_a_false_statement_is_marked_wherever_it_stands(project):
    routes = site_of(project.copy("varied")).routes
    body = routes["items/fs-all-odd"].render()
    assert routes["items/fs-all-odd"].title == "False: Every prime is odd"
    assert body.description.startswith("False: ")
    assert "This statement is false" in words(body.html)
    assert "False: Every prime is odd" in [h.title for h in routes["library/parity"].render().toc]


def test_an_item_shows_what_it_assumes_and_by_which_path(project):
    item(project, "a", "deps: [b]")
    item(project, "b", "deps: [c]\nsteps: {1: {text: a}}")
    item(project, "c", "formal: {status: open}")
    shown = words(html_of(project, "items/a"))
    assert "Rests on an open result" in shown
    assert "Open Title of c through Title of b" in shown


def test_a_result_is_called_quoted_only_if_it_has_a_source(project):
    item(project, "a", "deps: [b]")
    item(project, "b", "proved_here: false")
    assert "Rests on an unproved result" in html_of(project, "items/a")
    item(project, "b", "proved_here: false\nsources: [{title: A book}]")
    assert "Rests on a quoted result" in html_of(project, "items/a")


def test_what_leans_on_a_false_statement_is_headed_by_a_warning(project):
    item(project, "false", kind="false-statement")
    item(project, "near", "deps: [false]", kind="remark")
    item(project, "far", "deps: [near]", kind="remark")
    item(project, "against", "deps: [false]", kind="counterexample")
    for name in ("near", "far", "against"):
        shown = words(html_of(project, f"items/{name}"))
        assert ("Rests on a false statement" in shown) == (name != "against")
        assert "False Title of false" in shown


@pytest.mark.parametrize("origin", ["ai-generated", "human"])
def test_a_refutation_is_a_result_to_rest_on(project, origin):
    item(
        project,
        "false",
        f"steps: {{1.1: No.}}\nprovenance: {{statement: {origin}}}",
        kind="false-statement",
    )
    item(project, "near", "deps: [false]", kind="remark")
    assert "Rests on a false statement" not in words(html_of(project, "items/near"))


def test_the_report_ranks_open_results_by_all_that_they_block(project):
    for name in ("few", "many"):
        item(project, name, "formal: {status: open}")
    for name, deps in {"a": "many", "b": "a", "c": "a, b", "d": "few", "e": "few"}.items():
        item(project, name, f"deps: [{deps}]")
    assert "Title of many 3 Title of few 2" in words(html_of(project, "report"))


def test_an_item_page_does_not_grow_with_the_library(project):
    item(project, "base")
    sizes = []
    for count in (100, 400):
        for number in range(count):
            item(project, f"user-{number:03}", "deps: [base]")
        sizes.append([len(html_of(project, address)) for address in ("items/base", "report")])
    assert sizes[1] == pytest.approx(sizes[0], abs=20)


def test_drafts_stay_out_of_every_page_and_file(project):
    item(project, "a")
    item(project, "secret", "status: draft\ndeps: [a]\naliases: [secret-too]")
    project.write("items/secret-page.yml", "kind: page\ntitle: secret\nstatus: draft\nitems: [a]")
    site = site_of(project)
    outputs = [route.render().html for route in (site.home(), *site.routes.values())]
    outputs += [make().decode() for make in site.files().values()]
    outputs += [content for name in SHARDED for _, content in site.sharded(name)]
    assert "secret" not in str((outputs, list(site.routes), site.moved(), site.navigation()))
    assert "Draft" in html_of(project, "items/secret", drafts=True)


def test_a_preview_shows_a_finding_below_its_text(project):
    item(project, "a", "steps:\n  1: {text: $2+2=5$}\n  2: {text: later}\ndeps: [nowhere]")
    html = html_of(project, "items/a", preview=True)
    places = [html.index(part) for part in ("link-unknown", "<h1", "claim-refuted", "later")]
    assert places == sorted(places)
    assert "cb-finding" not in html_of(project, "items/a")


def test_a_preview_explains_a_file_that_cannot_be_read(project):
    item(project, "a")
    project.write("items/b.yml", "kind: [")
    assert "b.yml:" in html_of(project, "items/b", preview=True)
    assert "items/b" not in site_of(project).routes


def test_a_page_has_five_sections_and_says_when_one_is_empty(project):
    item(project, "a", "origin: pipeline", kind="example")
    project.write("items/p.yml", "kind: page\ntitle: P\nexamples: [a]")
    body = site_of(project).routes["library/p"].render()
    assert [heading.title[0] for heading in body.toc] == ["1", "2", "3", "4", "5", "T"]
    assert "Pipeline-generated" in words(body.html)
    assert "4 · Definitions, theorems and proofs None yet." in words(body.html)


def test_library_json(project):
    project.copy("worked")
    project.replace("items/alg-kernel.yml", "kind:", "extra: {a: [1.10, {b: <c>}]}\nkind:")
    exported = json.loads(site_of(project).files()["library.json"]())
    items = {entry["id"]: entry for entry in exported["items"]}
    assert items["alg-kernel"]["extra"] == {"a": ["1.10", {"b": "<c>"}]}
    assert items["alg-kernel"]["provenance"] == {"statement": "ai-adapted", "proof": None}
    assert items["alg-kernel"]["assumes"][0]["path"] == ["lem-acceptance"]
    assert {"from": "alg-kernel", "to": "lem-acceptance"} in exported["edges"]
    for status, count in items["ex-uneven-proposal"]["claims"].items():
        assert count == project.check()["summary"][status]


def test_a_template_can_be_overridden(project):
    project.copy("worked").write("theme/claimbook/chips.html", "Mine: {{ item.id }}")
    html = html_of(project, "library/kernels", overrides=[project.root / "theme"])
    assert "Mine: alg-kernel" in html


def test_a_users_template_has_all_of_jinjas_lookups(project):
    item(project, "a", "extra: {room: <b>}")
    project.write("theme/claimbook/chips.html", "{{ item.extra.room }} {{ item.no|default('-') }}")
    assert "&lt;b&gt; -" in html_of(project, "items/a", overrides=[project.root / "theme"])


def test_no_failed_review_is_folded_away(project):
    reviews = [f"{{kind: judge, actor: model, verdict: pass, by: m{n}}}" for n in range(6)]
    reviews += [f"{{kind: audit, actor: human, verdict: fail, by: h{n}}}" for n in range(7)]
    item(project, "a", f"reviews: [{', '.join(reviews)}]")
    chips = words(html_of(project, "items/a").split('class="cb-chips"')[1].split("</p>")[0])
    assert chips.count("Audit fail") == 7
    assert "6 more reviews" in chips


@pytest.mark.parametrize(
    ("reviews", "said"),
    [
        ("", "no source check"),
        ("audit pass", "no source check"),
        ("source-check pass", "source check passed"),
        ("source-check pass, source-check fail", "source check failed"),
    ],
)
def test_a_source_says_whether_it_was_checked(project, reviews, said):
    def beside_the_source():
        return words(re.search("A book(.*)</li>", html_of(project, "items/a"))[1])

    item(project, "a", "sources: [{title: A book}]\n")
    for number, (kind, verdict) in enumerate(re.findall(r"([\w-]+) (\w+)", reviews)):
        fields = {"kind": kind, "actor": "tool", "verdict": verdict, "by": f"tool {number}"}
        library = load(project.root / "items")
        add_review(library, library.items["a"], fields)
    assert beside_the_source() == said
    project.replace("items/a.yml", "A book}", "A book}, {title: Another}")
    assert beside_the_source().startswith("no source check")


def test_the_checkers_own_words_are_for_the_preview_only(project):
    item(project, "a", statement="$f(2)=g(3)$")
    assert "not declared" in html_of(project, "items/a", preview=True)
    assert "not declared" not in html_of(project, "items/a")


def test_pages_and_categories_follow_what_they_need(project):
    needs = {"a/x": "b-y", "a/y": "", "b/x": "b-y", "b/y": "c-x", "c/x": "", "c/y": "c-x"}
    for path, premise in needs.items():
        name = path.replace("/", "-")
        item(project, name, f"deps: [{premise}]")
        page = f"kind: page\ntitle: P\nitems: [{name}]"
        project.write(f"items/{path[0]}/page-{name}.yml", page)

    def order():
        return " ".join(re.findall(r"library/page-([\w-]+)", html_of(project, "library")))

    assert order() == "c-x c-y b-y b-x a-x a-y"
    project.write("items/_category.yml", "order: [a]")
    project.write("items/b/_category.yml", "order: [page-b-x]")
    assert order() == "a-x a-y c-x c-y b-x b-y"


def test_of_categories_that_need_each_other_the_one_that_needs_less_is_first(project):
    needs = {"a1": "b1", "a2": "b1", "a3": "", "b1": "", "b2": "a3"}
    for name, premise in needs.items():
        item(project, name, f"deps: [{premise}]")
        project.write(f"items/{name[0]}/p{name}.yml", f"kind: page\ntitle: P\nitems: [{name}]")
    assert re.findall(r"library/p(\w)", html_of(project, "library")) == list("bbaaa")


@pytest.mark.parametrize(
    ("heading", "text", "marks"),
    [("Proof", "Clear.", 1), ("Proof", "Clear. ∎", 0), ("Note", "So.", 0)],
)
def test_a_proof_in_prose_has_one_end_mark(project, heading, text, marks):
    item(project, "a", f"sections: {{{heading}: {text}}}")
    assert html_of(project, "items/a").count("cb-qed") == marks


def test_the_formula_that_evidence_assumes_is_typeset(project):
    item(project, "a", statement=r"Let $g(x)=x^2-\frac{10}{2}$. Then $g(3)=4$.")
    html = html_of(project, "items/a")
    assert "it holds with <math>" in html
    assert "\\frac" not in html


def test_a_users_template_may_filter_the_parts_of_an_item(project):
    project.write("items/a.yml", "{kind: remark, title: A, statement: Some *plain* words.}")
    project.write("theme/claimbook/item.html", "{{ parts.statement|striptags|upper }}")
    assert "SOME PLAIN WORDS." in html_of(project, "items/a", overrides=[project.root / "theme"])
