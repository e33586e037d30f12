FILE = "items/markov-chains/thm-metropolis.yml"


def trials(project):
    claims = project.check(FILE)["claims"]
    return {c["text"].partition("(")[0]: c for c in claims if c["status"] in ("tested", "refuted")}


def test_the_three_conclusions_hold_on_trials(project):
    statuses = {name: claim["status"] for name, claim in trials(project.copy("shipped")).items()}
    assert statuses == dict.fromkeys(("stochastic", "reversible", "invariant"), "tested")


def test_without_symmetry_two_states_are_a_counterexample(project):
    project.copy("shipped").replace(FILE, "symmetric-stochastic", "stochastic")
    found = trials(project)
    assert found["stochastic"]["status"] == "tested"
    for name in ("reversible", "invariant"):
        assert found[name]["status"] == "refuted"
        # With one state every chain is reversible, so a matrix of two rows is the smallest.
        assert "2 states" in found[name]["reason"]
