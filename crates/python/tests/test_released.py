"""A program written against an earlier release of the package runs unchanged."""

import runpy
from pathlib import Path

import pytest

PROGRAMS = sorted(Path(__file__).resolve().parents[3].glob("tests/compat/*/program.py"))


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.parent.name)
def test_a_released_program_passes_its_own_checks(program):
    runpy.run_path(str(program))
