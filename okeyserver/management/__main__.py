"""manage.py for an installed server, under the name by which it was called."""

import sys

from django.core.management import execute_from_command_line

from okeyserver.local import PROGRAM

execute_from_command_line([PROGRAM, *sys.argv[1:]])
