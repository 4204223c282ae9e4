"""The other end of `Site.call`."""

import json
import pkgutil
import sys

import django

if __name__ == "__main__":
    django.setup()
    print(json.dumps(pkgutil.resolve_name(sys.argv[1])(**json.load(sys.stdin))))
