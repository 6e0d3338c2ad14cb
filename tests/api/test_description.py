"""Schemathesis, on Pinloft's own description."""

import json
import os
import subprocess
import sys
from pathlib import Path

CHECKS = "not_a_server_error,content_type_conformance,response_schema_conformance"


def test_no_request_causes_a_server_error_or_a_reply_that_is_not_described(
    members, picture_url, tmp_path
):
    ada, _ = members
    board = ada.make("/boards", name="Cakes")
    section = ada.make(f"/boards/{board}/sections", name="Tall")
    pin = ada.make(
        "/pins", board_id=board, media_source={"source_type": "image_url", "url": picture_url}
    )
    things = {
        "url": picture_url,
        "username": "bo",
        "board_id": board,
        "section_id": section,
        "board_section_id": section,
        "pin_id": pin,
        "parent_pin_id": pin,
        "comment_id": ada.make(f"/pins/{pin}/comments", text="Good"),
    }
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{ada.api}/openapi.json",
        f"--url={ada.api.removesuffix('/v5')}",
        f"--header=Authorization: Bearer {ada.token}",
        f"--checks={CHECKS}",
        f"--seed={os.environ.get('PINLOFT_TEST_SEED', 1)}",
        f"--max-examples={os.environ.get('PINLOFT_TEST_ROUNDS', 25)}",
        "--phases=coverage,fuzzing",
        "--suppress-health-check=all",
        "--generation-database=none",
    ]
    hooks = {
        "SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("steering.py")),
        "PINLOFT_TEST_THINGS": json.dumps(things),
    }
    subprocess.run(command, cwd=tmp_path, env=os.environ | hooks, check=True)
    assert len(ada.get(f"{ada.api}/boards/{board}/pins").json()["items"]) > 1
