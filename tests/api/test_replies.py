"""Every operation that Pinloft shares with Pinterest, checked against Pinterest's description."""

import os
import subprocess
import time
from pathlib import Path

import requests
import schemathesis

from conftest import png

DESCRIPTION = Path(os.environ["PINLOFT_TEST_SAMPLES"]) / "../pinterest-api/openapi.json"
METHODS = {"get", "post", "put", "patch", "delete"}


class Checked:
    """Makes calls as a member, and remembers which operations were called."""

    def __init__(self, member):
        self.member, self.ids, self.called = member, {}, set()
        self.pinterest = schemathesis.openapi.from_path(DESCRIPTION)

    def __call__(self, method, path, query="", **body):
        url = f"{self.member.api}{path.format(**self.ids)}?{query}"
        response = self.member.request(method, url, json=body or None)
        assert (
            str(response.status_code)
            in self.pinterest.raw_schema["paths"][path][method]["responses"]
        )
        assert response.ok, response.text
        self.pinterest[path][method].validate_response(response)
        self.called.add((method, path))
        return response.json() if response.content else None

    def lists(self, path, query=""):
        """An empty list would fit any description. Search takes a moment to fill."""
        deadline = time.monotonic() + 60
        while not self("get", path, query)["items"]:
            assert time.monotonic() < deadline, f"{path} stays empty"
            time.sleep(0.1)


def operations(description, prefix=""):
    paths = description["paths"].items()
    return {
        (method, path.removeprefix(prefix))
        for path, item in paths
        for method in METHODS & set(item)
    }


def upload_clip(call, folder):
    clip = folder / "clip.mp4"
    make = "ffmpeg -v error -f lavfi -i color=red:64x48:d=1 -pix_fmt yuv420p"
    subprocess.run([*make.split(), clip], check=True)
    upload = call("post", "/media", media_type="video")
    call.ids["media_id"] = upload["media_id"]

    def send(file, url=upload["upload_url"]):
        sent = requests.post(url, data=upload["upload_parameters"], files={"file": file})
        return sent.status_code, call("get", "/media/{media_id}")["status"]

    assert send(clip.read_bytes(), upload["upload_url"] + "0") == (404, "registered")
    assert send(png()) == (400, "failed")
    assert send(clip.read_bytes()) == (204, "succeeded")
    assert send(clip.read_bytes()) == (404, "succeeded")
    return upload["media_id"]


def test_a_reply_of_the_wrong_shape_would_be_noticed(members):
    _, bo = members
    account, pinterest = bo.get(f"{bo.api}/user_account"), Checked(bo).pinterest
    assert pinterest["/user_account"]["get"].is_valid_response(account)
    assert not pinterest["/boards/{board_id}/sections"]["get"].is_valid_response(account)


def test_replies_fit(members, picture_url, tmp_path):
    ada, bo = members
    call = Checked(ada)
    board = call("post", "/boards", name="Cakes")["id"]
    call.ids.update(board_id=board, username="bo")
    section = call.ids["section_id"] = call("post", "/boards/{board_id}/sections", name="Tall")[
        "id"
    ]
    place = {"board_id": board, "board_section_id": section}
    clip = {"source_type": "video_id", "media_id": upload_clip(call, tmp_path)}
    stolen = {"board_id": bo.make("/boards", name="His"), "media_source": clip}
    assert bo.post(f"{bo.api}/pins", json=stolen).status_code == 404
    for kind, source in {
        "image": {"source_type": "image_url", "url": picture_url},
        "multiple_images": {
            "source_type": "multiple_image_urls",
            "items": [{"url": picture_url}] * 2,
        },
        "video": clip,
    }.items():
        pin = call("post", "/pins", title="Lemon", media_source=source, **place)
        assert pin["media"]["media_type"] == kind
        call.ids["pin_id"] = pin["id"]
        call("get", "/pins/{pin_id}", "pin_metrics=true")
    assert ada.get(pin["media"]["video_url"]).headers["Content-Type"] == "video/mp4"

    call("patch", "/pins/{pin_id}", description="Sharp")
    call("post", "/pins/{pin_id}/save", board_id=board)
    call("post", "/user_account/following/{username}")
    assert bo.post(f"{bo.api}/user_account/following/ada").ok
    call("get", "/user_account")
    call("get", "/boards/{board_id}")
    for path in [
        "/boards",
        "/boards/{board_id}/pins",
        "/boards/{board_id}/sections",
        "/boards/{board_id}/sections/{section_id}/pins",
        "/media",
        "/pins",
        "/search/boards",
        "/user_account/followers",
        "/user_account/following",
        "/user_account/following/boards",
    ]:
        call.lists(path)
    call.lists("/search/pins", "query=lemon")
    call.lists("/search/partner/pins", "term=lemon&country_code=US&limit=2")
    call("patch", "/boards/{board_id}", privacy="SECRET")
    call("patch", "/boards/{board_id}/sections/{section_id}", name="Short")
    for path in [
        "/pins/{pin_id}",
        "/boards/{board_id}/sections/{section_id}",
        "/boards/{board_id}",
    ]:
        call("delete", path)

    ours = operations(ada.get(f"{ada.api}/openapi.json").json(), "/v5")
    assert call.called == ours & operations(call.pinterest.raw_schema)
