import pytest

EXAMPLE = "items/ex-uneven-proposal.yml"


def test_every_result_can_be_left_to_fix(project):
    project.copy("worked").replace(EXAMPLE, "\n", "  # Is it?\n")
    project.write(EXAMPLE, project.read(EXAMPLE).replace("\n", "\r\n").encode())
    whole = project.read(EXAMPLE)
    for written, asked in {
        r"P=\begin{pmatrix} 2/3 & 1/3 \\ 1/2 & 1/2 \end{pmatrix}": "P=?",
        "=4/9": "=?",
        "$5/12$": "$?$",
        "5/12=2/3": "5/12=?",
        "$1/5$": "$?$",
    }.items():
        project.replace(EXAMPLE, written, asked)
    assert set(project.rules()) == {"claim-unchecked"}
    assert project.run("fix").exit_code == 0
    assert project.read(EXAMPLE) == whole


@pytest.mark.parametrize(
    ("asked", "filled"),
    [
        ("'it''s $v=?$'", "'it''s $v=(1/2,2)$'"),
        (r'"$\\sqrt{v(2)}=?$"', r'"$\\sqrt{v(2)}=\\sqrt{2}$"'),
        ("$v(1)=?,\\ 2v(2)=?$", "$v(1)=1/2,\\ 2v(2)=4$"),
        (r"$v(2)/3=?\approx?$", r"$v(2)/3=2/3\approx0.6667$"),
        ("Is it [?]{= v(1)}?", "Is it [1/2]{= v(1)}?"),
        ("So [?]{= v}", "So [$(1/2,2)$]{= v}"),
        (r"$v(2)/3\approx?$", r"$v(2)/3\approx0.6667$"),
    ],
)
def test_styles(project, asked, filled):
    head = "kind: example\ntitle: t\ninputs:\n  v: (1/2, 2)\nstatement: "
    project.write("items/a.yml", head + asked)
    assert project.run("fix").exit_code == 0
    assert project.read("items/a.yml") == head + filled
    assert project.run("check").exit_code == 0


def test_decimal_inputs_give_decimals_where_they_are_exact(project):
    head = "kind: example\ntitle: t\ninputs:\n  v: (0.25, 0.1)\nstatement: "
    project.write("items/a.yml", head + "$3v=?$, $v/3=?$")
    project.run("fix")
    assert project.read("items/a.yml") == head + "$3v=(0.75,0.3)$, $v/3=(1/12,1/30)$"


def test_a_value_with_commas_is_quoted_inside_braces(project):
    project.write(
        "items/a.yml", "{kind: example, title: t, inputs: {v: '(1,2)'}, statement: $2v=?$}"
    )
    project.run("fix")
    assert project.read("items/a.yml").endswith("statement: '$2v=(2,4)$'}")


def test_a_wrong_number_stays_and_an_unknown_value_is_reported(project):
    project.copy("worked").replace(EXAMPLE, "=4/9", "=5/9")
    project.replace(EXAMPLE, r"\alpha(1,0)=1", r"\beta(1,0)=?")
    before = project.files()
    result = project.run("fix")
    assert (result.exit_code, project.files()) == (1, before)
    assert r"\beta is not declared" in result.stdout


def test_a_document_is_refused_with_the_reason(project):
    project.write("notes.md", "$2+2=?$")
    result = project.run("fix", "notes.md")
    assert result.exit_code == 2
    assert "notes.md is a document" in result.output
    assert project.read("notes.md") == "$2+2=?$"
