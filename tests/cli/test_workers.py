import os
import subprocess
import sys
import time

import psutil
import pytest

METHODS = ["spawn", "fork"] if sys.platform == "linux" else ["spawn"]
# With no `if __name__ == "__main__"`, as in a user's script.
COMMAND = """
import multiprocessing, sys
multiprocessing.set_start_method(sys.argv.pop(1))
from claimbook.cli import main
main()
"""
WORK = """
import os, pathlib, time
from multiprocessing import parent_process

def work(task):
    if parent_process():
        pathlib.Path("taken").touch()
        exec(os.environ["IN_A_WORKER"])
    if task == int(os.environ.get("FAULTY_TASK", -1)):
        raise OSError(28, "No space left")
    return task, bool(parent_process())

def wait_for_a_worker():
    while not os.path.exists("taken"):
        time.sleep(0.01)
"""
SHARE = """
import multiprocessing, sys
from claimbook.workers import shared_out
from work import wait_for_a_worker, work
multiprocessing.set_start_method(sys.argv[1])
done = shared_out(work, range(250), 3, meanwhile=wait_for_a_worker, then=lambda done: [*done])
assert done == [[task, by_worker] for task, (_, by_worker) in enumerate(done)] and len(done) == 250
print(any(by_worker for _, by_worker in done))
"""


def start(project, script, *arguments, **environment):
    project.write("script.py", script)
    project.write("work.py", WORK)
    return psutil.Popen(
        [sys.executable, "-B", "script.py", *arguments],
        cwd=project.root,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def run(*arguments, **environment):
    return start(*arguments, **environment).communicate()


def test_output_is_the_same_for_any_workers_and_any_hash_seed(project):
    project.copy("shipped").write(
        "items/a.yml", "{kind: remark, title: t, statement: $2+2=5$, status: draft}"
    )
    outputs = []
    for number, method in enumerate(["spawn", *METHODS], 1):
        environment = {"CLAIMBOOK_WORKERS": str(number), "PYTHONHASHSEED": str(number)}
        built, build_errors = run(project, COMMAND, method, "build", **environment)
        report, errors = run(project, COMMAND, method, "check", "--format=json", **environment)
        assert "The site is in" in built and '"refuted":1' in report
        assert build_errors == errors == ""
        outputs.append((report, project.files()))
    assert all(output == outputs[0] for output in outputs)


@pytest.mark.parametrize("method", METHODS)
def test_errors_found_while_rendering_are_all_told_and_nothing_is_published(project, method):
    def write(wrong):
        for n in range(30):
            claim = f"${n}+1={n + 1 + (n in wrong)}$"
            project.write(f"items/i{n}.yml", f"{{kind: remark, title: t, statement: {claim}}}")
            project.write(f"items/p{n}.yml", f"{{kind: page, title: p, items: [i{n}, i29]}}")

    write(wrong=())
    assert "30 confirmed" in run(project, COMMAND, method, "build", CLAIMBOOK_WORKERS="3")[0]
    write(wrong=(2, 17, 29))
    before = project.files()
    built, errors = run(project, COMMAND, method, "build", CLAIMBOOK_WORKERS="3")
    checked, _ = run(project, COMMAND, method, "check")
    assert "27 confirmed, 3 refuted" in checked
    assert errors == "" and built.count("error[claim-refuted]") == 3
    assert (checked + "Nothing was published.\n").endswith(built)
    assert project.files() == before


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("in_a_worker", "helped"), [("", True), ("os._exit(9)", False), ("raise MemoryError", False)]
)
def test_all_is_done_in_order_whatever_befalls_a_worker(project, method, in_a_worker, helped):
    assert run(project, SHARE, method, IN_A_WORKER=in_a_worker) == (f"{helped}\n", "")


@pytest.mark.parametrize("method", METHODS)
def test_an_error_in_a_workers_task_is_raised(project, method):
    _, errors = run(project, SHARE, method, IN_A_WORKER="", FAULTY_TASK="0")
    assert errors.endswith("No space left\n")


@pytest.mark.parametrize("method", METHODS)
def test_workers_end_when_their_parent_is_killed(project, method):
    parent = start(project, SHARE, method, IN_A_WORKER="time.sleep(600)")
    while not (project.root / "taken").exists():
        time.sleep(0.01)
    parent.kill()
    parent.communicate(timeout=60)  # its pipes stay open while any worker lives


def test_spawned_workers_import_nothing_from_the_users_folder(project, tmp_path_factory):
    project.copy("worked").write("signal.py", "open('imported', 'w')")
    script = tmp_path_factory.mktemp("elsewhere") / "script.py"
    script.write_text(COMMAND)
    command = [sys.executable, script, "spawn", "check"]
    environment = os.environ | {"CLAIMBOOK_WORKERS": "2"}
    subprocess.run(command, cwd=project.root, env=environment, check=True, timeout=120)
    assert not (project.root / "imported").exists()


def test_a_worker_that_dies_as_it_starts_holds_nothing_up(project):
    dies = "import os, sys\nif '--multiprocessing-fork' in sys.orig_argv: os._exit(1)"
    folder = project.copy("shipped").write("start/sitecustomize.py", dies).parent
    environment = {"CLAIMBOOK_WORKERS": "2", "PYTHONPATH": str(folder)}
    printed, _ = start(project, COMMAND, "spawn", "check", **environment).communicate(timeout=120)
    assert "0 errors" in printed
