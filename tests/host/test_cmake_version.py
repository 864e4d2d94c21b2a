"""Which requests of find_package a release serves."""

import shutil
import subprocess

import pytest
from platforms import ROOT


@pytest.mark.skipif(not shutil.which("cmake"), reason="needs cmake")
def test_only_the_same_minor_version_is_accepted(tmp_path):
    rule = (ROOT / "scripts/packaging/navwise-config-version.cmake.in").read_text()
    rule = rule.replace("@VERSION@", "0.3.1").replace("@POINTER_BYTES@", "8")
    (tmp_path / "navwise-config-version.cmake").write_text(rule)
    (tmp_path / "navwise-config.cmake").write_text("")

    def is_found(version):
        script = tmp_path / "find.cmake"
        script.write_text(f'find_package(navwise {version} REQUIRED PATHS "{tmp_path}")')
        return not subprocess.run(
            ["cmake", "-P", script], capture_output=True, check=False
        ).returncode

    asked = ["", "0.2", "0.3", "0.3.1", "0.3.2", "0.4", "0.30", "1.3"]
    assert list(filter(is_found, asked)) == ["", "0.3", "0.3.1"]
