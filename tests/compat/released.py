"""The C program of release 0.2, with the upgrade step that CHANGELOG.md gives."""

import shutil
from pathlib import Path

RELEASE = Path(__file__).parent / "v0.2"


def upgraded_program(folder: Path) -> Path:
    """Copies the program and its own header into a folder, and gives the copy."""
    shutil.copy(RELEASE / "navwise.h", folder)
    text = (RELEASE / "program.c").read_text()
    program = folder / "released.c"
    program.write_text(text.replace("navwise_path_find(", "navwise_path_find_segments("))
    return program
