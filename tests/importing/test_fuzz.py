"""Whatever a source holds, an import ends well, loses no word, and writes files that load."""

import re
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from claimbook import check, load
from claimbook.importing import formalpedia, prestige
from claimbook.importing.destination import Destination
from claimbook.importing.tidy import dump

WORD = re.compile(r"w\d+w")
MARKDOWN = [
    *("\n", "\n", "\n\n", "\n\n", " ", " ", "    ", "\t", ".", ",", ":", "#", "- ", "> ", "**"),
    *("$", "$$", "\\", "\\(", "\\[", "\\]", "[", "]", "[[", "]]", "|", "{", "}", "{= 1}", "{for "),
    *("`", "\n```\n", "~~~", "[F1]", "[F1, L2]", "step 1.1", "\\oops", "'", '"', "𝔽", "\xa0"),
    *("\x0c", "\x85", "\u2028", "\ufeff", "\r", "WORD", "WORD", "WORD", " WORD ", " WORD."),
]
STRUCTURE = [
    *(f"\n## {h}\n" for h in ("Statement", "Statement refuted", "Counterexample", "Remarks")),
    *(f"\n## {h}\n" for h in ("Proof", "Verification", "Facts & Assumptions", "WORD", "#")),
    *("\n### WORD\n", "\n\n**Given:** ", "\n\n**Proof technique:** ", "\n[F1] ", "\n\n[L2] "),
    *("\n\n1.1 ", "\n1.2 ", "\n\n2.1 ", " [F1, step 1.1]", " [WORD]", " [F1-L2]", " ∎"),
]
KEYS = """kind id title short status deps aliases provenance statement proof verification judge
    audited verified verdict model date sources references url tags authors landmark extra parts
    pages items proof_strategy headings summary note other""".split()  # noqa: SIM905


def texts(pieces):
    def numbered(parts):
        return "".join(part.replace("WORD", f"w{n}w") for n, part in enumerate(parts))

    return st.lists(st.sampled_from(pieces), max_size=40).map(numbered)


def values(leaves, keys):
    return st.recursive(
        leaves, lambda v: st.lists(v, max_size=3) | st.dictionaries(keys, v, max_size=4)
    )


def imported(files, convert):
    with TemporaryDirectory() as folder:
        for name, text in files.items():
            path = Path(folder, "src", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        root = Path(folder, "items")
        notices = list(Destination(root).write(convert(Path(folder, "src"))))
        assert not [notice for notice in notices if notice.failed]
        return load(root)


def assert_no_word_is_lost(files, library):
    written = "".join(file.text for file in library.files.values())
    lost = Counter(WORD.findall("".join(files.values()))) - Counter(WORD.findall(written))
    assert not lost


@given(values(st.text() | texts(MARKDOWN), st.text() | texts(MARKDOWN)))
def test_tidy_yaml_reads_back_the_same(value):
    keys = {"extra": {"value": value}}
    assert yaml.load(dump(keys), yaml.CBaseLoader) == keys


@given(texts(MARKDOWN + STRUCTURE * 2))
def test_any_body(body):
    files = {"items/a.md": f"---\nkind: example\ntitle: T\n---\n{body}"}
    library = imported(files, prestige.convert)
    assert library.findings == ()
    assert_no_word_is_lost(files, library)


@settings(max_examples=settings().max_examples // 3)
@given(
    st.dictionaries(
        st.sampled_from(KEYS),
        values(
            st.sampled_from(["pass", "null", "2026-08-01", "ai-altered"]) | texts(MARKDOWN),
            st.sampled_from(KEYS),
        ),
    )
)
def test_any_front_matter(keys):
    text = f"---\n{yaml.safe_dump(keys, default_style=chr(39), width=10**6)}---\nS."
    for name in ("items/a", "library/c/p", "library/c/_category", "library/c/_pathway"):
        files = {"items/a.md": "---\n---\n", f"{name}.md": text}
        library = imported(files, prestige.convert)
        assert library.findings == ()
        assert set(WORD.findall(text)) <= {
            word for file in library.files.values() for word in WORD.findall(file.text)
        }


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["Proved", "Open", "Disproved"]),
            texts(MARKDOWN).map(lambda text: text.replace("\r", "")),
            st.lists(st.integers(0, 4), max_size=2),
            st.lists(
                st.tuples(
                    st.sampled_from(["ACCEPTED (prove)", "SKETCH_ACCEPTED (prove)"]),
                    st.lists(st.integers(0, 4), max_size=3),
                ),
                max_size=3,
            ),
        ),
        min_size=1,
        max_size=4,
    )
)
def test_any_dump_checks_with_no_error(theorems):
    def code(imports):
        return "".join(f"import Theorems.Thm_t{n}\n" for n in imports) + "theorem t : True := sorry"

    files = {}
    for n, (status, text, imports, solutions) in enumerate(theorems):
        lines = "".join(f"--   {line}\n" for line in text.split("\n"))
        fields = "".join(f"-- {key}:\n{lines}" for key in ("title", "statement", "author"))
        header = f"-- Prove2me | T\n-- name : t{n}\n-- status : {status}\n{fields}"
        files[f"envs/e/Theorems/Thm_t{n}.lean"] = f"{header}\n{code(imports)}"
        for number, (accepted, used) in enumerate(solutions, 1):
            header = f"-- Prove2me | solution {number} for t{n}\n-- status : {accepted}\n"
            files[f"envs/e/Solutions/Sol_t{n}_{number}.lean"] = f"{header}\n{code(used)}"
    library = imported(files, lambda source: formalpedia.convert(source, None, ()))
    assert check(library).errors == ()
    assert_no_word_is_lost(files, library)
