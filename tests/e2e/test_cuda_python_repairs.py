"""The repairs of CUDA C++ and Python programs, from source to source."""

import ast
import json
import shutil
import subprocess
import sys

import pytest
from conftest import explain
from repairing import FLAGS, PROGRAMS, build, described, fixes, repaired, sources
from workbench import require_gpu

# isort: split
from gpuwhy_repair.checks import checks_result

FOLDERS = sorted(PROGRAMS.iterdir())


def load(folder):
    return sources(folder), json.loads((folder / "steps.json").read_text(encoding="utf-8"))


def each(pattern):
    folders = [f for f in FOLDERS if f.match(pattern) or (f / pattern).exists()]
    return pytest.mark.parametrize("folder", folders, ids=lambda folder: folder.name)


@each("*")
def test_the_repair_is_the_reviewed_one(folder):
    files, steps = load(folder)
    after, flags, summaries = repaired(files, steps)
    assert described(files, after, flags, summaries) == (folder / "repaired.diff").read_text(encoding="utf-8")
    for name in after:
        if name.endswith(".py"):
            ast.parse(after[name])


@each("*")
def test_windows_line_ends_are_kept(folder):
    files, steps = load(folder)
    windows = repaired({name: text.replace("\n", "\r\n") for name, text in files.items()}, steps)[0]
    assert windows == {name: text.replace("\n", "\r\n") for name, text in repaired(files, steps)[0].items()}


@each("*")
def test_a_program_that_is_cut_short_raises_nothing(folder):
    files, steps = load(folder)
    for length in range(0, max(map(len, files.values())), 23):
        cut = {name: text[:length] for name, text in files.items()}
        assert repaired(cut, steps)[0].keys() == files.keys()


@pytest.mark.skipif(not shutil.which("nvcc"), reason="nvcc is not installed")
@each("main.cu")
def test_nvcc_builds_the_repaired_program(folder, tmp_path):
    files, flags, summaries = repaired(*load(folder))
    if not summaries:
        assert files == sources(folder) and flags == FLAGS
        return
    done = build(tmp_path, files, flags)
    assert done.returncode == 0 and "warning" not in done.stdout.lower(), done.stdout


@each("*")
def test_the_verdict_on_the_gpu(folder):
    """With no log, so that the program's own run has to show each fault."""
    require_gpu()
    files, steps = load(folder)
    options = [word for name in files for word in ("--source", name)]
    options += ["--flags", FLAGS] * ("main.cu" in files) + ["--data", "data"] * (folder / "data").is_dir()
    result = explain("", *options, "--verify", "--no-cache", cwd=folder)["verification"]
    if result["verdict"] == "unavailable":
        pytest.skip(result["reason"])
    mended = (result["verdict"], result["subject"]) == ("confirmed", "own-source")
    assert mended == bool(repaired(files, steps)[2]), result["reason"]


@each("jax-*")
def test_jax_runs_the_repaired_program(folder):
    pytest.importorskip("jax", reason="JAX is not installed")
    program = repaired(*load(folder))[0]["main.py"]
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("rule", "given", "output", "wanted"),
    [
        ("cuda.arch.unsupported-by-toolkit", "-O2 -arch sm_35 -DN='a b'", "", ["-O2 '-DN=a b' -arch=sm_90"]),
        ("cuda.arch.unsupported-by-toolkit", "--generate-code=arch=compute_52,code=sm_52", "", ["-arch=sm_90"]),
        (
            "cuda.arch.unsupported-by-toolkit",
            " ".join(f"-gencode arch=compute_{sm},code=sm_{sm}" for sm in (52, 70, 80)),
            "nvcc fatal   : Unsupported gpu architecture 'compute_52'",
            ["-gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90", "-arch=sm_90"],
        ),
        (
            "cuda.library.not-found",
            "-lcufft",
            "\n".join(f"undefined reference to `{name}'" for name in ("cublasCreate_v2", "cuInit", "cufftPlan1d")),
            ["-lcufft -lcublas -lcuda"],
        ),
        ("cuda.library.not-found", "", "undefined reference to `cudaMalloc'", []),
        ("cuda.arch.feature-needs-newer", "", "requires .target sm_80 or higher", ["-arch=sm_90"]),
        ("cuda.arch.feature-needs-newer", "-arch=sm_75", "requires .target sm_100 or higher", []),
        ("cuda.arch.no-kernel-image", "-arch=sm_90", "", []),
        ("cuda.arch.needs-arch-specific-target", "-arch=sm_90", "", ["-gencode arch=compute_90a,code=sm_90a"]),
        ("nvcc.language-standard", "-std=c++14 -g", "", ["-g -std=c++17", "-g -std=c++20"]),
        ("nvcc.language-standard", "", "requires C++20", ["-std=c++20"]),
        ("nvcc.link.needs-rdc", "-rdc=false", "", ["-rdc=true"]),
        (
            "nvcc.flag.unknown-option",
            "-fPIC -ftz=true -Xcompiler -Wall",
            "",
            ["-Xcompiler=-fPIC -ftz=true -Xcompiler -Wall"],
        ),
        ("nvcc.constexpr.relaxed-flag", "--expt-relaxed-constexpr", "", []),
    ],
)
def test_flags(rule, given, output, wanted):
    assert [candidate.flags for candidate in fixes(rule, {"main.cu": ""}, output, given)] == wanted


def test_no_architecture_is_guessed_without_a_gpu():
    assert fixes("cuda.arch.unsupported-by-toolkit", {"main.cu": ""}, flags="-arch=sm_35", sm="") == []


def test_a_plain_lambda_is_marked_for_the_device():
    program = "int main() { auto f = [=](int i) { return i; }; each<<<1, 1>>>(f); }"
    best = fixes("nvcc.lambda.extended-flag", {"main.cu": program})[0]
    assert "[=] __device__ (int i)" in best.files["main.cu"] and best.flags.endswith("--extended-lambda")


def test_a_kernel_gets_the_device_copy_of_a_host_buffer():
    program = "int main() { cudaMemcpy(there, here, 4, cudaMemcpyHostToDevice); go<<<1, 1>>>(here); }"
    (only,) = fixes("cuda.memory.illegal-address", {"main.cu": program})
    assert only.files["main.cu"] == program.replace(">>>(here)", ">>>(there)")


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        ("Row r{.n = 4, .cells = v.data()}; go<<<1, 1>>>(r);", "v.size() * sizeof(float)"),
        ("Row a{4, v.data()}, r; r = a; go<<<1, 1>>>(r);", "v.size() * sizeof(float)"),
        ("Row r; fill(r, 9); go<<<1, 1>>>(r);", "r.n * sizeof(float)"),
        ("std::vector<char> raw(16); Row r{4, (float *)raw.data()}; go<<<1, 1>>>(r);", "raw.size() * sizeof(char)"),
        ("Row r{4, v.data()}; cudaMalloc((void **)&r.cells, 16); go<<<1, 1>>>(r);", None),
        ("float *p = v.data(); cudaMalloc(&p, 16); Row r{4, p}; go<<<1, 1>>>(r);", None),
        ("thrust::device_vector<float> d(4); Row r{4, d.data()}; go<<<1, 1>>>(r);", None),
        ("Row r{4, elsewhere()}; go<<<1, 1>>>(r);", None),
    ],
)
def test_only_a_field_in_host_memory_is_copied(body, wanted):
    program = (
        "struct Row { int n; float *cells; };\n__global__ void go(Row r) { r.cells[0] = 1; }\n"
        "void fill(Row &row, int count) { row.n = count; row.cells = new float[count]; }\n"
        f"int main() {{ std::vector<float> v(4); {body} }}"
    )
    found = [c.files["main.cu"] for c in fixes("cuda.memory.illegal-address", {"main.cu": program})]
    assert [f"cudaMalloc(&r_cells_device, {wanted})" in text for text in found] == [True] * bool(wanted)


@pytest.mark.parametrize(
    ("head", "device"),
    [
        ("def run(device):", "device"),
        ("def run(name):\n    where = torch.device(name)", "where"),
        ("def run(args):\n    torch.ones(1).to(args.device)", "args.device"),
        ("def run():\n    cpu_device = torch.device('cpu')", '"cuda"'),
        ("from settings import DEVICE\ndef run():\n    y = torch.ones(1, device=DEVICE)", "DEVICE"),
        ("class Job:\n  def __init__(self, device):\n    self.device = device\n  def run(self):", "self.device"),
    ],
)
def test_a_function_keeps_its_own_device(head, device):
    program = f"import torch\n{head}\n    x = torch.zeros(2)\n    return torch.nn.MSELoss()(x, torch.ones(2).cuda())\n"
    output = f'File "main.py", line {len(program.splitlines())}'
    assert [c.files["main.py"] for c in fixes("torch.tensor.device-mismatch", {"main.py": program}, output)] == [
        program.replace("zeros(2)", f"zeros(2, device={device})"),
        program.replace("(x, ", f"(x.to({device}), "),
    ]


