"""Copies the manual, the examples and all that they link to into one folder, for an archive.

    python scripts/packaging/manual.py FOLDER

Links are rewritten for that folder. A link to a file that is not shipped becomes plain text.
"""

import re
import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LINK = re.compile(r"\[([^\]]*)\]\((?!\w+:)([^)#]+)(#[^)]*)?\)")


def contents() -> dict[Path, str]:
    """Each file to ship, with its name in the folder."""
    pages = [*ROOT.glob("docs/*"), *ROOT.glob("LICENSE-*"), *ROOT.glob("*.md")]
    examples = [*ROOT.glob("examples/*.*"), *ROOT.glob("plugin_glue/examples/*.sp")]
    return {
        **{file: file.name for file in pages},
        **{file: f"examples/{file.name}" for file in examples},
        ROOT / "include/navwise.h": "navwise.h",
        ROOT / "plugin_glue/LICENSE": "LICENSE-GPL",
    }


def relinked(page: Path, names: dict[Path, str]) -> str:
    def replace(link: re.Match[str]) -> str:
        text, target, anchor = link.groups("")
        name = names.get((page.parent / target).resolve())
        return f"[{text}]({name}{anchor})" if name else text

    return LINK.sub(replace, page.read_text(encoding="utf-8"))


def main() -> None:
    folder, names = Path(sys.argv[1]), contents()
    (folder / "examples").mkdir(parents=True, exist_ok=True)
    for file, name in names.items():
        if file.suffix == ".md":
            (folder / name).write_text(relinked(file, names), encoding="utf-8")
        else:
            shutil.copyfile(file, folder / name)


if __name__ == "__main__":
    main()
