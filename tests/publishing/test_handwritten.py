import pytest

DRAFT = "kind: remark\ntitle: Soon <b>\nstatement: Secret\nstatus: draft\naliases: [later]\n"


@pytest.fixture
def built(configured):
    configured.write("items/soon.yml", DRAFT)
    configured.write("items/plans.yml", "kind: page\ntitle: Plans\nstatus: draft\n")

    def build(markdown, *arguments):
        configured.write("docs/a/b.md", markdown)
        output = configured.build(*arguments).output
        return configured.read("site/a/b/index.html").split("<article")[1], output

    return build


@pytest.mark.parametrize(
    ("comment", "note", "warning"),
    [
        ("claimbook: ex-smu", "There is no item “ex-smu”", "ex-sum"),
        ("Claimbook :<b>", "There is no item “&lt;b&gt;”", "not an item"),
        ("claimbook: sums", "There is no item “sums”", "it is a page"),
        ("claimbook:\nsoon", "“Soon &lt;b&gt;” is not published yet", "is a draft"),
    ],
)
def test_a_quotation_that_fails_leaves_a_note_and_a_warning(built, comment, note, warning):
    page, output = built(f"<!-- {comment} -->")
    assert note in page
    assert "Secret" not in page
    assert warning in output


LINKS = (
    "[*one*](../items/soon.md#part) [two](../../items/later/) [three](../library/plans.md) "
    '<a href="/items/soon/">four</a> [five](../items/ex-sum.md) '
    "[six](https://example.org/items/soon/)"
)


def test_a_link_to_a_draft_is_plain_text_until_drafts_are_published(built):
    page, output = built(LINKS)
    assert '<p><em>one</em> two three four <a href="../../items/ex-sum/">five</a> <a href' in page
    assert "links `plans`, which is a draft" in output
    page, output = built(LINKS, "--drafts")
    assert '<a href="../../items/soon/#part"><em>one</em></a>' in page
    assert "which is a draft" not in output
