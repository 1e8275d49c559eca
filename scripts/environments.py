"""Virtual environments for the scripts in this folder. It needs the standard library alone."""

from __future__ import annotations  # so that an older Python gets as far as our message

import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
# The release that CI tests. Where it has no wheel, any that pyproject.toml allows will do.
TESTED_TORCH = "torch==2.13.0"


class Environment:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.python = self.program("python")

    def program(self, name: str) -> Path:
        return self.folder / (f"Scripts/{name}.exe" if os.name == "nt" else f"bin/{name}")

    def create(self) -> None:
        if sys.version_info < (3, 11) and "PYTHON" not in os.environ:
            sys.exit(f"closeread needs Python 3.11 or later, and this is {sys.version.split()[0]}")
        run(os.environ.get("PYTHON", sys.executable), "-m", "venv", self.folder)

    def pip(self, *arguments: object) -> list[str]:
        return [str(part) for part in (self.python, "-m", "pip", "--quiet", *arguments)]

    def install(self, *arguments: object) -> None:
        # A newer release without a wheel for this platform would need a compiler.
        run(*self.pip("install", "--prefer-binary", *arguments), stdout=sys.stderr)

    def hand_over(self, name: str, *arguments: str) -> None:
        """End this script by running one of the environment's programs."""
        command = [str(self.program(name)), *arguments]
        if os.name != "nt":
            os.execv(command[0], command)
        signal.signal(signal.SIGINT, lambda *_: None)  # The program gets Ctrl-C too.
        sys.exit(subprocess.call(command))


def run(*command: object, **options: Any) -> None:
    """A command that fails ends the script with its status."""
    if status := subprocess.call([str(part) for part in command], **options):
        sys.exit(status)


def check_demo(venv: Environment, scratch: Path) -> None:
    """Run the demo in `scratch`, with a cache of its own, and fail unless it answers."""
    variables = {**os.environ, "CLOSEREAD_CACHE": str(scratch / "cache")}
    variables.pop("PYTHONPATH", None)
    with (scratch / "demo.txt").open("wb") as shown:
        run(venv.program("closeread"), "demo", cwd=scratch, env=variables, stdout=shown)
    if b"08:45: The platform team deployed" not in (scratch / "demo.txt").read_bytes():
        sys.exit("The demo did not find the deployment that came before the outage.")


def for_reading() -> Environment:
    """The checkout's .venv, able to read every file format and to serve the page."""
    venv = Environment(ROOT / ".venv")
    if not _is_current(venv.folder / "installed"):
        print(f"Installing closeread into {venv.folder}", file=sys.stderr)
        venv.create()
        venv.install("--editable", f"{ROOT}[files,serve]")
        (venv.folder / "installed").touch()
    return venv


def for_development() -> Environment:
    """The checkout's .venv, with every extra and the development tools."""
    venv = Environment(ROOT / ".venv")
    if not _is_current(venv.folder / "installed-dev"):
        print(f"Installing closeread and its tools into {venv.folder}", file=sys.stderr)
        venv.create()
        if subprocess.call(
            venv.pip("install", "--no-compile", "--only-binary=torch", TESTED_TORCH)
        ):
            print(f"Could not install {TESTED_TORCH}; taking another release.", file=sys.stderr)
        venv.install("--no-compile", "--editable", f"{ROOT}[dev]")
        for stamp in ("installed", "installed-dev"):
            (venv.folder / stamp).touch()
    return venv


def _is_current(stamp: Path) -> bool:
    return stamp.exists() and stamp.stat().st_mtime > (ROOT / "pyproject.toml").stat().st_mtime
