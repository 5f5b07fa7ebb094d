"""The user's own program: run, repaired and run again. The rules are the test's, and need no GPU."""

import json
import subprocess

import pytest
from conftest import explain, gpuwhy
from workbench import LOG, RULE, Workbench, require

OTHER = "test.workbench.other"
PROGRAM = """\
charge = 9
if charge > 5:
    raise SystemExit("error: the flux capacitor overflowed")
assert charge > 0
"""
REPLACE = """\
from gpuwhy_repair import Candidate

def repair(problem):
    for old, new in {changes!r}:
        files = {{name: text.replace(old, new) for name, text in problem.files.items() if old in text}}
        yield Candidate(f"Write {{new}}", files=files)
"""


class Bench(Workbench):
    def __init__(self, folder):
        super().__init__(folder)
        self.scripts(f"echo '{LOG.strip()}'; exit 1", "true")

    def repair(self, *changes, rule=RULE, text=None, file="repair.py"):
        self.rules.joinpath(*rule.split("."), file).write_text(text or REPLACE.format(changes=changes))

    def report(self, *args, log=LOG, files=None):
        files = files or {"main.py": PROGRAM}
        for name, text in files.items():
            self.program(name, text)
        options = ["--verify", "--rules", self.rules, *self.options(), "--source", next(iter(files))]
        return explain(log, *options, *args, env=self.env, cwd=self.folder)

    def result(self, *args, **options):
        return self.report(*args, **options)["verification"]

    def patched(self, result, name):
        subprocess.run(["patch", "-p1"], input=result["patch"].encode(), cwd=self.folder, check=True)
        return (self.folder / name).read_bytes().decode()


@pytest.fixture
def bench(tmp_path):
    require("python3", "patch")
    return Bench(tmp_path)


def outcome(result):
    return result["verdict"], result["subject"]


@pytest.mark.parametrize(
    ("name", "text"),
    [("main.py", PROGRAM), ("my code/a b.py", PROGRAM.replace("\n", "\r\n")), ("-x.py", "# é\n" + PROGRAM.strip())],
)
def test_the_patch_applies_and_the_file_is_untouched(bench, name, text):
    bench.repair(("= 9", "= 4"))
    result = bench.result(files={name: text})
    assert outcome(result) == ("confirmed", "own-source"), result["reason"]
    assert [run["role"] for run in result["runs"]] == ["broken", "fixed"]
    assert (result["fix"], result["note"], result["flags"]) == ("Write = 4", None, None)
    assert (bench.folder / name).read_bytes().decode() == text
    assert bench.patched(result, name) == text.replace("= 9", "= 4")


def test_the_second_verdict_comes_from_the_cache(bench):
    bench.repair(("= 9", "= 4"))
    first, second = bench.result(), bench.result()
    assert (first["cached"], second["cached"], second["patch"]) == (False, True, first["patch"])
    assert not bench.result(files={"main.py": PROGRAM + "# changed\n"})["cached"]


def test_a_failed_candidate_leaves_no_trace_in_the_patch(bench):
    bench.repair(("= 9", "= 8"), ("= 9", "= -1"), ("= 9", "= 4"))
    result = bench.result()
    assert (len(result["runs"]), result["fix"]) == (4, "Write = 4")


def test_no_candidate_passes(bench):
    bench.repair(("= 9", "= -1"))
    result = bench.result()
    assert (*outcome(result), result["patch"]) == ("fix-failed", "own-source", None)
    assert "AssertionError" in result["reason"]


def test_one_fix_uncovers_the_next_in_an_imported_file(bench):
    bench.rule(OTHER, "warp coil melted")
    bench.repair(("= 9", "= 4"))
    bench.repair(("heat = 7", "heat = 1"), rule=OTHER)
    coil = 'heat = 7\nif heat > 5:\n    raise SystemExit("error: the warp coil melted")\n'
    report = bench.report(files={"main.py": PROGRAM + "import parts.coil\n", "parts/coil.py": coil})
    result = report["verification"]
    assert (result["verdict"], result["rule"], result["fix"]) == ("confirmed", RULE, "Write = 4; Write heat = 1")
    assert [diagnosis["rule"] for diagnosis in report["diagnoses"]] == [RULE, OTHER]
    assert "heat = 1" in bench.patched(result, "parts/coil.py")


