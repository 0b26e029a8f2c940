"""`python -m okeyserver.local.as_owner FOLDER PROGRAM…` becomes a PostgreSQL program working on that folder.

PostgreSQL refuses to run as root, so root turns into the folder's owner first.
"""

import os
import sys


def become(folder: str, command: list[str]) -> None:
    if os.geteuid() == 0:
        owner = os.stat(folder)
        if sys.platform == "linux":
            # An open descriptor leads into the folder even where the owner may not pass its parents.
            descriptor = os.open(folder, os.O_RDONLY)
            os.set_inheritable(descriptor, True)
            folder = f"/proc/self/fd/{descriptor}"
        os.setgroups([])
        os.setgid(owner.st_gid)
        os.setuid(owner.st_uid)
    os.chdir("/")
    # Nothing else is passed on: a locale that is not installed stops PostgreSQL, and it needs no secret of ours.
    os.execve(command[0], command, {"PGDATA": folder, "LC_ALL": "C", "PATH": os.defpath})


if __name__ == "__main__":
    become(sys.argv[1], sys.argv[2:])
