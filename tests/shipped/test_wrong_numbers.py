"""No number of a shipped example can go wrong unnoticed."""

import pytest

from shipped.changes import LIBRARY, WORKED, cases, changed_claims, changed_inputs, findings

EXCEPTIONS = cases("exceptions.yml")
METROPOLIS = {id for id in WORKED if id.startswith("ex-mh-")}
SOME_REJECTION = METROPOLIS - {"ex-mh-disconnected"}
THEOREM = {"thm-metropolis-hastings"}


def listed(kind, id):
    groups = EXCEPTIONS[kind].get(id, {})
    return {shown: reason for reason, group in groups.items() for shown in group}


@pytest.mark.parametrize("id", WORKED)
def test_each_changed_number_is_an_error_on_its_line(report, id):
    still_true, undecided = listed("true", id), listed("undecided", id)
    changes = list(changed_claims(LIBRARY.items[id], report.results[id].claims))
    assert changes
    assert {*still_true, *undecided} <= {change.shown for change in changes}
    for change in changes:
        errors = findings(id, change.file)
        if change.shown in still_true:
            assert not errors, change.shown
            continue
        assert [error.position.line for error in errors] == [change.line], change.shown
        [error] = errors
        if error.rule == "claim-suspect":
            assert change.shown in listed("suspect", id)
        elif change.shown in undecided or error.rule != "claim-refuted":
            assert error.rule == "claim-unchecked", change.shown
            assert undecided.get(change.shown, "is not one of the states") in error.message


@pytest.mark.parametrize("id", WORKED)
def test_each_changed_input_fails(id):
    changes = list(changed_inputs(LIBRARY.items[id]))
    assert changes
    for change in changes:
        rules = {error.rule for error in findings(id, change.file)}
        # A changed edge can be a loop, or end at no vertex, and then there is no graph to refute.
        # Likewise a changed fare is no state.
        has_no_value = id == "ex-petersen" or (id, change.shown) == ("ex-gamblers-ruin", "5")
        expected = {"claim-refuted", "claim-unchecked"} if has_no_value else {"claim-refuted"}
        assert rules & expected, change.shown


LEMMA = "items/markov-chains/lem-acceptance-ratio.yml"
ALGORITHM = "items/markov-chains/alg-metropolis-hastings.yml"
RATIO = r"\frac{\pi(y)Q(y,x)}{\pi(x)Q(x,y)}"


@pytest.mark.parametrize(
    ("file", "old", "new", "refuted"),
    [
        (LEMMA, RATIO, r"\frac{\pi(x)Q(x,y)}{\pi(y)Q(y,x)}", SOME_REJECTION),
        (LEMMA, r"\min\left\{1,", r"\max\left\{1,", SOME_REJECTION | THEOREM),
        (LEMMA, r"\min\left\{1,", r"\min\left\{1/2,", METROPOLIS | THEOREM),
        # The examples' proposals are symmetric, so only the trials miss Hastings's correction.
        (LEMMA, RATIO, r"\frac{\pi(y)}{\pi(x)}", THEOREM),
        (ALGORITHM, "Q(x,x) + r(x)", "Q(x,x)", SOME_REJECTION | THEOREM),
        (
            ALGORITHM,
            "Q(x,x) + r(x)",
            "r(x)",
            {"ex-mh-independence", "ex-mh-disconnected"} | THEOREM,
        ),
    ],
)
def test_a_changed_rule_refutes_what_borrows_it(project, file, old, new, refuted):
    project.copy("shipped").replace(file, old, new)
    borrowers = [f"items/markov-chains/{id}.yml" for id in sorted(METROPOLIS | THEOREM)]
    diagnostics = project.check(*borrowers)["diagnostics"]
    assert {each["item"] for each in diagnostics if each["rule"] == "claim-refuted"} == refuted


def test_the_lemma_lends_the_ratio_that_it_states():
    lemma = LIBRARY.items["lem-acceptance-ratio"]
    [lent] = lemma.defines
    for text in (lemma.statement.value, lent.value.value):
        assert rf"\min\left\{{1,{RATIO}\right\}}" in text.replace(" ", "")
