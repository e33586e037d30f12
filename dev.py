"""Sets up `.venv` with the pinned versions, then runs one task: `python3 dev.py build|test|lint`.

Further arguments go to the task's last command.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")

TASKS = {
    "build": ["claimbook build"],
    "test": ["pytest -n auto"],
    "lint": [
        "ruff check",
        "ruff format --check",
        "mypy",
        "lint-imports",
        "claimbook check --strict",
    ],
}


def run(program: str, *arguments: str) -> None:
    print("+", program, *arguments, flush=True)
    if status := subprocess.call([PROGRAMS / program, *arguments], cwd=ROOT):
        sys.exit(status)


def install(target: str) -> None:
    pins = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    done = ENVIRONMENT / hashlib.sha256(pins + target.encode()).hexdigest()
    if not done.exists():
        venv.create(ENVIRONMENT, with_pip=True)
        run("python", "-m", "pip", "install", "--quiet", "-c", "constraints.txt", "-e", target)
        done.touch()


def main(task: str = "", *extra: str) -> None:
    if task not in TASKS:
        sys.exit(__doc__)
    install("." if task == "build" else ".[dev]")
    *first, last = TASKS[task]
    for command in first:
        run(*command.split())
    run(*last.split(), *extra)


if __name__ == "__main__":
    main(*sys.argv[1:])
