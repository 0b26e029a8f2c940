"""`python -m okeyserver.local.fetch SPEC FOLDER` installs one conda-forge package and what it needs."""

import asyncio
import sys
from pathlib import Path

DONE = ".complete"
DOWNLOADS = "downloads"


async def fetch(spec: str, prefix: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    downloads = prefix.with_name(DOWNLOADS)
    gateway = Gateway(cache_dir=downloads / "index")
    records = await solve(["conda-forge"], [spec], gateway=gateway, virtual_packages=VirtualPackage.detect())
    await install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
    (prefix / DONE).touch()


if __name__ == "__main__":
    try:
        asyncio.run(fetch(sys.argv[1], Path(sys.argv[2])))
    except Exception as error:
        sys.exit(" ".join(str(error).split()))
