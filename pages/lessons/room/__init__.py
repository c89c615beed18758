"""A room: phones answer the bet that the speaker has on the projector."""
