"""One reader per wire format. Each turns that format's values into timeline messages."""
