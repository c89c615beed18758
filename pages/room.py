"""Open a room, or join one."""

from pages.lessons.room import screens
from pages.lessons.room.speaker import own_room
from pages.widgets.shell import lesson

with lesson("room", screens.RoomSettings) as link:
    if link.settings.code:
        screens.phone(link)
    elif room := own_room():
        screens.lobby(room)
    else:
        screens.entrance(link)
