"""Pinterest's own SDK, unmodified."""

import base64
from types import SimpleNamespace

import pytest

from conftest import png


@pytest.fixture(scope="module")
def sdk(members, tmp_path_factory):
    ada, _ = members
    with pytest.MonkeyPatch.context() as patch:
        # On import, it takes settings from any config.json below the folder above this one.
        folder = tmp_path_factory.mktemp("sdk") / "empty"
        folder.mkdir()
        patch.chdir(folder)
        patch.setenv("PINTEREST_API_URI", ada.api)
        patch.setenv("PINTEREST_ACCESS_TOKEN", ada.token)
        from openapi_generated.pinterest_client import exceptions
        from openapi_generated.pinterest_client.api.pins_api import PinsApi
        from openapi_generated.pinterest_client.model.pin_update import PinUpdate
        from pinterest.client import PinterestSDKClient
        from pinterest.organic.boards import Board
        from pinterest.organic.pins import Pin

        client = PinterestSDKClient.create_default_client()
        assert client.configuration.host == ada.api
        yield SimpleNamespace(
            Board=Board,
            Pin=Pin,
            NotFound=exceptions.NotFoundException,
            # Its own Pin has no way to update.
            update_pin=lambda pin, **new: PinsApi(client).pins_update(pin.id, PinUpdate(**new)),
        )


def every(page):
    items, bookmark = page
    return items + (every(bookmark.get_next()) if bookmark else [])


def test_boards(sdk):
    boards = [sdk.Board.create(name) for name in ["Bread", "Soup", "Tea"]]
    assert every(sdk.Board.get_all(page_size=2))[:3] == boards[::-1]
    bread = boards[0]
    bread.update_fields(name="Sourdough", description="Slow")
    bread.make_secret()
    read = sdk.Board(bread.id)
    assert (read.name, read.description, read.privacy) == ("Sourdough", "Slow", "SECRET")
    assert every(sdk.Board.get_all(privacy="SECRET")) == [bread]
    sdk.Board.delete(bread.id)
    with pytest.raises(sdk.NotFound):
        sdk.Board(bread.id)


def test_sections(sdk):
    board = sdk.Board.create("Pies")
    sweet, savoury = board.create_section("Sweet"), board.create_section("Savoury")
    assert board.update_section(sweet.id, "Fruit").name == "Fruit"
    assert {it.name for it in every(board.list_sections(page_size=1))} == {"Fruit", "Savoury"}
    board.delete_section(savoury.id)
    assert every(board.list_sections()) == [sweet]


def test_pins(sdk, picture_url):
    board, other = sdk.Board.create("Cakes"), sdk.Board.create("Party")
    section = board.create_section("Lemon")
    inline = {"content_type": "image/png", "data": base64.b64encode(png()).decode()}
    sources = [
        {"source_type": "image_url", "url": picture_url},
        {"source_type": "image_base64", **inline},
        {"source_type": "multiple_image_urls", "items": [{"url": picture_url}] * 2},
        {"source_type": "multiple_image_base64", "items": [inline] * 2},
    ]
    pins = [sdk.Pin.create(board.id, source, title="Cake") for source in sources]
    assert every(board.list_pins(page_size=3)) == pins[::-1]
    assert every(sdk.Pin.get_all(creative_types=["CAROUSEL"], pin_metrics=True)) == pins[:1:-1]

    first = sdk.Pin(pins[0].id)
    sdk.update_pin(first, title="Tart", link="https://example.com/", board_section_id=section.id)
    [moved] = every(board.list_pins(section_id=section.id))
    assert (moved.id, moved.title, moved.link) == (first.id, "Tart", "https://example.com/")

    first.save(other.id)
    assert (first.board_id, first.parent_pin_id) == (other.id, pins[0].id)
    assert every(sdk.Pin.get_all(pin_filter="exclude_native")) == [first]
    sdk.Pin.delete(pins[0].id)
    with pytest.raises(sdk.NotFound):
        sdk.Pin(pins[0].id)
