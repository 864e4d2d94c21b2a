"""Whatever a release declared in its header and includes is still declared, unchanged."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
RELEASES = sorted(Path(__file__).parent.glob("v*"))
# These describe the newest schema, and grow with it.
MAY_GROW = re.compile(r"NAVWISE_(SCHEMA_VERSION|(MAX_)?OBSERVATION_WIDTH|DERIVED_WIDTH)\b")


def declarations(*paths):
    """Each constant, function, native, forward and struct, without comments or layout."""
    text = "\n".join(path.read_text() for path in paths)
    text = re.sub(r"//[^\n]*|/\*.*?\*/", "", text, flags=re.DOTALL)
    patterns = [
        r"#define NAVWISE_\w+ +\S+",
        r"(?<=^\t)NAVWISE_\w+ = [^,\n]+",
        r"^(?:NavwiseStatus|const char|native|forward) [^;]+;",
        r"^(?:typedef|enum) struct[^}]+}",
    ]
    found = re.findall("|".join(patterns), text, flags=re.MULTILINE)
    return {" ".join(each.split()) for each in found if not MAY_GROW.search(each.split("(")[0])}


def broken(old, new):
    def has_grown(struct):
        return "struct_size" in struct and any(each.startswith(struct[:-1]) for each in new)

    assert len(old) > 100
    return sorted(each for each in old - new if not has_grown(each))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_the_header_keeps_every_declaration(release):
    assert not broken(declarations(release / "navwise.h"), declarations(ROOT / "include/navwise.h"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_the_includes_keep_every_declaration(release):
    includes = (ROOT / "plugin_glue/scripting/include").rglob("*.inc")
    assert not broken(declarations(release / "navwise.inc"), declarations(*includes))
