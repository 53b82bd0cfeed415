"""Running other programs."""
import os
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

Argument = str | Path

TAIL_LINES = 30


class Failure(Exception):
    """Ends the run with a message."""


@dataclass(frozen=True)
class Outcome:
    status: int
    output: str  # both streams
    cpu_seconds: float

    @property
    def has_failed(self) -> bool:
        """Ctrl-C reaches every program of the run, and is no fault of theirs."""
        return self.status not in (0, -signal.SIGINT)

    @property
    def tail(self) -> str:
        return printable("\n".join(self.output.splitlines()[-TAIL_LINES:]))


def run(*command: Argument, env: dict[str, str] | None = None, cwd: Path | None = None) -> Outcome:
    try:
        child = subprocess.Popen(command, env=os.environ | (env or {}), cwd=cwd,
                                 stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                 stderr=subprocess.STDOUT)
    except OSError as error:
        raise Failure(f"cannot run {command[0]}: {error.strerror}") from error
    with child:
        assert child.stdout is not None
        output = child.stdout.read().decode(errors="surrogateescape")
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    return Outcome(child.returncode, output, usage.ru_utime + usage.ru_stime)


def output_of(*command: Argument, env: dict[str, str] | None = None,
              cwd: Path | None = None) -> str:
    """Runs a program that has to succeed."""
    outcome = run(*command, env=env, cwd=cwd)
    if outcome.status != 0:
        raise Failure(f"{command[0]} failed:\n{outcome.tail}")
    return outcome.output


def printable(text: str) -> str:
    """Reports quote fuzzed input, which must not reach a terminal as control codes."""
    return "".join(letter if letter.isprintable() or letter in "\n\t" else "?" for letter in text)