def test_the_cause_whose_repair_works_is_promoted(bench):
    unsure = [{"on": "fault", "confidence": "possible", "culprit": "it.text"}]
    for rule, value in ((RULE, "= 8"), (OTHER, "= 4")):
        bench.rule(rule, "flux capacitor overflowed", cases=unsure)
        bench.repair(("= 9", value), rule=rule)
    assert explain(LOG, "--rules", bench.rules)["diagnoses"][0]["rule"] == RULE
    report = bench.report()
    assert [(entry["rule"], entry["confidence"]) for entry in report["diagnoses"]] == [(OTHER, "certain")]
    assert report["verification"]["rule"] == OTHER


def test_an_experiment_informs_the_repair_and_is_not_part_of_the_fix(bench):
    bench.repair(
        text="""
from gpuwhy_repair import Candidate

def repair(problem):
    yield Candidate("Look closer", experiment=True, wrapper=["env", "LIMIT=3"], flags="-B")
    if problem.experiment:
        limit = problem.experiment.split("limit ")[1].split()[0]
        yield Candidate("Lower it", files={"main.py": problem.files["main.py"].replace("9", limit)})
"""
    )
    result = bench.result(files={"main.py": "import os\nprint('limit', os.getenv('LIMIT'), flush=True)\n" + PROGRAM})
    assert [run["role"] for run in result["runs"]] == ["broken", "experiment", "fixed"]
    assert ("+charge = 3" in result["patch"], result["flags"]) == (True, None)


@pytest.mark.parametrize(
    ("text", "verdict", "said"),
    [
        ("print('fine')\n", "not-reproduced", "Your program passed"),
        ("1 / 0\n", "not-reproduced", "ZeroDivisionError"),
        ("import no_such_package\n", "unavailable", "the package no_such_package"),
        ("open('points.csv')\n", "unavailable", "the file points.csv"),
        (PROGRAM + "open('points.csv')\n", "unavailable", "the file points.csv"),
    ],
)
def test_a_program_that_does_something_else(bench, text, verdict, said):
    bench.repair(("= 9", "= 4"))
    result = bench.result(files={"main.py": text})
    assert outcome(result) == (verdict, "own-source")
    assert said in result["reason"]


def test_a_guess_that_no_repair_can_test_is_not_taken_for_the_fault(bench):
    bench.rule(
        RULE, "flux capacitor overflowed", cases=[{"on": "fault", "confidence": "possible", "culprit": "it.text"}]
    )
    require("nvcc")
    result = bench.result(log="", files={"main.cu": "#error the flux capacitor overflowed\n"})
    assert outcome(result) == ("not-reproduced", "own-source")
    assert f"only a possible case of {RULE}" in result["reason"]


def test_data_folders_are_shown(bench):
    bench.repair(("= 9", "= 4"))
    bench.program("data/points.csv", "1")
    result = bench.result("--data", "data", files={"main.py": PROGRAM + "open('data/points.csv')\n"})
    assert result["verdict"] == "confirmed", result["reason"]


def test_getting_past_the_fault_and_out_of_time(bench):
    bench.repair(("= 9", "= 4"))
    result = bench.result("--timeout", "4", files={"main.py": PROGRAM + "import time\ntime.sleep(60)\n"})
    assert (result["verdict"], "+charge = 4" in result["patch"]) == ("unavailable", True)
    assert "no longer printed the error" in result["reason"]


def test_a_program_that_prints_the_error_and_checks_nothing(bench):
    bench.repair(("= 9", "= 8"), ("= 9", "= 4"))
    result = bench.result(files={"main.py": f"charge = 9\nif charge > 5:\n    print({LOG!r})\n"})
    assert (result["verdict"], result["fix"]) == ("confirmed", "Write = 4")
    assert "checks no result" in result["note"]


@pytest.mark.parametrize(("delay", "verdict"), [("0.1", "confirmed"), ("1.9", "fix-failed")])
def test_a_timing_fix_has_to_show_in_both_measurements(bench, delay, verdict):
    timed = REPLACE.format(changes=[("2.0", delay)]).replace(
        "=files", "=files, timing=['broken.time1 > 3 * fixed.time1']"
    )
    bench.repair(text=timed)
    result = bench.result(files={"main.py": f"print({LOG!r})\nprint('  2.000000 seconds (7 allocations: 1 KiB)')\n"})
    assert result["verdict"] == verdict
    assert result["timings"] == {"broken": {"time1": 2}, "fixed": {"time1": float(delay)}}


