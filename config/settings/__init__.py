"""The settings of both ways to run. docs/hosting/settings.md lists the variables."""

from . import variables
from .api import *
from .backups import *
from .environment import *
from .limits import *
from .logs import *
from .mail import *
from .players import *
from .security import *
from .site import *
from .static import *
from .storage import *

variables.refuse_misspellings()
