"""The names that a release's users come to rely on.

    python3 tests/e2e/public_names.py BUILD CORPUS > tests/promises/names-VERSION.txt

Each line is a subject, a colon and its names.
"""

import ast
import ctypes
import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout


def of_commands(program):
    for command in re.findall(r"^  ([a-z-]+) [^r].*\n      ", output_of(program, "--help"), re.M):
        usage = output_of(program, command, "--help")
        for short, long in re.findall(r"^  (?:(-\w),| {3}) (--[a-z-]+)", usage, re.M):
            yield from ((f"command {command}", flag) for flag in (short, long) if flag)


def of_formats(program):
    for described in json.loads(output_of(program, "formats", "--json")):
        yield "formats", described["id"]
        yield from (("keys of a format", key) for key in described)
        for option in described["options"]:
            for choice in option.get("choices", [""]):
                yield f"options of {described['id']}", f"{option['name']}={choice}"


def shape_of(artifact):
    """Without what comes from the file: numbers, and the names that it stores."""
    stored = re.sub(r"(?<=/).*(?=\.[a-z]+$)|(?<=/)[^.]*$", "*", artifact)
    return "files/*" if artifact.startswith("files/") else re.sub(r"\d+", "N", stored)


def of_results(program, corpus):
    with tempfile.TemporaryDirectory() as out:
        output_of(program, "decode", corpus, "-o", out, "--cache-dir", f"{out}/cache")
        for line in map(json.loads, Path(out, "manifest.jsonl").read_bytes().splitlines()):
            yield from (("keys of a line", key) for key in line)
            for artifact in line["artifacts"]:
                yield f"artifacts of {line['format']}", shape_of(artifact)
            if "info.json" in line["artifacts"]:
                facts = json.loads(Path(out, line["output"], "info.json").read_bytes())
                yield from ((f"facts of {line['format']}", key) for key in facts)


def of_library(path):
    library = ctypes.CDLL(str(path))
    for symbol in map(bytes.decode, set(re.findall(rb"retrodec_\w+", path.read_bytes()))):
        if hasattr(library, symbol):
            yield "library", symbol


def names_in(node):
    """Of a class, its fields and methods; of a function, its parameters."""
    if isinstance(node, ast.FunctionDef):
        return [each.arg for each in node.args.args + node.args.kwonlyargs if each.arg != "self"]
    fields = [each.target.id for each in node.body if isinstance(each, ast.AnnAssign)]
    return fields + [each.name for each in node.body if isinstance(each, ast.FunctionDef)]


def of_python(package):
    exported = re.findall(r'^    "(\w+)",$', (package / "__init__.py").read_text(), re.M)
    yield from (("python", name) for name in exported)
    trees = (ast.parse(path.read_text()) for path in package.glob("*.py"))
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, (ast.ClassDef, ast.FunctionDef)) and node.name in exported:
            yield from ((f"python {node.name}", name) for name in names_in(node) if name[0] != "_")


def survey(build, corpus):
    program = build / "bin/retrodec"
    return {
        *of_commands(program),
        *of_formats(program),
        *of_results(program, corpus),
        *of_library(build / "lib/libretrodec.so"),
        *of_python(corpus.parent / "embed/python/retrodec"),
    }


def parse(text):
    lines = (line.split(": ") for line in text.splitlines())
    return {(subject, name) for subject, names in lines for name in names.split()}


if __name__ == "__main__":
    by_subject = defaultdict(list)
    for subject, name in sorted(survey(Path(sys.argv[1]), Path(sys.argv[2]))):
        by_subject[subject].append(name)
    for subject, names in by_subject.items():
        print(f"{subject}:", *names)
