"""Messages and child processes. Standard output is left to the command that the user asked for."""

import fcntl
import shlex
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

Command = Sequence[str | Path]


class Failure(Exception):
    """A step that cannot go on. The text is for the user."""


def say(message: str) -> None:
    print(f"dev: {message}", file=sys.stderr, flush=True)


def show(command: Command) -> str:
    return shlex.join(str(word) for word in command)


def run(command: Command, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> None:
    """Runs a command with its output on standard error."""
    if subprocess.run(command, cwd=cwd, env=env, stdout=sys.stderr, check=False).returncode:
        raise Failure(f"this command failed: {show(command)}")


def attempt(
    command: Command, cwd: Path | None = None, env: Mapping[str, str] | None = None
) -> tuple[bool, str]:
    """Whether a command succeeded, and all that it printed."""
    result = subprocess.run(
        command,
        cwd=cwd,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=False,
    )
    return result.returncode == 0, result.stdout


def quietly(command: Command, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> str:
    """Runs a command, showing what it printed only if it fails."""
    succeeded, output = attempt(command, cwd, env)
    if not succeeded:
        sys.stderr.write(output)
        raise Failure(f"this command failed: {show(command)}")
    return output


@contextmanager
def stage(title: str) -> Iterator[None]:
    say(title)
    start = time.monotonic()
    yield
    say(f"{title}: done in {time.monotonic() - start:.0f} s")


@contextmanager
def locked(lock_file: Path) -> Iterator[None]:
    """Keeps two runs of ./dev out of one folder."""
    lock_file.parent.mkdir(parents=True, exist_ok=True)
    with lock_file.open("w") as handle:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say(f"waiting for another run, which holds {lock_file}")
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield
