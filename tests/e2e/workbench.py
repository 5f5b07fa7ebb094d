"""A rule whose plans a test writes, on a host of the test's own: no stored environment, cache or GPU."""

import functools
import json
import os
import shutil

import pytest
from conftest import explain, gpuwhy

RULE = "test.workbench.fault"
LOG = "error: the flux capacitor overflowed\n"
FAIL = f"echo '{LOG.strip()}'; exit 1"


@functools.cache
def this_host():
    return json.loads(gpuwhy("doctor", "--quick", "--format", "json").stdout)


def sandbox_problem():
    return this_host()["sandbox"]["problem"]


def require(*programs):
    """Skip the test unless the sandbox works and the programs are there."""
    if sandbox_problem():
        pytest.skip(sandbox_problem())
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")


def require_gpu(*programs):
    require(*programs)
    if not this_host()["gpus"]:
        pytest.skip(f"no GPU: {this_host()['driver']['problem']}")


class Workbench:
    def __init__(self, folder):
        self.folder = folder
        self.rules = folder / "rules"
        self.settings = {"gpus": []}
        self.env = os.environ | {"XDG_CACHE_HOME": str(folder / "cache"), "XDG_DATA_HOME": str(folder / "data")}
        self.rule(RULE, "flux capacitor overflowed")

    def rule(self, rule_id, pattern, **more):
        folder = self.rules.joinpath(*rule_id.split("."))
        (folder / "match").mkdir(parents=True, exist_ok=True)
        (folder / "no-match").mkdir(exist_ok=True)
        cases = [{"on": "fault", "confidence": "certain", "culprit": "it.text"}]
        rule = {"title": "A fault", "summary": "A fault.", "sources": ["a test"], "patterns": {"fault": pattern}}
        (folder / "rule.yaml").write_text(json.dumps(rule | {"cases": cases} | more))
        (folder / "advice.md").write_text("It broke.\n\n## Fix: Mend it\n")
        (folder / "match" / "one.log").write_text(f"error: the {pattern}\n")
        (folder / "no-match" / "one.log").write_text("all is well\n")
        return folder

    def plans(self, *plans, files, rule_id=RULE):
        folder = self.rules.joinpath(*rule_id.split("."))
        for name, text in files.items():
            (folder / name).write_text(text)
        (folder / "verify.yaml").write_text(json.dumps([{"subject": "example"} | plan for plan in plans]))

    def scripts(self, broken, *fixes, files=None, rule_id=RULE, **more):
        """One plan of shell scripts that need no GPU."""
        texts = {"broken.sh": broken} | {f"fix{i}.sh": fix for i, fix in enumerate(fixes)}
        plan = {
            "language": "shell",
            "gpu": False,
            "broken": {"program": "broken.sh", "files": [{"program": name} for name in files or {}]},
            "fixes": [{"summary": f"Fix {i}", "program": f"fix{i}.sh"} for i in range(len(fixes))],
        }
        self.plans(plan | more, files=texts | (files or {}), rule_id=rule_id)

    def options(self):
        config = self.folder / "config.json"
        config.write_text(json.dumps({"verify": self.settings}))
        return ["--config", config]

    def verify(self, *args, log=LOG):
        report = explain(log, "--verify", "--rules", self.rules, *self.options(), *args, env=self.env)
        return report["verification"]

    def gpuwhy(self, *args):
        return gpuwhy(*args, *self.options(), env=self.env)

    def program(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o755)
        return str(path)
