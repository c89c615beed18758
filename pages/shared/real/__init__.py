"""A real model in the place of the scripted one: live, recorded, or from a file."""
