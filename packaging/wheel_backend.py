"""A build backend (PEP 517) whose wheel holds only the ssalint program. It downloads and installs nothing."""

import base64
import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path


def _build_program(folder: Path) -> bytes:
    configure = ["cmake", "-S", ".", "-B", str(folder)]
    if not shutil.which("cmake") or subprocess.run(configure).returncode != 0:
        sys.exit(f"ssalint needs packages that are missing. To install them, run: {Path.cwd()}/scripts/packages build")
    subprocess.run(["cmake", "--build", folder, "--parallel", str(os.cpu_count() or 1)], check=True)
    return (folder / "ssalint").read_bytes()


def _record_line(name: str, contents: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(contents)}\n"


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    version = re.findall(r"project\(ssalint VERSION (\S+)", Path("CMakeLists.txt").read_text())[0]
    stem = f"ssalint-{version}"
    tag = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
    with tempfile.TemporaryDirectory() as folder:
        program = _build_program(Path(folder))
    files = {
        f"{stem}.data/scripts/ssalint": program,
        f"{stem}.dist-info/METADATA": f"Metadata-Version: 2.1\nName: ssalint\nVersion: {version}\n".encode(),
        f"{stem}.dist-info/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n".encode(),
    }
    record = f"{stem}.dist-info/RECORD"
    files[record] = "".join([*map(_record_line, files, files.values()), f"{record},,\n"]).encode()
    with zipfile.ZipFile(Path(wheel_directory, f"{stem}-{tag}.whl"), "w") as wheel:
        for name, contents in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if contents is program else 0o100644) << 16
            wheel.writestr(entry, contents)
    return f"{stem}-{tag}.whl"
