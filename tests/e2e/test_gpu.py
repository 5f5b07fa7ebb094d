"""What only a real GPU can show. Without one, these are skipped."""

import json
import os
import subprocess

import pytest
from conftest import ROOT, explain
from serving import Daemon, until
from workbench import FAIL, LOG, RULE, Workbench, require, require_gpu, this_host

DRIVER = "import ctypes, sys\ncuda = ctypes.CDLL('libcuda.so.1')\nassert cuda.cuInit(0) == 0\n"
CONTEXT = DRIVER + "assert cuda.cuDevicePrimaryCtxRetain(ctypes.byref(ctypes.c_void_p()), 0) == 0\n"


@pytest.fixture(scope="module")
def host():
    require_gpu()
    return this_host()


@pytest.fixture
def bench(host, tmp_path):
    bench = Workbench(tmp_path)
    bench.settings = {}
    return bench


def plan(bench, language, suffix, broken, *fixes):
    files = {f"broken.{suffix}": broken} | {f"fix{i}.{suffix}": fix for i, fix in enumerate(fixes)}
    variants = [{"summary": f"Fix {i}", "program": f"fix{i}.{suffix}"} for i in range(len(fixes))]
    bench.plans({"language": language, "broken": {"program": f"broken.{suffix}"}, "fixes": variants}, files=files)


def done(verification):
    return verification["state"] == "done" and verification


def test_a_fix_must_hold_a_context(bench, host):
    plan(bench, "python", "py", f"exit({LOG!r})", "print('done on the GPU')", DRIVER, CONTEXT)
    result = bench.verify()
    assert (result["verdict"], result["fix"]) == ("confirmed", "Fix 2")
    assert [run["gpu_used"] for run in result["runs"]] == [False, False, False, True]
    assert result["machine"]["gpu"] == host["gpus"][0]["name"]


def test_a_fix_on_the_cpu_fails(bench):
    plan(bench, "shell", "sh", FAIL, "true")
    result = bench.verify()
    assert result["verdict"] == "fix-failed"
    assert "without using the GPU" in result["reason"]


def test_a_job_sees_its_own_gpu_or_none(bench, host):
    bench.scripts("ls -d /dev/nvidia* /dev/dxg 2>/dev/null", "true", gpu=True)
    assert set(bench.verify()["runs"][0]["output"].split()) == set(host["gpus"][0]["devices"])
    bench.scripts("ls -d /dev/nvidia* /dev/dxg 2>/dev/null", "true")
    assert bench.verify()["runs"][0]["output"] == ""


def test_a_warm_worker_runs_one_program_which_must_use_the_gpu(bench, host):
    if not any(ability["works"] and "Julia" in ability["name"] for ability in host["abilities"]):
        pytest.skip("no Julia with CUDA.jl")
    fixed = "using CUDA\n@assert !isdefined(Main, :left_over)\n@assert Array(CUDA.ones(2)) == [1, 1]"
    plan(bench, "julia", "jl", f"left_over = 1\nerror({json.dumps(LOG)})", "using CUDA", fixed)
    daemon = Daemon(bench.folder, verify={"discover": True, "warm_workers": 3}).start(env=os.environ)
    try:
        report = daemon.submit({"log": LOG, "verify": True})
        result = until(lambda: done(daemon.get(f"/v1/reports/{report['id']}").json["verification"]), seconds=600)
    finally:
        daemon.stop()
    assert (result["verdict"], result["rule"], result["fix"]) == ("confirmed", RULE, "Fix 1")
    assert [run["warm"] for run in result["runs"]] == [True, False, True]


SPARE_THREADS = """\
__global__ void number(int *data, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    data[i] = i;
}
int main() {
    int n = 100, *data, got = 0;
    cudaMalloc(&data, n * sizeof(int));
    number<<<1, 128>>>(data, n);
    cudaMemcpy(&got, data + n - 1, sizeof got, cudaMemcpyDeviceToHost);
    return got != n - 1;
}
"""


