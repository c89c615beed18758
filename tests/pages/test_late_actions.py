"""What a browser sends can name something that the server has just let go of."""

from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates

from pages.classroom.rooms import ROOMS
from tests.benchmarks.visitor import trigger


def test_a_press_on_a_view_that_has_just_gone_does_nothing(open_page):
    room, page = ROOMS.open(), open_page("room")
    (join,) = (e.proto.id for e in page.app.get("bidi_component") if e.proto.id.endswith("-join"))
    page.set("code", room.code)
    page.app._run(WidgetStates(widgets=[trigger(join, "join")]))
    ROOMS.close(room)
    assert "You are in" in page.text


def test_a_file_that_has_just_been_taken_out_leaves_the_box_empty(open_page):
    page = open_page("audit?source=upload")
    box, empty = page.app.file_uploader[0].proto.id, page.text
    file = {"uploaded_file_info": [{"file_id": "late", "name": "late.json"}]}
    page.app._run(WidgetStates(widgets=[WidgetState(id=box, file_uploader_state_value=file)]))
    assert page.text == empty
