"""Packs a built `spume` into the downloads of one system: package.py linux|windows|macos BINARY FOLDER"""

import base64
import hashlib
import io
import json
import plistlib
import re
import struct
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TARGETS = {"linux": "x86_64-unknown-linux-gnu", "windows": "x86_64-pc-windows-gnu", "macos": "aarch64-apple-darwin"}
WHEEL_TAG = "py3-none-manylinux_2_28_x86_64"
NOTICE = re.compile(r"(licen[cs]e|copying|notice|unlicense|ofl|ufl|.*-license|hack-regular\.txt)", re.IGNORECASE)
SOURCE_SUFFIXES = {".rs", ".c", ".h", ".py", ".js", ".toml", ".json"}
# These are linked into every program that is built for the system, and are no crates.
RUNTIMES = {
    "linux": "Rust's standard library (MIT or Apache-2.0) and LLVM's libunwind (Apache-2.0 with LLVM exceptions)",
    "windows": "Rust's standard library (MIT or Apache-2.0), the MinGW-w64 runtime (ZPL-2.1) and libgcc (GCC runtime exception)",
    "macos": "Rust's standard library (MIT or Apache-2.0)",
}

Files = dict[str, bytes]


def linked_packages(system: str) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """Spume's own package, and those of other people that it needs."""
    command = ["cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", TARGETS[system]]
    metadata = json.loads(subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout)
    packages = {package["id"]: package for package in metadata["packages"]}
    needs = {node["id"]: node["deps"] for node in metadata["resolve"]["nodes"]}
    root = metadata["resolve"]["root"]
    found, pending = set(), [root]
    while pending:
        for need in needs[pending.pop()]:
            if need["pkg"] not in found and any(kind["kind"] is None for kind in need["dep_kinds"]):
                found.add(need["pkg"])
                pending.append(need["pkg"])
    return packages[root], sorted((packages[key] for key in found if packages[key]["source"]), key=lambda it: it["name"])


def licences(system: str, packages: list[dict[str, Any]]) -> bytes:
    """A list of the packages, and then each distinct text once, under those that carry it."""
    lines = [f"Spume includes {RUNTIMES[system]}, and these packages.", ""]
    carriers: dict[str, list[str]] = {}
    for package in packages:
        name = f"{package['name']} {package['version']}"
        lines.append(" ".join([f"{name}:", package["license"] or "see below", *package["authors"], package["repository"] or ""]))
        for file in sorted(Path(package["manifest_path"]).parent.rglob("*")):
            if file.is_file() and NOTICE.match(file.name) and file.suffix not in SOURCE_SUFFIXES:
                carriers.setdefault(file.read_text(encoding="utf-8", errors="replace").strip(), []).append(name)
    for text, names in carriers.items():
        lines += ["", "=" * 80, ", ".join(dict.fromkeys(names)), "", text]
    return "\n".join([*lines, ""]).encode()


def manual() -> Files:
    """With the files that its pages link to."""
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*"), *(ROOT / "shaders" / "spume").glob("*")]
    return {page.relative_to(ROOT).as_posix(): page.read_bytes() for page in pages if page.is_file()}


def is_program(name: str) -> bool:
    return name.endswith(("/spume", "/spume.exe"))


def write_zip(path: Path, files: Files) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, contents in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, (0o100755 if is_program(name) else 0o100644) << 16
            archive.writestr(entry, contents, zipfile.ZIP_DEFLATED)


def write_tar(path: Path, files: Files) -> None:
    with tarfile.open(path, "w:gz") as archive:
        for name, contents in files.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode, entry.mtime = len(contents), 0o755 if is_program(name) else 0o644, path.stat().st_mtime
            archive.addfile(entry, io.BytesIO(contents))


def write_wheel(folder: Path, package: dict[str, Any], binary: bytes, notices: Files) -> None:
    """Its only content is a script, which pip puts on the path."""
    stem = f"{package['name'].replace('-', '_')}-{package['version']}"
    about = {"Metadata-Version": "2.1", "Name": package["name"], "Version": package["version"], "Summary": package["description"]}
    wheel = {"Wheel-Version": "1.0", "Generator": "spume", "Root-Is-Purelib": "false", "Tag": WHEEL_TAG}
    files = {f"{stem}.data/scripts/spume": binary}
    files |= {f"{stem}.dist-info/licenses/{name}": text for name, text in notices.items()}
    for name, fields in [("METADATA", about | {"License": package["license"]}), ("WHEEL", wheel)]:
        files[f"{stem}.dist-info/{name}"] = "".join(f"{key}: {value}\n" for key, value in fields.items()).encode()
    record = ""
    for name, contents in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=").decode()
        record += f"{name},sha256={digest},{len(contents)}\n"
    files[f"{stem}.dist-info/RECORD"] = f"{record}{stem}.dist-info/RECORD,,\n".encode()
    write_zip(folder / f"{stem}-{WHEEL_TAG}.whl", files)


def app_bundle(version: str, binary: bytes) -> Files:
    png = (ROOT / "packaging" / "icon.png").read_bytes()
    # An .icns is a list of tagged images, and `ic08` is a PNG of 256 pixels.
    icon = struct.pack(">4sI4sI", b"icns", 16 + len(png), b"ic08", 8 + len(png)) + png
    about = {
        "CFBundleName": "Spume",
        "CFBundleIdentifier": "spume-ocean.spume",
        "CFBundleExecutable": "spume",
        "CFBundleIconFile": "spume.icns",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": version,
        "CFBundleVersion": version,
        "NSHighResolutionCapable": True,
    }
    files = {"MacOS/spume": binary, "Resources/spume.icns": icon, "Info.plist": plistlib.dumps(about)}
    return {f"Spume.app/Contents/{name}": contents for name, contents in files.items()}


def main() -> None:
    system, binary, folder = sys.argv[1], Path(sys.argv[2]).read_bytes(), Path(sys.argv[3])
    package, others = linked_packages(system)
    notices = {"LICENSE": (ROOT / "LICENSE").read_bytes(), "THIRD-PARTY-LICENSES.txt": licences(system, others)}
    program = {"linux": {"spume": binary}, "windows": {"spume.exe": binary}, "macos": app_bundle(package["version"], binary)}
    stem = f"spume-{package['version']}-{system}-{TARGETS[system].split('-')[0]}"
    files = {f"{stem}/{name}": contents for name, contents in (program[system] | notices | manual()).items()}
    folder.mkdir(parents=True, exist_ok=True)
    if system == "linux":
        write_tar(folder / f"{stem}.tar.gz", files)
        write_wheel(folder, package, binary, notices)
    else:
        write_zip(folder / f"{stem}.zip", files)


if __name__ == "__main__":
    main()