@pytest.mark.parametrize(
    ("held", "use"),
    [
        ('{"type": nn.Linear(2, 2)}', 'self.parts["type"](x)'),
        ("{k: nn.Linear(2, 2) for k in range(2)}", "sum(k * part(x) for k, part in self.parts.items())"),
        ("[nn.Linear(2, 2), torch.relu]", "self.parts[1](self.parts[0](x))"),
    ],
)
def test_layers_that_no_module_container_takes_are_moved(held, use):
    program = (
        "import torch\nfrom torch import nn\nclass Net(nn.Module):\n"
        f"    def __init__(self):\n        self.parts = {held}\n    def forward(self, x):\n        return {use}\n"
    )
    best = fixes("torch.tensor.device-mismatch", {"main.py": program}, 'File "main.py", line 7')[0]
    assert best.files["main.py"] == program.replace("(2, 2)", '(2, 2).to("cuda")')


def test_launch_bounds_follow_the_block():
    program = "__global__ void go() {}\nint main() { dim3 block(32, 24); go<<<1, block>>>(); }"
    (only,) = fixes("cuda.launch.out-of-resources", {"main.cu": program})
    assert only.files["main.cu"] == program.replace("void go", "void __launch_bounds__(768) go")


def test_a_grid_is_not_rounded_up_where_that_would_leave_elements_out():
    kernel = "__global__ void go(int n) { if (blockIdx.x * blockDim.x + threadIdx.x < n) work(); }\n"
    program = kernel + "int main() { go<<<3000 / 4096, 256>>>(3000); }"
    assert fixes("cuda.launch.invalid-configuration", {"main.cu": program}) == []


@pytest.mark.parametrize(
    ("body", "launch", "wanted"),
    [
        ("size_t i = static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;", "2, 4096", "8, 1024"),
        ("int i = threadIdx.x; if (i < n) a[i] = 1;", "1, v.size()", "((v.size()) + 255) / 256, 256"),
        ("int i = threadIdx.x; if (i < n) a[i] = 1;", "1, 5003", "(5003 + 255) / 256, 256"),
        ("int i = threadIdx.x; if (a[i] < 0) a[i] = 1;", "1, v.size()", None),
        ("a[threadIdx.y * n + threadIdx.x] = 1;", "1, dim3(64, 64)", "dim3(2, 2), dim3(32, 32)"),
        ("a[blockIdx.x] += threadIdx.x;", "4, 2048", None),
    ],
)
def test_launches_keep_their_threads(body, launch, wanted):
    program = f"__global__ void go(int *a, int n) {{ {body} }}\nint main() {{ go<<<{launch}>>>(a, n); }}"
    found = [c.files["main.cu"] for c in fixes("cuda.launch.invalid-configuration", {"main.cu": program})]
    assert [text.split("<<<")[1].split(">>>")[0] for text in found] == [wanted] * bool(wanted)


@pytest.mark.parametrize(
    ("rule", "program", "old", "new"),
    [
        (
            "torch.tensor.device-mismatch",
            "x = torch.from_numpy(a).float()\nw = x.cuda()\nw += x",
            "(a)",
            '(a).to("cuda")',
        ),
        ("torch.tensor.device-mismatch", "x = torch.ones(2).cuda()\ntorch.equal(x.cpu(), x)", ", x)", ", x.cpu())"),
        ("cupy.argument.host-array", "out = np.empty(4)\nkernel(out)", "np.empty(4)", "cp.asarray(np.empty(4))"),
    ],
)
def test_the_last_line_is_mended(rule, program, old, new):
    program = f"import torch, cupy as cp, numpy as np\n{program}\n"
    best = fixes(rule, {"main.py": program}, f'File "main.py", line {len(program.splitlines())}')[0]
    assert best.files["main.py"] == program.replace(old, new)


@pytest.mark.parametrize(
    ("ending", "checks"),
    [
        ('if (bad) return puts("wrong"), 1;', True),
        ("return good ? 0 : 2;", True),
        ("return wrong > 0;", True),
        ("return !good;", True),
        ("return mismatches;", True),
        ("if (bad) return -1;", True),
        ('if (error > 1e-3) { puts("wrong"); exit(1); }', True),
        ('if (bad) throw std::runtime_error("wrong");', True),
        ("if (status != cudaSuccess || got != 7) return 1;", True),
        ("return 0;", False),
        ("return EXIT_SUCCESS;", False),
        ("// return wrong;\n", False),
        ('if (status != cudaSuccess) { puts("failed"); exit(1); }', False),
        ("return cudaDeviceSynchronize() != cudaSuccess;", False),
    ],
)
def test_a_failing_status_counts_as_a_check(ending, checks):
    assert checks_result("cuda", {"main.cu": f"int main() {{ {ending} }}"}) == checks
