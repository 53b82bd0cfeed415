"""The man page and the bash completion keep up with `--help`."""

import re
import subprocess

from support import PROJECT, RETRODEC, retrodec

PAGE = PROJECT / "packaging/retrodec.1"
COMPLETE = """
source "$1" && shift
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
_retrodec "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
echo "${COMPREPLY[@]}"
"""


def commands():
    overview = retrodec("--help").stdout.split("Examples:")[0]
    found = re.findall(r"^  ([a-z-]+) ", overview, re.M)
    assert "decode" in found
    return found


def options_of(command):
    listed = retrodec(command, "--help").stdout.split("Options:")[1].split("Examples:")[0]
    return {re.search(r"--[a-z-]+", line)[0] for line in listed.strip().splitlines()}


def entries(section):
    """The first word of each tagged paragraph."""
    text = PAGE.read_text().split(f".SH {section}\n")[1].split("\n.SH ")[0].replace("\\-", "-")
    return set(re.findall(r"^\.TP\n\.B[IR]? (\S+)", text, re.M))


def complete(*words):
    script = PROJECT / "packaging/retrodec.bash"
    line = ["bash", "-c", COMPLETE, "bash", script, RETRODEC, *words]
    return set(subprocess.run(line, capture_output=True, text=True, check=True).stdout.split())


def test_the_page_has_every_command_and_option_and_no_other():
    assert entries("COMMANDS") == set(commands())
    assert entries("OPTIONS") == set().union(*map(options_of, commands()))


def test_the_page_is_set_without_a_warning():
    done = subprocess.run(["groff", "-man", "-ww", "-z", PAGE], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_every_command_and_option_is_completed():
    assert complete("") == {*commands(), "--help", "--version"}
    for command in commands():
        assert complete(command, "-") == options_of(command)


def test_values_are_completed():
    assert complete("decode", "--format", "lz") == {"lzexe"}
    assert complete("decode", "--only", "pcx,lz") == {"pcx,lzexe"}
    assert complete("decode", "--kind", "text,m") == {"text,music", "text,map"}
    assert complete("decode", "--limit", "m") == {"memory="}
    assert complete("decode", "--isolate", "f") == {"file"}
    assert complete("decode", "--depth", "") == set()
    assert complete("formats", "vo") == {"voc", "voc-blocks"}
    assert complete("cache", "") == {"stats", "prune", "verify", "clear"}
