"""Digests and baselines are stored in users' files, and must keep their meaning.

The reviews and the baseline of tests/libraries/stored were written by commit 9a57ac1. Never write
them again.
"""

import re
from pathlib import Path

import pytest
import yaml
from msgspec.structs import replace

from claimbook.authoring.reviews import add_review
from claimbook.checking import check, used_names
from claimbook.checking.baseline import apply_baseline
from claimbook.checking.digest import digest
from claimbook.checking.workspace import Workspace
from claimbook.latex import spellings, tokens
from claimbook.reading.library import load

CASES = yaml.safe_load(Path(__file__).with_name("digest_cases.yml").read_text("utf-8"))
AUDIT = ("--kind=audit", "--actor=tool", "--verdict=pass")
COIN = "items/ex-coin.yml"
PINNED = {
    "def-gap": "v2:21b20cc9f1645811b940b2936e110d72",
    "ex-coin": "v2:9ba10378df9a20e46913e433895fdf3c",
    "rem-changed": "v2:287c590b0a33ace660d9c147a6f1e7e5",
    "rem-displays": "v2:07cd48b1e97472b6c2b4637709c72afe",
    "rem-markup": "v2:358c5d4e42e58d3f7dd98c7aa3f7cc09",
    "thm-formal": "v2:663cdd1fc4d44734d7d3c8c58f206f78",
}


@pytest.fixture
def stored(project):
    return project.copy("stored")


def states(project, *paths):
    items = project.check(*paths)["items"]
    return {each["id"]: [review["state"] for review in each["reviews"]] for each in items}


def digests(project):
    library = load(project.root / "items")
    return {name: digest(item, library) for name, item in library.items.items()}


def test_earlier_reviews_and_baselines_keep_their_state(stored):
    assert states(stored) == {
        "def-gap": ["current"],
        "ex-coin": ["current"],
        "rem-changed": ["stale"],
        "rem-displays": ["current"],
        "rem-markup": ["current"],
        "thm-formal": ["current", "current"],
    }
    report = stored.check()
    # That library names a picture that it never had, which was not looked for then.
    found = [(each["item"], each["rule"]) for each in report["diagnostics"]]
    assert (found, report["summary"]["baselined"]) == ([("rem-markup", "picture-invalid")], 5)


def test_an_earlier_review_still_goes_stale_and_can_be_stamped_anew(stored):
    again = ("--kind=judge", "--actor=tool", "--verdict=pass", "--by=this test")
    stored.run("review", "rem-markup", *again)
    stored.replace("items/def-gap.yml", "(x): 4x", "(x): 9x")
    found = states(stored)
    assert (found["def-gap"], found["rem-markup"]) == (["stale"], ["stale"])


@pytest.mark.parametrize(
    ("name", "file", "old", "new", "state"),
    [(name, *edit) for name, edits in CASES.items() for edit in edits],
)
def test_a_review_covers_what_was_seen(stored, name, file, old, new, state):
    assert stored.run("review", name, *AUDIT).exit_code == 0
    preview = Workspace(stored.root / "items", stored.root / "mkdocs.yml")
    assert preview.report.results[name].reviews[-1].state == "current"
    stored.replace(f"items/{file}.yml", old, new)
    preview.update([stored.root / f"items/{file}.yml"])
    assert preview.report.results[name].reviews[-1].state == state
    assert states(stored, f"items/{name}.yml")[name][-1] == state


@pytest.mark.parametrize("edit", [("p: 1/4", "p: 1/3"), ("inputs:", "states: [a, b]\ninputs:")])
def test_a_review_covers_the_data_of_a_premise(stored, edit):
    stored.write("items/a.yml", "kind: remark\ntitle: A\nstatement: So.\ndeps: [ex-coin]\n")
    stored.run("review", "a", *AUDIT)
    stored.replace(COIN, *edit)
    assert states(stored)["a"] == ["stale"]


def test_a_review_covers_a_macro_that_only_a_diagram_uses(project):
    project.write("items/_library.yml", "macros: {target: B}")
    fence = "  ```tikzcd\n  A \\arrow[r] & \\target\n  ```\n"
    project.write("items/a.yml", f"kind: remark\ntitle: A\nstatement: |\n  So:\n\n{fence}")
    project.run("review", "a", *AUDIT)
    assert states(project)["a"] == ["current"]
    project.replace("items/_library.yml", "B", "C")
    assert states(project)["a"] == ["stale"]


