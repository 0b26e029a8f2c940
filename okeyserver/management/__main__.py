"""manage.py for an installed server, under the name by which it was called."""

import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from okeyserver.local import PROGRAM

try:
    import_module("okeyserver.settings")
except ImproperlyConfigured as slip:
    sys.exit(str(slip))
execute_from_command_line([PROGRAM, *sys.argv[1:]])
