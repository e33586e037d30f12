"""What the shipped library promises to its readers, and to authors who copy from it."""

from typing import get_args

import pytest

from claimbook.model.text import Formula, Phrase, TypedKind
from shipped.changes import LIBRARY, WORKED, cases

METROPOLIS = cases("metropolis.yml")


def test_it_is_clean_with_no_rule_relaxed(project):
    project.copy("shipped")
    assert project.run("check", "--strict").exit_code == 0
    assert not LIBRARY.settings.rules
    assert "items/_baseline.yml" not in project.files()


def test_no_claim_is_left_undecided(report):
    assert not [claim.text for claim in report.claims if claim.status in ("partial", "unchecked")]


def test_the_metropolis_page_lists_its_examples_in_order():
    page = LIBRARY.pages["metropolis-hastings-examples"]
    assert [item.id for item in LIBRARY.contents(page)] == list(METROPOLIS)
    assert {item.origin for item in LIBRARY.contents(page)} == {"pipeline"}


@pytest.mark.parametrize("id", METROPOLIS)
def test_all_that_a_metropolis_example_asserts_is_checked(report, id):
    statuses = {(claim.key, claim.start): claim.status for claim in report.results[id].claims}
    assert set(statuses.values()) <= {"confirmed", "input"}
    typed = {
        text.value[span.start : span.end]: statuses.get((text.key, span.start))
        for text in LIBRARY.items[id].texts
        for span in text.all_spans
    }
    for group, status in (
        ("numeric", "confirmed"),
        ("qualitative", "confirmed"),
        ("restated", "input"),
    ):
        for assertion, claims in METROPOLIS[id].get(group, {}).items():
            assert {typed.get(claim) for claim in claims} == {status}, assertion


@pytest.mark.parametrize("id", METROPOLIS)
def test_a_metropolis_example_keeps_its_labels_and_citations(id):
    item = LIBRARY.items[id]
    assert [fact.label.value for fact in item.facts] == ["A1", *(f"F{n}" for n in range(1, 9))]
    steps = {step.number.value: " ".join(each.name for each in step.by) for step in item.steps}
    assert steps == METROPOLIS[id]["steps"]


@pytest.mark.parametrize("id", METROPOLIS)
def test_a_metropolis_example_has_a_current_review(report, id):
    [judged] = report.results[id].reviews
    assert (judged.review.kind, judged.state) == ("judge", "current")


def test_the_metropolis_hastings_theorem_holds_on_its_trials(report):
    trials = report.results["thm-metropolis-hastings"].trials
    assert [trial.status for trial in trials] == ["tested"] * 3


def test_every_chain_example_draws_its_chain(report):
    chains = [id for id in WORKED if "markov-chains" in LIBRARY.items[id].file.path]
    assert len(chains) > len(METROPOLIS)
    for id in chains:
        figures = LIBRARY.items[id].figures
        assert any(figure.value.startswith("chain(") for figure in figures), id
        assert len(report.results[id].figures) == len(figures), id


def test_the_examples_show_every_mark_and_every_figure():
    items = [LIBRARY.items[id] for id in WORKED]
    marked = [span for item in items for _, span in (*item.spans(Formula), *item.spans(Phrase))]
    assert {mark.kind for span in marked for mark in span.marks} == set(get_args(TypedKind))
    figures = {figure.value.partition("(")[0] for item in items for figure in item.figures}
    assert figures == {
        "chain",
        "bars",
        "heatmap",
        "convergence",
        "graph",
        "plot",
        "scatter",
        "density",
    }