def test_a_lean_review_outlasts_calling_its_theorem_proved(stored):
    library = load(stored.root / "items")
    passed = {"kind": "lean", "actor": "tool", "verdict": "pass"}
    add_review(library, library.items["thm-formal"], passed)
    assert "digest: v2:" in stored.read("items/thm-formal.yml").replace("'", "")
    stored.replace("items/thm-formal.yml", "status: open", "status: proved")
    assert states(stored)["thm-formal"][-1] == "current"
    stored.replace("items/thm-formal.yml", "status: proved", "status: disproved")
    assert states(stored)["thm-formal"][-1] == "stale"


def test_renaming_everything_changes_no_digest(stored):
    for name in PINNED:
        assert stored.run("rename", name, f"new-{name}").exit_code == 0
    assert digests(stored) == {f"new-{name}": value for name, value in PINNED.items()}


def test_digests_keep_their_value(stored):
    """If this fails, every review that users recorded has gone stale."""
    assert digests(stored) == PINNED


@pytest.fixture
def forgetful():
    def forget():
        used_names._name.cache_clear()
        used_names._symbols.cache_clear()

    forget()
    yield
    forget()


@pytest.mark.parametrize(
    "learned",
    [
        {r"\bar": r"\bar", r"\overline": r"\bar"},
        {r"\tfrac": r"\over", r"\in": r"\isin", r"\mathbb": r"\blackboard"},
        {r"\varphi": r"\phi", r"\stroke": r"\overline"},
    ],
)
def test_digests_stay_when_tokens_are_respelled(stored, monkeypatch, forgetful, learned):
    for spelling, usual in learned.items():
        monkeypatch.setitem(tokens._ALIASES, spelling, usual)
    assert tokens.tokenize(" ".join(learned)).texts == list(learned.values())
    assert digests(stored) == PINNED


def test_the_spellings_that_make_two_names_one_are_these():
    """A new one makes reviews stale where a text has one spelling and a declaration the other.

    The checker then reads a formula that it did not before. Add it here if that is meant.
    """
    accents = (r"\overline", r"\hat", r"\tilde", r"\mathbf", r"\boldsymbol", r"\mathbb")
    tables = spellings.SYNONYMS | spellings.SAME_MEANING
    assert " ".join(sorted(alias for alias, usual in tables.items() if usual in accents)) == (
        r"\Bbb \bar \bm \boldsymbol \mathbbm \mathbfit \mathds \overlinesegment \pmb \widebar "
        r"\widehat \widetilde"
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("$1/15${= p^2}", "$1/16${= p^2} and $1/15${= p}"),
        ("$1/15${= p^2}", "$1/15${= p^2; mod 2}"),
        ("[a third]{= p}", "[a third]{= 2p}"),
    ],
)
def test_an_entry_accepts_one_claim_and_no_other_with_its_text(stored, old, new):
    stored.run("check", "--update-baseline")
    stored.replace(COIN, "Two heads", "Now,\n  two heads")
    assert stored.run("check", COIN).exit_code == 0
    stored.replace(COIN, old, new)
    assert stored.run("check", COIN).exit_code == 1


def test_an_entry_for_an_unmarked_number_accepts_no_marked_one(stored):
    stored.replace(COIN, "Two heads", "With 0.5 and $0.7$, two heads")
    stored.run("check", "--update-baseline")
    stored.replace(COIN, "0.5 and $0.7$", "$0.5${= q} and $0.7${= q}")
    assert stored.rules().count("claim-unchecked") == 2


def test_comments_follow_the_entries_of_an_earlier_baseline(stored):
    stored.replace("items/_baseline.yml", "- 1/15", "- 1/15  # Ask.")
    stored.run("check", "--update-baseline")
    assert re.search(r"# Ask.\n +- '?\$1/15\$\{= p\^2\}", stored.read("items/_baseline.yml"))


def test_a_claim_accepted_as_false_stays_accepted_when_it_is_only_suspect(stored):
    library = load(stored.root / "items")
    refuted = [f for f in check(library).findings if f.subject == "2+3=6"]
    suspect = [replace(f, rule="claim-suspect", baselined=False) for f in refuted]
    marked, _ = apply_baseline(suspect * 2, library.baseline, library)
    assert [f.baselined for f in marked] == [True, False]
