"""manage.py for an installed server, under the name by which it was called."""

import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from okeyserver.infra import limits
from okeyserver.local import PROGRAM

try:
    django.setup()
    limits.need_known_names()
except ImproperlyConfigured as slip:
    sys.exit(str(slip))
execute_from_command_line([PROGRAM, *sys.argv[1:]])
