"""The share of an item's numerals that were checked, which a pipeline can hold a model to."""

import re

import pytest

HEAD = "kind: example\ntitle: t\nprovenance: {statement: ai-generated}\n"
DATA = "inputs: {p: 1/4}\n"


def numerals(project, keys, statement):
    project.write("items/a.yml", f"{HEAD}{keys}statement: |\n  {statement}\n".encode())
    report = project.check()
    assert report["summary"]["numerals"] == report["items"][0]["numerals"]
    counts = report["summary"]["numerals"]
    return counts["total"], counts["checked"], counts["skipped"], counts["labelled"]


@pytest.mark.parametrize(
    ("keys", "statement", "counts"),
    [
        (DATA, "$p^2=1/16$ and [half]{= 2p}", (3, 3, 0, 0)),
        ("", "$p^2=1/16$", (3, 0, 0, 0)),
        (DATA, "$p^2=1/17$", (3, 0, 0, 0)),
        (DATA, "$1/16${label}, $0.3${skip quoted}, and 12 more", (4, 0, 1, 2)),
        (DATA, "[below 0.3]{check p<0.3}, for $x_1$ in Section 2", (1, 0, 0, 0)),
        ("", "$q=0.37${let}", (1, 0, 0, 0)),
        ("", "$17${= 17}", (1, 0, 0, 0)),
        ("", "$2+3=(3+2)$", (4, 0, 0, 0)),
        ("", "$2+3=5$, $3+2 = 5$ and $2+3=5$, or 12", (4, 3, 0, 0)),
        ("", "$2+3=5$, or `0.37`", (4, 3, 0, 0)),
        ("", "$q=0.37${let}, so $1-q=0.63$", (3, 3, 0, 0)),
    ],
)
def test_each_numeral_is_counted_once(project, keys, statement, counts):
    assert numerals(project, keys, statement) == counts


def test_an_item_below_the_share_fails_however_good_the_others_are(project):
    numerals(project, DATA, "$p^2=1/16$, or $0.06${label}")
    project.write("items/good.yml", f"{HEAD}statement: {'$1+1=2$ ' * 50}".encode())
    assert project.run("check", "--min-checked", "75").exit_code == 0
    result = project.run("check", "--min-checked", "80")
    assert result.exit_code == 1
    assert result.stderr == "a: 3 of 4 numerals checked, which is below 80%\n"


def test_the_report_page_gives_the_share_of_a_worked_item(project):
    numerals(project, DATA, "$p^2=1/16$, or $0.06${label}")
    assert project.run("build").exit_code == 0
    section = project.read("site/report/index.html").partition('id=":numerals"')[2]
    row = section.partition("<tbody>")[2].partition("</tr>")[0]
    assert re.findall(r">([\d%]+)<", row) == ["75%", "0", "1", "4"]
