# PyInstaller's recipe, run by scripts/make_bundle.py. It names no scheme, tab or package, so new ones need no line here.

import re
import sys
from importlib import metadata, resources
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

from core.scheme.packages import ENTRY_POINT_GROUP

# What libraries import only for work that Pukeko never asks of them. Someone's package might, and then they stay.
UNUSED_MODULES = [
    *(f"scipy.{part}" for part in ("cluster", "integrate", "interpolate", "ndimage", "signal", "stats")),
    *(f"lxml.{part}" for part in ("html", "isoschematron", "objectify", "sax")),
    *(f"PIL.{part}" for part in ("_avif", "_imagingcms", "_imagingft", "_imagingtk", "_webp")),
    *("numba.cuda", "numba.np.ufunc.tbbpool", "pydoc_data", "setuptools"),
]
# Qt's translations, and its plug-ins for other kinds of screen and image. Matplotlib's own samples.
UNUSED_FILES = re.compile(
    r"(Qt|PySide6)/translations/|plugins/(egldevice|generic/)|sample_data/|Qt6EglF"
    r"|/(lib)?q(eglfs|linuxfb|minimal|vkkhr|vnc|gif|icns|tga|tiff|wbmp|webp)"
)

# Schemes are imported by name, which PyInstaller cannot follow. So take all that Pukeko and its packages installed.
modules, files = [], copy_metadata("numba")  # its version names the folder of machine code
distributions = {"pukeko", *(point.dist.name for point in metadata.entry_points(group=ENTRY_POINT_GROUP))}
for name in distributions:
    files += copy_metadata(name)  # which holds the entry points
    for file in metadata.files(name):
        if file.parts[0] == ".." or file.parts[0].endswith(".dist-info") or file.suffix == ".pyc":
            continue
        if file.suffix in (".py", ".so", ".pyd"):
            modules.append(".".join([*file.parent.parts, file.name.partition(".")[0]]).removesuffix(".__init__"))
        else:
            files.append((str(file.locate()), str(file.parent)))

analysis = Analysis(
    [str(Path(SPECPATH) / "start.py")],
    hiddenimports=[*modules, "numba._devicearray"],  # which only Numba's C code imports, without numba.cuda
    datas=files,
    excludes=["tkinter", "PySide6.QtNetwork", "core.support.build_backend", *UNUSED_MODULES * (len(distributions) == 1)],
    hooksconfig={"matplotlib": {"backends": ["Agg", "PDF", "SVG"]}},
    # A compiler such as Numba looks for the source of what it caches.
    module_collection_mode={module: "pyz+py" for module in modules if "." not in module},
)
# This hook would have every worker list the fonts anew, in a temporary folder that Stop leaves behind.
scripts = [script for script in analysis.scripts if script[0] != "pyi_rth_mplconfig"]
archive = PYZ(analysis.pure)
icon = str(resources.files("explorer.resources") / "pukeko.ico") if sys.platform == "win32" else None
programs = [
    EXE(archive, scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in (("pukeko", True), ("pukeko-explorer", False))
]
kept = [
    entry
    for entry in (*analysis.binaries, *analysis.datas)
    if not any(UNUSED_FILES.search(Path(path).as_posix()) for path in entry[: 2 if entry[2] == "SYMLINK" else 1])
]
COLLECT(*programs, kept, name="pukeko")
