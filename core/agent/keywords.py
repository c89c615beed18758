"""Routing a complaint without a model, to show where one earns its place."""

import re

SERVICES = ("Search", "Payments")


def match_keyword(complaint: str) -> str | None:
    """The first service that the complaint names, in any form of its word."""
    words = re.findall(r"\w+", complaint.lower())
    stems = {service.lower().removesuffix("s"): service for service in SERVICES}
    return next((stems[stem] for word in words for stem in stems if word.startswith(stem)), None)