@pytest.mark.parametrize(
    ("repair", "said"),
    [
        (None, "has no repair"),
        ("def repair(problem):\n    return []\n", "no repair applies"),
        ("def repair(problem):\n    raise KeyError('oops')\n", "broke (KeyError"),
        (REPLACE.format(changes=[("9", "4")]).replace("=files", "={'../x': ''}"), "malformed"),
    ],
)
def test_without_a_repair_the_plan_runs_and_the_report_says_so(bench, repair, said):
    if repair:
        bench.repair(text=repair)
    result = bench.result()
    assert (*outcome(result), result["patch"]) == ("confirmed", "example", None)
    assert said in result["note"]


def test_a_case_that_lies_outside_the_program_runs_its_plan(bench):
    bench.repair(("= 9", "= 4"))
    bench.scripts(f"echo '{LOG.strip()}'; exit 1", "true", repair=False)
    result = bench.result()
    assert (*outcome(result), result["patch"]) == ("confirmed", "example", None)
    assert "was not run" in result["note"]


@pytest.mark.parametrize(("code", "subject"), [(PROGRAM, "own-source"), ("charge += 1\n", "example")])
def test_the_code_of_a_post(bench, code, subject):
    bench.repair(("= 9", "= 4"))
    result = bench.verify(log=f"Why?\n```python\n# import torch\n{code}```\nIt says\n```\n{LOG}```\n")
    assert outcome(result) == ("confirmed", subject)


LAMBDA = "template <class F> __global__ void call(F f) { f(); }\nint main() { call<<<1, 1>>>([] __device__() {}); }\n"
ADD_FLAG = """
from gpuwhy_repair import Candidate

def repair(problem):
    yield Candidate("Allow device lambdas", flags=problem.flags + " --extended-lambda")
"""


def test_with_no_log_the_compiler_supplies_it(bench):
    require("nvcc")
    bench.rule(OTHER, "annotation on lambda requires", outranks=["nvcc.*"])
    bench.repair(rule=OTHER, text=ADD_FLAG, file="repair_cuda.py")
    report = bench.report("--flags", "-O2", log="", files={"main.cu": LAMBDA})
    result = report["verification"]
    assert report["diagnoses"][0]["rule"] == result["rule"] == OTHER
    assert (*outcome(result), result["flags"], result["patch"]) == (
        "compiles",
        "own-source",
        "-O2 --extended-lambda",
        None,
    )


def test_a_julia_repair_runs_in_the_sandbox(bench):
    require("julia")
    text = 'repair(problem) = [candidate(problem, "Halve it", append(find(problem, "=")[1][2], " ÷ 2"))]'
    bench.repair(text=text, file="repair.jl")
    source = 'é = 9 # "\\\n@assert é < 5 "the flux capacitor overflowed"\n'
    result = bench.result(files={"main.jl": source})
    assert outcome(result) == ("confirmed", "own-source"), result
    assert bench.patched(result, "main.jl") == source.replace("9", "9 ÷ 2")


def test_run_passes_output_and_status_through():
    done = gpuwhy("run", "--", "sh", "-c", "cat; echo out; echo err >&2", stdin="in\n")
    assert (done.returncode, done.stdout, done.stderr) == (0, "in\nout\n", "err\n")
    assert gpuwhy("run", "sh", "-c", "exit 7").returncode == 7
    assert gpuwhy("run", "sh", "-c", "kill -TERM $$").returncode == 143
    assert gpuwhy("run", "--", "no-such-command").returncode == 127
    assert gpuwhy("run").returncode == 2


def test_run_explains_the_end_of_a_long_output(tmp_path):
    bench = Workbench(tmp_path)
    script = f"yes 'step done' | head -c 20000000; echo; echo '{LOG}'; exit 3"
    done = gpuwhy("run", "--rules", bench.rules, "--", "sh", "-c", script)
    assert (done.returncode, len(done.stdout)) == (3, 20000002 + len(LOG))
    assert RULE in done.stderr


def run_and_verify(bench, *command):
    options = ["--verify", "--format", "json", "--rules", bench.rules, *bench.options()]
    done = gpuwhy("run", *options, "--", *command, env=bench.env, cwd=bench.folder)
    assert done.returncode != 0
    return json.loads(done.stderr[done.stderr.index("\n{") :])["verification"]


