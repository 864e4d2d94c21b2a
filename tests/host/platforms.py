"""The four released platforms: how to compile a C program for each, and how to run it here."""

import os
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / "target/host"
# Lets the programs started from here trigger a panic in a release build.
os.environ["NAVWISE_TEST_PANIC"] = "1"


@dataclass(frozen=True)
class Platform:
    system: str
    arch: str
    compiler: str
    flags: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.system}-{self.arch}"

    @property
    def is_windows(self) -> bool:
        return self.system == "windows"

    def compile(self, name: str, *inputs: str | Path) -> Path:
        """Builds target/host/PLATFORM/NAME, a program unless NAME has a suffix."""
        output = WORK / str(self) / (name + ".exe" * (self.is_windows and "." not in name))
        output.parent.mkdir(parents=True, exist_ok=True)
        strict = ["-O1", "-Wall", "-Wextra", "-Werror"]
        subprocess.run([self.compiler, *self.flags, *strict, *inputs, "-o", output], check=True)
        return output

    def command(self, program: Path, *arguments: str | Path) -> list[str]:
        words = [self.path(a) if isinstance(a, Path) else a for a in arguments]
        return ["wine"] * self.is_windows + [str(program), *words]

    def path(self, path: Path) -> str:
        """A path of this machine as the platform's programs spell it."""
        return "Z:" + str(path).replace("/", "\\") if self.is_windows else str(path)

    def environment(self, *library_folders: Path) -> dict[str, str]:
        if not self.is_windows:
            return {**os.environ, "LD_LIBRARY_PATH": ":".join(map(str, library_folders))}
        folders = [_process_prng(self).parent, *library_folders]
        return {**_wine(), "WINEPATH": ";".join(map(self.path, folders))}

    def run(self, program: Path, *arguments: str | Path, libraries: Path | None = None) -> str:
        """What the program prints. It must succeed."""
        environment = self.environment(*[libraries] if libraries else [])
        command = self.command(program, *arguments)
        return subprocess.check_output(command, env=environment, text=True, timeout=300)


LINUX_32 = Platform("linux", "x86", "gcc", ("-m32", "-msse2", "-mfpmath=sse"))
LINUX_64 = Platform("linux", "x86_64", "gcc")
WINDOWS_32 = Platform("windows", "x86", "i686-w64-mingw32-gcc", ("-msse2", "-mfpmath=sse"))
WINDOWS_64 = Platform("windows", "x86_64", "x86_64-w64-mingw32-gcc")
PLATFORMS = [LINUX_32, LINUX_64, WINDOWS_32, WINDOWS_64]


@cache
def _process_prng(platform: Platform) -> Path:
    source = HERE / "process_prng.c"
    return platform.compile(
        "bcryptprimitives.dll", source, "-shared", "-Wl,--kill-at", "-ladvapi32"
    )


@cache
def _wine() -> dict[str, str]:
    """Starts wine for this run, in a prefix of its own."""
    prefix = WORK / "wine"
    prefix.mkdir(parents=True, exist_ok=True)
    environment = {
        **os.environ,
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        # Wine spells file names by the locale.
        "LC_ALL": "C.UTF-8",
        # No offer to download Mono and Gecko, no menu entries, and no debugger to wait on a crash.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
    }
    # Its services would inherit the first program's pipes and hold them open, so they start here.
    for command in (["wineserver", "--persistent=30"], ["wineboot", "--init"]):
        subprocess.run(
            command,
            env=environment,
            check=False,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
    return environment
