"""Check what the bot sends against Discord's own OpenAPI schema."""

import copy
import json
import re
from functools import cache

from jsonschema import Draft202012Validator

from tests.support import SHARED


def schema_errors(method, path, payload):
    """Why Discord would reject a request; empty if it would not. Needs the shared folder."""
    payload = copy.deepcopy(payload)
    if isinstance(payload, dict):
        # Discord takes the numbers that discord.py sends, though its schema says strings.
        for attachment in payload.get("data", payload).get("attachments", []):
            attachment["id"] = str(attachment["id"])
    validator = next(
        validator
        for verb, pattern, validator in _routes()
        if verb == method and pattern.fullmatch(path)
    )
    return [f"{method} {path}: {error.message}" for error in validator.iter_errors(payload)]


@cache
def _routes():
    document = json.loads((SHARED / "discord-openapi.json").read_text(encoding="utf-8"))
    routes = []
    # Paths with fewer blanks come first, so that "@original" is not taken for a message's id.
    for template in sorted(document["paths"], key=lambda template: template.count("{")):
        pattern = re.compile(re.sub(r"\{\w+\}", "[^/]+", template))
        for verb, operation in document["paths"][template].items():
            if "requestBody" in operation:
                body = operation["requestBody"]["content"].get("application/json", {})
                schema = {**body.get("schema", {}), "components": document["components"]}
                routes.append((verb.upper(), pattern, Draft202012Validator(schema)))
    return routes
