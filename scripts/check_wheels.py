"""Checks that installing needs no compiler on macOS or Windows: every locked dependency must have a wheel.

`make wheels` runs it. Give it the path of uv.
"""

import subprocess
import sys

OLDEST, NEWEST = "3.11", "3.14"
PYTHONS = {
    "aarch64-apple-darwin": (OLDEST, NEWEST),
    "x86_64-apple-darwin": (OLDEST, "3.13"),  # numba's last release for Intel Macs goes no further
    "x86_64-pc-windows-msvc": (OLDEST, NEWEST),
}


def missing_wheels(uv: str, requirements: str, platform: str, python: str) -> str:
    """uv's complaint, if it has one."""
    command = [uv, "pip", "compile", "-", "--quiet", "--only-binary", ":all:", "--no-deps", "--python", sys.executable]
    target = ["--python-platform", platform, "--python-version", python]
    done = subprocess.run([*command, *target], input=requirements, capture_output=True, text=True)
    return done.stderr if done.returncode else ""


def main(uv: str) -> int:
    export = [uv, "export", "--locked", "--all-extras", "--no-default-groups", "--no-emit-project", "--no-hashes"]
    requirements = subprocess.run(export, stdout=subprocess.PIPE, text=True, check=True).stdout
    failed = False
    for platform, pythons in PYTHONS.items():
        for python in pythons:
            complaint = missing_wheels(uv, requirements, platform, python)
            print(f"{platform}, Python {python}: {complaint or 'every wheel is there'}")
            failed |= bool(complaint)
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
