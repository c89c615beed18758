"""Heavy work on a small host: one queue for all of it, and a process whose memory is given back."""
