import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks workers")


def run(project, *arguments, **environment):
    return subprocess.run(
        [*project.command, *arguments],
        cwd=project.root,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )


def test_output_is_the_same_for_any_number_of_workers_and_any_hash_seed(project):
    project.copy("shipped").write(
        "items/a.yml", "{kind: remark, title: t, statement: $2+2=5$, status: draft}"
    )
    outputs = []
    for number in "13":
        environment = {"CLAIMBOOK_WORKERS": number, "PYTHONHASHSEED": number}
        assert run(project, "build", **environment).returncode == 0
        outputs.append(
            (run(project, "check", "--format=json", **environment).stdout, project.files())
        )
    assert '"refuted":1' in outputs[0][0]
    assert outputs[0] == outputs[1]


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        ("raise OSError(28, 'No space left')", "No space left"),
        ("os.kill(os.getpid(), 9)", "was stopped"),
    ],
)
def test_a_failed_worker_fails_the_whole(failure, message):
    # The parent waits until the child has taken a task, so that the child is sure to fail.
    script = f"""if True:
        import os
        from claimbook.workers import shared_out
        parent, (taken, take) = os.getpid(), os.pipe()
        def work(task):
            if os.getpid() != parent:
                os.write(take, b".")
                {failure}
        shared_out(work, range(100), 2, lambda: os.read(taken, 1))
    """
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.returncode == 1
    assert message in result.stderr
