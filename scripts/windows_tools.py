"""Install what runs the site as on Windows. Only the long runs need it, and it is large."""

import sys
from functools import partial

from .tools import Tool, install_missing, on_path

_NEEDED_BY = "the site under Wine"
WINE = Tool("Wine", partial(on_path, "wine"), "wine", _NEEDED_BY)
MINGW = Tool(
    "MinGW", partial(on_path, "x86_64-w64-mingw32-gcc"), "gcc-mingw-w64-x86-64-win32", _NEEDED_BY
)
# It fetches a Python for Windows.
MICROMAMBA = Tool(
    "micromamba", partial(on_path, "micromamba"), "micromamba", _NEEDED_BY, is_from_conda=True
)

if __name__ == "__main__":
    missing = install_missing([WINE, MINGW, MICROMAMBA])
    sys.exit("\n".join(tool.absence for tool in missing) or None)
