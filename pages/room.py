"""Open a room, or join one."""

from pages.classroom import screens
from pages.classroom.speaker import own_room
from pages.shared.shell import lesson

with lesson("room", screens.RoomSettings) as link:
    if link.settings.code:
        screens.phone(link)
    elif room := own_room():
        screens.lobby(link, room)
    else:
        screens.entrance(link)
