"""Koloda runs when installed outside the checkout, from a wheel and from a git URL."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "src" / "koloda"


def pip(*arguments):
    command = [sys.executable, "-m", "pip", *map(str, arguments), "-q", "--no-deps"]
    subprocess.run([*command, "--no-build-isolation", "--disable-pip-version-check"], check=True)


def files(package):
    found = (path for path in package.rglob("*") if path.is_file())
    return {path.relative_to(package) for path in found if "__pycache__" not in path.parts}


def a_wheel(folder):
    pip("wheel", ROOT, "--wheel-dir", folder)
    return next(folder.glob("*.whl"))


def a_git_url(folder):
    """Of the working tree as it is now, committed or not."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    shutil.copytree(ROOT / "src", folder / "src")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Koloda"]):
        subprocess.run([*git, *step], check=True, capture_output=True)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [a_wheel, a_git_url])
def test_an_installed_koloda_has_every_file_and_plays(source, tmp_path):
    site = tmp_path / "site"
    pip("install", source(tmp_path / "source"), "--target", site)
    assert files(site / "koloda") == files(PACKAGE)

    def run(*command):
        env = os.environ | {"PYTHONPATH": str(site)}
        return subprocess.check_output(command, cwd=tmp_path, env=env, text=True)

    assert run(sys.executable, "-c", "import koloda; print(koloda.__file__)").startswith(str(site))
    script = next((site / "bin").glob("koloda*"))
    assert '"games": 100' in run(script, "simulate", "nine", "--games", "100", "--json")
