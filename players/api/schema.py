"""What the OpenAPI schema says beyond the operations: how an app gets a token, and what its webhook is sent."""

from typing import Any

from okeyserver.http.components import Components, Schema
from players.webhooks.deliveries import WebhookMessage

_SCOPES = {
    "play": "The player's games, tiles, moves, tickets, chat and `/me/stream`.",
    "social": "Friends, blocks and reports.",
    "tournaments": "Organising tournaments.",
}
_SIGNED = {
    "webhook-id": "The same on every try of one notice.",
    "webhook-timestamp": "When this try was made, in seconds since 1970.",
    "webhook-signature": "As Standard Webhooks defines it, with the app's `webhook_secret`.",
}


def describe_apps(result: Schema, **_: Any) -> Schema:
    """A hook of drf-spectacular."""
    flow = {"authorizationUrl": "/oauth/authorize", "tokenUrl": "/oauth/token", "refreshUrl": "/oauth/token"}
    result["components"]["securitySchemes"]["oauth"] = {
        "type": "oauth2",
        "description": "With PKCE (S256) and no client secret. `POST /apps` gives the `client_id`.",
        "flows": {"authorizationCode": flow | {"scopes": _SCOPES}},
    }
    components = Components()
    body = components.schema_of(WebhookMessage)
    result["components"]["schemas"] = dict(sorted((components.found | result["components"]["schemas"]).items()))
    notice = {
        "operationId": "take_notice",
        "summary": "A notice of a player who has granted your app `play`.",
        "tags": ["apps"],
        "parameters": [
            {"name": name, "in": "header", "required": True, "description": meaning, "schema": {"type": "string"}}
            for name, meaning in _SIGNED.items()
        ],
        "requestBody": {"content": {"application/json": {"schema": body}}},
        "responses": {
            "2XX": {"description": "Taken. After any other answer, it is sent again."},
            "410": {"description": "Stops the webhook."},
        },
    }
    return result | {"webhooks": {"notice": {"post": notice}}}
