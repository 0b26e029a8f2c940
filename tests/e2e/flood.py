"""`python -m tests.e2e.flood` runs the flood described on its standard input, apart from the test's own timing."""

import json
import sys
from itertools import cycle

import uvloop

from okeyserver.loadtest.flood import Ask, Flood
from okeyserver.local.address import allow_many_connections

allow_many_connections()
plan = json.load(sys.stdin)
flood = Flood(plan["url"])
asks = cycle([Ask(method, f"/api/v1{path}", headers, body.encode()) for method, path, headers, body in plan["asks"]])
uvloop.run(flood.run(asks, plan["rate"], plan["seconds"]))
print(json.dumps({"answered": flood.answered, "refused": flood.refused}))
