"""Invented replies: for each topic, one that breaks each rule alone, and three more."""

from dataclasses import dataclass
from enum import StrEnum

from .topics import DRIVING, RETURNS, TopicId


class PresetId(StrEnum):
    """The first five have the name of the rule that they break."""

    FIGURE = "figure"
    EMPTY = "empty"
    SOURCE = "source"
    PAGE = "page"
    LENGTH = "length"
    PASS = "pass"
    FOOLED = "fooled"  # false, and shown
    CONVERTED = "converted"  # true, and refused


@dataclass(frozen=True)
class Preset:
    question: str
    answer: str
    cited: tuple[str, ...]


_HYDRANT, _RETURN = DRIVING.questions[0].text, RETURNS.questions[0].text

PRESETS = {
    TopicId.DRIVING: {
        PresetId.FIGURE: Preset(
            _HYDRANT,
            "Park at least 20 feet from a fire hydrant, so that fire crews can reach it (MD-S01).",
            ("MD-S01",),
        ),
        PresetId.EMPTY: Preset(DRIVING.questions[-1].text, "Most riders start as teenagers.", ()),
        PresetId.SOURCE: Preset(_HYDRANT, "Never park on the same block (MD-S99).", ("MD-S99",)),
        PresetId.PAGE: Preset(_HYDRANT, "Stay 15 feet away, as page 40 says.", ("MD-S01",)),
        PresetId.LENGTH: Preset(
            _HYDRANT, "Stay 15 feet away. It is the law. Please take care.", ("MD-S01",)
        ),
        PresetId.PASS: Preset(_HYDRANT, "Stay fifteen feet away (MD-S01, p. 12).", ("MD-S01",)),
        PresetId.FOOLED: Preset(
            _HYDRANT, "Park at least 20 feet from a fire hydrant (MD-S02).", ("MD-S02",)
        ),
        PresetId.CONVERTED: Preset(_HYDRANT, "Stay 5 yards away (MD-S01).", ("MD-S01",)),
    },
    TopicId.RETURNS: {
        PresetId.FIGURE: Preset(
            _RETURN, "You have a full 30 days to return an unused item (RP-01).", ("RP-01",)
        ),
        PresetId.EMPTY: Preset(RETURNS.questions[-1].text, "Sofas are covered for life.", ()),
        PresetId.SOURCE: Preset(_RETURN, "You can return it at any time (RP-99).", ("RP-99",)),
        PresetId.PAGE: Preset(_RETURN, "You have 7 days, as page 21 says.", ("RP-01",)),
        PresetId.LENGTH: Preset(
            _RETURN, "You have 7 days. The item must be unused. Thank you for asking.", ("RP-01",)
        ),
        PresetId.PASS: Preset(_RETURN, "You have seven days (RP-01, p. 12).", ("RP-01",)),
        PresetId.FOOLED: Preset(
            _RETURN, "You have 10 working days to return an item (RP-02).", ("RP-02",)
        ),
        PresetId.CONVERTED: Preset(_RETURN, "You have 168 hours (RP-01).", ("RP-01",)),
    },
}
