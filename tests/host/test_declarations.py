"""The C header, the shim and the SourcePawn includes say the same."""

import re
import subprocess
from pathlib import Path

import declarations as declared
from declarations import HEADER, INCLUDES, SHIM, UMBRELLA, Variable, code
from platforms import LINUX_64, ROOT

# The shim makes these calls itself, on behalf of all plugins.
NOT_FOR_PLUGINS = {"last_error", "log_set_callback", "shutdown", "world_create", "world_destroy"}
# Plugins get a value or an error in place of a status.
CONSTANTS_NOT_FOR_PLUGINS = (
    "H|OK|NO_AREA|UNREACHABLE|NO_NEST|NO_HATCH|PARTIAL|NOTHING|ERROR_.*|LOG_.*"
)


def c_values(name: str, expressions: list[str]) -> list[int]:
    """What the C compiler makes of expressions over the header."""
    lines = "".join(f'printf("%lld\\n", (long long)({each}));\n' for each in expressions)
    source = ROOT / f"target/host/{name}.c"
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_text(f'#include "{HEADER}"\n#include <stdio.h>\nint main(void) {{\n{lines}}}\n')
    return [int(line) for line in LINUX_64.run(LINUX_64.compile(name, source)).split()]


def test_every_c_function_has_a_native_of_its_name() -> None:
    functions = set(re.findall(r"\bnavwise_(\w+)\(", code([HEADER]))) - NOT_FOR_PLUGINS
    wanted = {"Navwise_" + name.title().replace("_", "") for name in functions}
    assert len(wanted) > 50
    missing = wanted - set(declared.shim_natives())
    uncalled = functions - set(re.findall(r"\bnavwise_(\w+)", code(SHIM)))
    assert not missing | uncalled


def shapes_in_shim(c_type: str) -> list[str]:
    """Patterns for the SourcePawn parameters that one C++ parameter takes."""
    const = "const " * ("const" in c_type)
    if c_type in ("int32_t", "uint32_t"):
        return ["int"]
    if c_type == "Arguments &":
        return []
    if c_type in ("float", "bool"):
        return [c_type]
    if c_type == "const char *":
        return [r"const char\[\]"]
    if c_type in ("Text", "Array<const char>"):
        return [const + r"char\[\]", "int"]
    if c_type.startswith("Array<"):
        return [const + r"(any|int|bool|float)\[[^]]*\]", "int"]
    if "NavwiseVec3" in c_type:
        return [const + r"float\[3\]"]
    if struct := re.search(r"Navwise\w+", c_type):
        const = "const " if c_type.startswith("Options<") else const
        return [rf"{const}any\[sizeof\({struct[0]}\)\]"]
    return {"float &": ["float&"], "int32_t &": ["(int|bool)&"], "uint32_t &": ["int&"]}[c_type]


def shape_in_include(parameter: Variable) -> str:
    kind = parameter.type if parameter.type in ("any", "bool", "char", "float") else "int"
    suffix = "&" if parameter.by_reference else ""
    suffix += "" if parameter.length is None else f"[{parameter.length}]"
    return "const " * parameter.const + kind + suffix


def test_the_shim_takes_the_parameters_that_the_includes_declare() -> None:
    assert sorted(declared.shim_natives()) == sorted(declared.natives())
    for name, c_types in declared.shim_natives().items():
        pattern = ", ".join(shape for c_type in c_types for shape in shapes_in_shim(c_type))
        shapes = ", ".join(map(shape_in_include, declared.natives()[name]))
        assert re.fullmatch(pattern, shapes), name


def test_the_constants_are_the_headers() -> None:
    names = re.findall(r"^#define (NAVWISE_\w+)", code([HEADER]), re.MULTILINE)
    names = [n for n in names if not re.fullmatch(f"NAVWISE_({CONSTANTS_NOT_FOR_PLUGINS})", n)]
    ours = declared.constants()
    assert [(name, ours.get(name)) for name in names] == list(
        zip(names, c_values("constants", names), strict=True)
    )


def test_the_enum_structs_are_laid_out_as_the_c_structs() -> None:
    header = code([HEADER])
    bodies = dict(re.findall(r"typedef struct (\w+) \{(.*?)\}", header, re.DOTALL))
    # These cross as a float[3], and as two strings and a float.
    del bodies["NavwiseVec3"], bodies["NavwiseColumn"]
    assert not set(bodies) - set(declared.enum_structs())
    expected = {}
    for name, body in bodies.items():
        mirror = declared.struct_type(name)
        size = 0
        for field in declared.enum_structs()[name]:
            place = getattr(mirror, field.name)
            expected[f"offsetof({name}, {field.name})"] = place.offset
            is_float = re.search(rf"(float|NavwiseVec3) {field.name}\b", body)
            assert bool(is_float) == (field.type == "float"), f"{name}.{field.name}"
            size = place.offset + place.size
        expected[f"sizeof({name})"] = size
    assert dict(zip(expected, c_values("layout", list(expected)), strict=True)) == expected


def test_every_native_documents_its_parameters_and_result() -> None:
    pattern = r"/\*\*((?:(?!\*/).)*)\*/\nnative (\w+) (\w+)\("
    text = "".join(file.read_text() for file in INCLUDES)
    documented = re.findall(pattern, text, re.DOTALL)
    assert [name for _, _, name in documented] == list(declared.natives())
    for comment, result, name in documented:
        parameters = [parameter.name for parameter in declared.natives()[name]]
        assert re.findall(r"@param (\w+)", comment) == parameters, name
        assert ("@return" in comment) == (result != "void"), name


def test_a_c_call_with_many_arguments_has_a_line_for_each() -> None:
    pattern = r"((?://.*\n)+)NavwiseStatus (\w+)\(NavwiseWorld world,([^)]*)\)"
    for comment, name, rest in re.findall(pattern, HEADER.read_text()):
        parameters = re.findall(r"(\w+)(?:,|$)", rest)
        listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"// - ([^:]*):", comment)))
        assert len(parameters) < 4 or listed == parameters, name


def test_the_umbrella_has_every_include_but_the_internal_ones() -> None:
    public = [file for file in INCLUDES if file.parent.name != "internal"]
    included = set(re.findall(r"<navwise/(.*)>", code([UMBRELLA, *public])))
    assert included == {file.stem for file in public}


def test_every_include_compiles_alone(tmp_path: Path) -> None:
    sources = []
    for file in INCLUDES:
        name = file.relative_to(UMBRELLA.parent).with_suffix("")
        sources.append(tmp_path / f"only_{file.stem}.sp")
        sources[-1].write_text(f"#include <{name}>\npublic void OnPluginStart() {{}}\n")
    subprocess.run([ROOT / "scripts/build-plugins", *sources], check=True)


def test_the_plugins_on_the_authors_page_compile(tmp_path: Path) -> None:
    page = (ROOT / "docs/bots.md").read_text()
    blocks = re.findall(r"```sourcepawn\n(.*?)```", page, re.DOTALL)
    assert blocks
    for number, block in enumerate(blocks):
        source = tmp_path / f"authors_page_{number}.sp"
        start = "" if "#include" in block else "#include <sourcemod>\n#include <navwise>\n"
        source.write_text(start + block)
        subprocess.run([ROOT / "scripts/build-plugins", source], check=True)
