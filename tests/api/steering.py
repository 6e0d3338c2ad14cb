"""Hooks that steer schemathesis to things that exist, so that it gets past the first lookup."""

import json
import os
import re
import zlib

import schemathesis

REAL = json.loads(os.environ["PINLOFT_TEST_THINGS"])


def steered(value, destroys, name=None):
    if name == "url":
        return REAL["url"]
    if isinstance(value, dict):
        return {key: steered(inner, destroys, key) for key, inner in value.items()}
    if isinstance(value, list):
        return [steered(inner, destroys, name) for inner in value]
    if not isinstance(value, str):
        return value
    if destroys:
        # Schemathesis learns ids from replies, and these must last for the later operations.
        return "1" if value in REAL.values() else value
    # One in four stays as it was made up.
    return REAL.get(name, value) if zlib.crc32(ascii(value).encode()) % 4 != 1 else value


@schemathesis.hook
def before_call(_context, case, _kwargs):
    destroys = case.method.upper() == "DELETE" or re.search("/(blocks|delete|merge)", case.path)
    case.path_parameters = steered(case.path_parameters, destroys)
    case.query, case.body = steered(case.query, destroys), steered(case.body, destroys)
