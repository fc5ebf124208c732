"""The code and commands of docs/extending.md, run outside the package."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from tiny_models import save_tiny_bert

ROOT = Path(__file__).parent.parent


def test_the_page_runs_as_written(tmp_path):
    page = (ROOT / "docs/extending.md").read_text("utf-8")
    scripts = dict(re.findall(r"```python\n# (\w+\.py)\n(.*?)```", page, re.DOTALL))
    for name, code in scripts.items():
        (tmp_path / name).write_text(code, "utf-8")
    assert len(scripts["arc_standard.py"].splitlines()) < 100
    sample = shutil.copytree(ROOT / "experiments/sample", tmp_path / "experiments/sample")
    with (sample / "tiny.yaml").open("a") as experiment:  # To need no download.
        experiment.write(f"encoder: {save_tiny_bert(tmp_path / 'bert', positions=64)}\n")

    def run(*arguments):
        command = [sys.executable, *arguments]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert result.returncode == 0, result.stderr
        return result.stdout

    printed = run("try_it.py").splitlines()
    assert printed[2] == "['ROOT', 'The', 'cat'] ['sleeps', 'on', 'the', 'sofa', '.'] LEFT-ARC det"
    assert printed[-1] == "[2, 3, 0, 6, 6, 3, 3]"
    commands = re.findall(r"^graphparse .*", page, re.MULTILINE)
    shown, parsed, _, parsed_again = (run("-m", *shlex.split(line)) for line in commands)
    assert "RIGHT-ARC root" in shown
    assert parsed.count("\t0\t") == parsed_again.count("\t0\t") == 1