def test_run_finds_the_script_its_imports_and_its_arguments(bench):
    bench.repair(("= 9", "= 4"))
    bench.program("src/flux.py", PROGRAM)
    bench.program("src/main.py", "import sys\nassert sys.argv[1:] == ['a b', '--n=$x']\nfrom flux import charge\n")
    result = run_and_verify(bench, "python3", "-B", "src/main.py", "a b", "--n=$x")
    assert outcome(result) == ("confirmed", "own-source"), result["reason"]
    assert "= 4" in bench.patched(result, "src/flux.py")


def test_run_finds_nvcc_flags_and_headers(bench):
    require("nvcc")
    bench.rule(OTHER, "annotation on lambda requires", outranks=["nvcc.*"])
    bench.repair(rule=OTHER, text=ADD_FLAG, file="repair_cuda.py")
    bench.program("inc/all.cuh", LAMBDA)
    bench.program("app.cu", '#include "all.cuh"\n')
    result = run_and_verify(bench, "sh", "-c", "nvcc -I inc app.cu -o app && ./app")
    assert (result["verdict"], result["flags"]) == ("compiles", "-I inc --extended-lambda"), result["reason"]


COILS = "5d0c8a5e-3f0b-4c53-8a0e-0b6f1f5c7a11"
LOWER = """
repair(problem) = [candidate(problem, "Lower it", gather(n -> text(n) == "9" ? rewrite(n, "4") : [], find(problem, "Integer")))]
"""


@pytest.mark.parametrize("place", ["app/dev/Coils", "elsewhere/Coils", "app"])
def test_a_package_under_development_is_found_and_its_patched_copy_runs(bench, place):
    require("julia")
    bench.repair(text=LOWER, file="repair.jl")
    source = 'charge() = 9 < 5 || error("the flux capacitor overflowed")\n'
    bench.program("app/Project.toml", f'[deps]\nCoils = "{COILS}"\n')
    if place != "app":
        bench.program("app/Manifest.toml", f'[[Coils]]\npath = "../{place}"\nuuid = "{COILS}"\n')
    bench.program(f"{place}/Project.toml", f'name = "Coils"\nuuid = "{COILS}"\n')
    bench.program(f"{place}/src/Coils.jl", 'module Coils\ninclude("parts/charge.jl")\nend\n')
    bench.program(f"{place}/src/parts/charge.jl", source)
    bench.program("app/main.jl", "using Coils\n@assert Coils.charge()\n")
    options = ["--verify", "--rules", bench.rules, *bench.options(), "--source", "main.jl"]
    app, charge = bench.folder / "app", bench.folder / place / "src/parts/charge.jl"
    result = explain(LOG, *options, env=bench.env | {"JULIA_PROJECT": "."}, cwd=app, timeout=300)["verification"]
    assert outcome(result) == ("confirmed", "own-source"), result["reason"]
    assert charge.read_text() == source
    folder = charge.parent if place.startswith("elsewhere") else app
    assert result["note"] == (None if folder == app else f"Apply the patch in {folder}.")
    subprocess.run(["patch", "-p1"], input=result["patch"].encode(), cwd=folder, check=True)
    assert charge.read_text() == source.replace("9", "4")


def test_every_cause_has_its_fixes_tried_before_any_experiment(bench):
    unsure = [{"on": "fault", "confidence": "possible", "culprit": "it.text"}]
    for rule in (RULE, OTHER):
        bench.rule(rule, "flux capacitor overflowed", cases=unsure)
    bench.repair(text=REPLACE.format(changes=[("9", "8")]).replace("=files", "=files, experiment=True"))
    bench.repair(("= 9", "= 7"), ("= 9", "= 4"), rule=OTHER)
    assert [run["role"] for run in bench.result()["runs"]] == ["broken", "fixed", "fixed"]


def test_what_a_fix_shows_can_name_a_deeper_cause(bench):
    bench.rule(OTHER, "warp coil melted", outranks=[RULE])
    bench.repair(text=REPLACE.format(changes=[("9", "4")]).replace("=files", "=files, finding='The warp coil melted.'"))
    report = bench.report()
    assert report["diagnoses"][0]["rule"] == report["verification"]["rule"] == OTHER


def test_a_cuda_program_that_fails_in_silence_is_run_under_the_sanitizer(bench):
    require("nvcc")
    bench.repair(text=ADD_FLAG, file="repair_cuda.py")
    result = bench.result(files={"main.cu": "int main() { return 1; }\n"})
    assert outcome(result) == ("not-reproduced", "own-source")
    assert [(run["role"], "compute-sanitizer" in run["command"]) for run in result["runs"]] == [
        ("broken", False),
        ("experiment", True),
    ]
