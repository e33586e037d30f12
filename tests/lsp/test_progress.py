import pytest

EXAMPLE = "items/ex-uneven-proposal.yml"


def test_the_first_reading_and_the_first_check_show_their_progress(editor):
    def finished():
        return [sent for sent in editor.progress.values() if sent and sent[-1]["kind"] == "end"]

    editor.type(EXAMPLE)
    titles = {"Reading the library", "Checking the library"}
    editor.expect(lambda: {sent[0]["title"] for sent in finished()}, titles)
    reading = finished()[0]
    checking = next(sent for sent in finished() if sent[0]["title"] == "Checking the library")
    for begin, *reports, _ in (reading, checking):
        assert begin["kind"] == "begin"
        percentages = [each["percentage"] for each in (begin, *reports)]
        assert percentages == sorted(set(percentages))
        assert 50 < percentages[-1] <= 100


@pytest.mark.parametrize(
    ("has_library", "shows_progress"), [(True, False), (False, True)], ids=["unable", "no library"]
)
def test_no_progress_is_sent(project, start, has_library, shows_progress):
    if has_library:
        project.copy("worked")
    editor = start(shows_progress=shows_progress)
    editor.type("notes.md", "$1+1=3$")
    assert editor.findings("notes.md") == [("claim-refuted", "$1+1=3$")]
    assert editor.progress == {}
