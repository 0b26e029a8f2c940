"""Asks a server the same questions as a release was asked, and compares the answers."""

import json
import re
from itertools import islice

import httpx

from tests.releases.kept import METRICS_TOKEN

# Asking is enough to change these.
MOVING = {"now", "used_at"}


class Server:
    """A server, and the tokens of the players in the backup by their names."""

    def __init__(self, url, tokens):
        self.url, self.tokens = url, tokens
        self.http = httpx.Client(base_url=f"{url}/api/v1", trust_env=False, timeout=60)

    def headers(self, who):
        return {"Authorization": f"Bearer {self.tokens[who]}"} if who != "nobody" else {}

    def read(self, who, path):
        response = self.http.get(path, headers=self.headers(who))
        # Links to the next page hold the port.
        text = response.text.replace(self.url, "")
        if "ndjson" in response.headers["Content-Type"]:
            return {"status": response.status_code, "file": text}
        body = json.loads(text, object_hook=lambda fields: fields | dict.fromkeys(MOVING & fields.keys()))
        # A refusal's code is promised, and its wording is not.
        return {"status": response.status_code, "body": body if response.is_success else {"code": body["code"]}}

    def listen(self, who, path, count=None, patience=60):
        """The first `count` messages of a stream, or as many as come before it has been silent for too long."""
        messages = []
        with self.http.stream("GET", path, headers=self.headers(who), timeout=patience) as response:
            response.raise_for_status()
            lines = (line.removeprefix("data:") for line in response.iter_lines() if line.startswith("data:"))
            try:
                for line in islice(lines, count):
                    messages.append(json.loads(line))
            except httpx.ReadTimeout:
                pass
        return messages

    def post(self, who, path, key, content):
        return self.http.post(path, content=content, headers=self.headers(who) | {"Idempotency-Key": key})

    def metric_names(self):
        response = self.http.get(f"{self.url}/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
        return sorted(set(re.findall(r"^# TYPE (okey_\w+ \w+)", response.raise_for_status().text, re.MULTILINE)))


def changes(old, new, where=""):
    """Each way in which `new` differs from `old`, other than by fields that it adds."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            if name not in new:
                yield f"{where}.{name} has gone"
            elif name == "file":
                yield from _export_changes(value, new[name], where)
            # A snapshot is dated when it is asked for.
            elif (old.get("type"), name) != ("snapshot", "at"):
                yield from changes(value, new[name], f"{where}.{name}")
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            yield f"{where} had {len(old)} items, and has {len(new)}"
        for index, pair in enumerate(zip(old, new, strict=False)):
            yield from changes(*pair, f"{where}[{index}]")
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield f"{where} was {old!r}, and is {new!r}"


def _export_changes(old, new, where):
    old, new = ([json.loads(line) for line in file.splitlines()] for file in (old, new))
    if old[1:] != new[1:]:
        # The hashes cover the events, so they cannot stay once those have gained a field.
        del old[0]["sha256"], old[0]["checks"]
    return changes(old, new, where)
