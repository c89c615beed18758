"""From bytes to JSON values. Nothing here knows a wire format."""