def test_a_fault_that_only_the_sanitizer_shows_is_repaired_under_it(host, tmp_path):
    require("nvcc", "compute-sanitizer")
    (tmp_path / "main.cu").write_text(SPARE_THREADS)
    command = "nvcc -arch=native -lineinfo -o main main.cu && compute-sanitizer ./main"
    log = subprocess.run(command, shell=True, cwd=tmp_path, stdout=subprocess.PIPE, text=True, check=False).stdout
    options = ["--source", "main.cu", "--flags=-arch=native", "--verify", "--no-cache"]
    result = explain(log, *options, cwd=tmp_path, timeout=300)["verification"]
    assert (result["verdict"], result["subject"]) == ("confirmed", "own-source"), result["reason"]
    assert "if (i >= n) return;" in result["patch"] and "compute-sanitizer" in result["runs"][-1]["command"]


UNCHECKED = SPARE_THREADS.replace("data[i] = i;", "if (i < n) data[i] = twice(i) / 2;").replace(
    "<<<1, 128>>>", "<<<1, 2048>>>"
)


@pytest.mark.parametrize(
    ("space", "first"), [("__device__ ", "cuda.launch.invalid-configuration"), ("", "nvcc.space.host-call-from-device")]
)
def test_an_error_that_the_program_never_checks_is_found_by_the_sanitizer(host, tmp_path, space, first):
    require("nvcc", "compute-sanitizer")
    (tmp_path / "main.cu").write_text(f"{space}int twice(int i) {{ return 2 * i; }}\n{UNCHECKED}")
    options = ["--source", "main.cu", "--flags=-arch=native", "--verify", "--no-cache"]
    report = explain("", *options, cwd=tmp_path, timeout=300)
    result = report["verification"]
    assert (result["verdict"], result["subject"], result["rule"]) == ("confirmed", "own-source", first), result[
        "reason"
    ]
    assert report["diagnoses"][-1]["rule"] == "cuda.launch.invalid-configuration"
    assert "under compute-sanitizer" in result["note"]


def test_faults_that_the_sanitizer_has_no_time_to_count_are_repaired(host):
    require("nvcc", "compute-sanitizer")
    options = ["--source", "main.cu", "--flags=-arch=native", "--verify", "--no-cache", "--timeout", "15"]
    result = explain("", *options, cwd=ROOT / "tests/programs/repairs/elements-for-bytes")["verification"]
    assert (result["verdict"], result["subject"]) == ("confirmed", "own-source"), result["reason"]


def test_a_gpu_that_fails_its_check_leaves_the_pool_and_returns(bench, host):
    """The check fails while the driver's library is hidden from jobs."""
    plan(bench, "python", "py", DRIVER + f"exit({LOG!r})", CONTEXT)
    hidden = bench.folder / "hidden"
    hidden.symlink_to(host["driver"]["library"])
    settings = {"discover": True, "warm_workers": 0, "gpus": [0], "hide": [str(hidden)], "recheck_seconds": 0.5}
    daemon = Daemon(bench.folder, verify=settings)
    daemon.env = os.environ

    def verify():
        result = daemon.verification(daemon.submit({"log": LOG, "verify": True}))
        return result["verdict"], "gpuwhy_gpus_in_pool 1\n" in daemon.get("/metrics").text

    with daemon:
        assert verify() == ("error", False)
        assert verify() == ("unavailable", False)
        hidden.unlink()
        until(lambda: "back in the pool" in daemon.log)
        assert verify() == ("confirmed", True)


def test_the_gpu_works_after_a_job_is_killed_while_it_holds_a_context(bench):
    bench.settings = {"limits": {"seconds": 5}}
    plan(bench, "python", "py", CONTEXT + "import time\ntime.sleep(20)", CONTEXT)
    killed = bench.verify()["runs"][0]
    assert (killed["stopped"], killed["gpu_used"]) == ("time", True)
    plan(bench, "python", "py", f"exit({LOG!r})", CONTEXT)
    assert bench.verify()["verdict"] == "confirmed"
