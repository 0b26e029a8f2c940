"""manage.py for an installed server, under the name by which it was called."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from okeyserver.infra import limits
from okeyserver.local import PROGRAM

# Only the processes that serve add to the shared counters. Others may run often, or as another user.
if sys.argv[1:2] not in (["web"], ["worker"], ["scheduler"]):
    os.environ.pop("PROMETHEUS_MULTIPROC_DIR", None)
try:
    django.setup()
    limits.need_known_names()
except ImproperlyConfigured as slip:
    sys.exit(str(slip))
execute_from_command_line([PROGRAM, *sys.argv[1:]])
