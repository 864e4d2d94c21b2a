"""Prints the licences of the crates that are linked into one package: notices.py PACKAGE."""

import json
import subprocess
import sys
from pathlib import Path

RELEASED_TARGETS = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-gnu"]
PREAMBLE = """\
These binaries contain the Rust standard library (MIT OR Apache-2.0), on Linux LLVM's libunwind
(Apache-2.0 WITH LLVM-exception), on Windows the mingw-w64 runtime (public domain and ZPL-2.1) and
libgcc (GPL-3.0 WITH GCC-exception-3.1), and the crates below.
"""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked", "--all-features"], text=True)


def linked_crates(package: str) -> set[tuple[str, str]]:
    targets = [f"--target={target}" for target in RELEASED_TARGETS]
    tree = cargo("tree", "-p", package, "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    rows = (line.split() for line in tree.splitlines() if line)
    return {(name, version.removeprefix("v")) for name, version, *_ in rows}


def main() -> None:
    linked = linked_crates(sys.argv[1])
    targets = [f"--filter-platform={target}" for target in RELEASED_TARGETS]
    users_of_text: dict[str, list[str]] = {}
    print(PREAMBLE)
    for crate in json.loads(cargo("metadata", "--format-version=1", *targets))["packages"]:
        if crate["source"] is None or (crate["name"], crate["version"]) not in linked:
            continue
        print(f"{crate['name']} {crate['version']}: {crate['license']}")
        for file in sorted(Path(crate["manifest_path"]).parent.iterdir()):
            if file.is_file() and file.name.upper().startswith(("LICEN", "COPY", "NOTICE")):
                text = file.read_text(encoding="utf-8", errors="replace").strip()
                users_of_text.setdefault(text, []).append(crate["name"])
    for text, users in users_of_text.items():
        print(f"\n{'=' * 79}\n{', '.join(users)}\n\n{text}")


if __name__ == "__main__":
    main()
