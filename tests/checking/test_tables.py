"""Marks on the headings of a table."""

from textwrap import indent

import pytest

COLUMNS = """$n=50${let}

| Kind | $O${let} | $p${let} | $E=np${let} | $(O-E)^2/E$ | Gap {= O-E} |
|---|---|---|---|---|---|
| A | 35 | 60% | 30 | 0.833 | 5 |
| B | 15 | $0.4$ | **20** | 1.25 | -5 |
| Total | 50 | 1 | | | |

$\\sum_{i=1}^2(O_i-E_i)^2/E_i\\approx2.08$"""
ROWS = """| $x${let} | 0 | 1 | 2 |
|---|---|---|---|
| $P(X=x)${let} | 0.25 | 0.5 | 0.25 |
| [Product]{= xP(X=x)} | 0 | $\\frac12$ | 0.5 |"""
ENTRIES = """| $x_i${let} | $x_i^2$ | Share {\\approx x_i/sum(x)} |
|---|---|---|
| 3 | 9 | 43% |
| 4 | 16 | 57% |

So $x_2-x_1=1$."""
MATRIX = """The matrix $P${let} is

| | 1 | 2 |
|---|---|---|
| 1 | 0.9 | 0.1 |
| 2 | $\\frac12$ | 0.5 |

So $P^2(1,1)=0.86$."""
TWO_TABLES = "\n\n".join(
    f"| $t${{let}} | $2t$ |\n|---|---|\n| {t} | {2 * t} |\n| 1 | 2 |" for t in (7, 8)
)
HEAD = "kind: example\ntitle: t\nprovenance: {statement: ai-generated}\nstatement: |\n"


def checked(project, text):
    project.write("items/a.yml", f"{HEAD}{indent(text, '  ')}\n".encode())
    return project.check()


@pytest.mark.parametrize(
    ("text", "right", "wrong", "refuted"),
    [
        (COLUMNS, "| 1.25 |", "| 1.35 |", ["1.35"]),
        (COLUMNS, "| 5 |", "| 6 |", ["6"]),
        (COLUMNS, "| 50 |", "| 51 |", ["51"]),
        (COLUMNS, "**20**", "**21**", ["**21**"]),
        (ROWS, "| 0.5 | 0.25 |", "| 0.5 | 0.35 |", ["0.5"]),
        (ENTRIES, "$x_i^2$", "$x_i^3$", ["9", "16"]),
        (ENTRIES, "57%", "67%", ["67%"]),
        (MATRIX, "0.9", "0.8", ["P^2(1,1)=0.86"]),
        ("| $c${let} | $2c$ |\n|---|---|\n| \\$5 | \\$10 |\n| £6 | £12 |", "10", "11", ["11"]),
        (TWO_TABLES, "16", "17", ["17"]),
    ],
)
def test_a_table_passes_and_a_changed_number_is_refuted(project, text, right, wrong, refuted):
    assert checked(project, text)["diagnostics"] == []
    claims = checked(project, text.replace(right, wrong))["claims"]
    assert [claim["text"] for claim in claims if claim["status"] == "refuted"] == refuted


def test_fix_fills_in_cells(project):
    checked(project, ENTRIES.replace("| 16 |", "| ? |"))
    project.run("fix")
    assert "| 4 | 16 | 57% |" in (project.root / "items/a.yml").read_text()


def test_a_column_with_a_gap_is_reported(project):
    report = checked(project, ENTRIES.replace("| 4 |", "| |"))
    assert "declaration-invalid" in {each["rule"] for each in report["diagnostics"]}


def test_a_mark_in_a_table_with_no_declared_heading_is_about_its_own_cell(project):
    report = checked(project, "$p=1/4${let}\n\n| $2p${= 1/2} | b |\n|---|---|\n| $p${= 1/4} | c |")
    assert [claim["text"] for claim in report["claims"]] == ["p=1/4", "2p", "p"]


def test_the_page_shows_cells_with_signs_and_no_marks(project):
    checked(project, COLUMNS)
    assert project.run("build").exit_code == 0
    [page] = [each for each in (project.root / "site").rglob("*.html") if "Gap" in each.read_text()]
    table = page.read_text().partition('class="cb-table"')[2].partition("</table>")[0]
    assert table.count("cb-claim ") == 13
    assert "{" not in table


def test_a_document_declares_names_for_one_section(project):
    text = f"# A\n\n{ENTRIES.replace('16', '17')}\n\n$n=5${{let}}, $2n=11$\n\n# B\n\n$2n=11$\n"
    project.write("notes.md", text.encode())
    found = project.check("notes.md")["diagnostics"]
    assert [(each["rule"], each["line"]) for each in found] == [
        ("claim-refuted", 6),
        ("claim-refuted", 10),
    ]
