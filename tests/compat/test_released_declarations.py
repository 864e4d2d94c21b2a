"""What 0.2 declared in its header and includes is unchanged, or the change is announced."""

import re
from pathlib import Path

from released import RELEASE

ROOT = Path(__file__).resolve().parents[2]
COMMENT = r"//[^\n]*|/\*.*?\*/"
NAME = r"NAVWISE_\w+|[Nn]avwise_\w+(?= ?\()|(?<=struct )Navwise\w+"


def declarations(text):
    """Each constant, function, native, forward and struct, without comments or layout."""
    patterns = [
        r"#define NAVWISE_\w+ +\S+",
        r"(?<=^\t)NAVWISE_\w+ = [^,\n]+",
        r"^(?:NavwiseStatus|const char|native|forward) [^;]+;",
        r"^(?:typedef|enum) struct[^}]+}",
    ]
    code = re.sub(COMMENT, "", text, flags=re.DOTALL)
    found = re.findall("|".join(patterns), code, flags=re.MULTILINE)
    return {" ".join(each.split()) for each in found}


def unannounced(old, new, changelog):
    """The names that changed, and that are neither in the changelog nor marked internal."""
    kept = declarations(new)
    announced = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", changelog))))
    marked = r"(?:/\*\*?[\s*]*Internal\b(?:(?!\*/).)*\*/\n|^// Internal\b[^\n]*\n(?://[^\n]*\n)*)([^;{\n]+)"
    internal = re.findall(NAME, " ".join(re.findall(marked, new, flags=re.DOTALL | re.MULTILINE)))

    def has_grown(struct):
        return "struct_size" in struct and any(each.startswith(struct[:-1]) for each in kept)

    changed = (each for each in declarations(old) - kept if not has_grown(each))
    return sorted({re.search(NAME, each)[0] for each in changed} - announced - set(internal))


def check(file, paths):
    old, new = (RELEASE / file).read_text(), "\n".join(path.read_text() for path in paths)
    assert len(declarations(old)) > 100
    assert not unannounced(old, new, (ROOT / "CHANGELOG.md").read_text())


def test_the_header_keeps_every_declaration():
    check("navwise.h", [ROOT / "include/navwise.h"])


def test_the_includes_keep_every_declaration():
    check("navwise.inc", (ROOT / "plugin_glue/scripting/include").rglob("*.inc"))


def test_only_the_changelog_or_an_internal_mark_excuses_a_change():
    old = "native void Navwise_A(int x);\nnative void Navwise_B();\n#define NAVWISE_C 1\n"
    new = "/**\n * Internal to navwise.smx.\n */\nnative void Navwise_A();\n#define NAVWISE_C 2\n"
    assert unannounced(old, new, "Navwise_B and `NAVWISE_CD`") == ["NAVWISE_C", "Navwise_B"]
    assert unannounced(old, new, "`Navwise_B()` and `NAVWISE_C`") == []
    assert unannounced(old, new.replace("Internal", "Kept"), "`Navwise_B`, `NAVWISE_C`") == [
        "Navwise_A"
    ]
