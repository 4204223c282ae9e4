"""The same settings for both ways to run. docs/hosting.md lists what the environment can set."""

from .api import *
from .backups import *
from .environment import *
from .logs import *
from .mail import *
from .players import *
from .site import *
from .storage import *
