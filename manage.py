#!/usr/bin/env python3
"""Django's command line, for servers named by DATABASE_URL and REDIS_URL. `./run COMMAND` finds them itself."""

import os
import sys

if __name__ == "__main__":
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "okeyserver.settings")
    execute_from_command_line(sys.argv)
