"""The page that checks every schedule of faults."""
