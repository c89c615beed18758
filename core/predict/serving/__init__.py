"""How `live.py` and `recorded.py` get their answers: a download, a queue and an archive."""
