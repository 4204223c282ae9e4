import os
import sys

from scripts import tools

from . import check_the_site

if tools.install_missing([tools.NODE]):
    is_fatal = bool(os.environ.get("CI"))
    print(f"{'FAILED' if is_fatal else 'SKIPPED'}: {tools.NODE.absence}")
    sys.exit(is_fatal)

result = check_the_site()
print(result.stdout, end="")
sys.exit(result.returncode)
