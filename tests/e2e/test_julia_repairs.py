"""The Julia repairs, on the programs in tests/programs/RULE--NAME.

`error.txt` holds the words of the error that the repair reads, if any, and `expected.diff` its first candidate, or
nothing where no repair would be safe. `cause.txt` names the deeper rule that the repair reveals, if any.
"""

import difflib
import json
import shutil
import subprocess

import pytest
from conftest import ROOT, explain
from workbench import require_gpu

FOLDERS = sorted(path.parent for path in (ROOT / "tests" / "programs").glob("*/main.jl"))
each_program = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def rule_of(folder):
    return folder.name.split("--")[0]


def files_of(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in sorted(folder.rglob("*.jl"))}


def problem_of(folder):
    error = folder / "error.txt"
    repair = ROOT.joinpath("rules", *rule_of(folder).split("."), "repair.jl")
    lines = [
        'main = "main.jl"',
        f"output = {json.dumps(error.read_text() if error.exists() else '')}",
        f"repairs = [{{file = {json.dumps(str(repair))}, diagnosis = {{}}}}]",
    ]
    return "\n".join(lines + [f'files."{name}" = {json.dumps(text)}' for name, text in files_of(folder).items()])


def first_candidates(julia, scratch):
    """By folder, from one process."""
    for folder in FOLDERS:
        (scratch / folder.name).write_text(problem_of(folder))
    command = [julia, "--startup-file=no", "--compile=min", "-O0", ROOT / "runners" / "repair.jl"]
    command += [scratch / folder.name for folder in FOLDERS] + [ROOT / "rules" / "shared" / "repair" / "julia"]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    assert [line for line in output.splitlines() if line.startswith("gpuwhy-failure")] == []
    answers = [answer.split("gpuwhy-candidate ")[1:] for answer in output.split("gpuwhy-checks")[1:]]
    return {folder: json.loads(found[0]) if found else None for folder, found in zip(FOLDERS, answers, strict=True)}


def diff_of(folder, candidate):
    old = files_of(folder)
    return "".join(
        line
        for name, new in sorted(candidate["files"].items())
        for line in difflib.unified_diff(old[name].splitlines(True), new.splitlines(True), name, name, n=0)
    )


@pytest.fixture(scope="module")
def candidates(tmp_path_factory):
    julia = shutil.which("julia")
    if not julia or subprocess.run([julia, "-e", 'exit(VERSION < v"1.10")'], check=False).returncode:
        pytest.skip("Julia 1.10 or later is not installed")
    return first_candidates(julia, tmp_path_factory.mktemp("problems"))


@each_program
def test_the_first_candidate(candidates, folder):
    assert diff_of(folder, candidates[folder] or {"files": {}}) == (folder / "expected.diff").read_text()


@pytest.mark.parametrize("folder", [f for f in FOLDERS if (f / "expected.diff").read_text()], ids=lambda f: f.name)
def test_the_repaired_program_passes_on_the_gpu(folder):
    require_gpu("julia")
    result = explain("", "--source", "main.jl", "--verify", "--no-cache", cwd=folder, timeout=900)["verification"]
    assert (result["verdict"], result["subject"]) == ("confirmed", "own-source"), result["reason"]
    cause = folder / "cause.txt"
    assert result["rule"] == (cause.read_text().strip() if cause.exists() else rule_of(folder))
