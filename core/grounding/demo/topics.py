"""Two sets of sources, with questions and replies. All of it is invented: none of it is law."""

from dataclasses import dataclass
from enum import StrEnum

from ..verdict import Source


class TopicId(StrEnum):
    DRIVING = "driving"
    RETURNS = "returns"


@dataclass(frozen=True)
class Query:
    text: str
    guess: str  # what the scripted model says when it has read nothing useful
    answered_by: str | None  # the passage that holds the answer; only the score sheet sees this


@dataclass(frozen=True)
class Topic:
    title: str
    sources: tuple[Source, ...]
    questions: tuple[Query, ...]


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


DRIVING = Topic(
    "Driving laws",
    (
        Source("MD-S01", 12, "Do not park within 15 feet of a fire hydrant."),
        Source("MD-S02", 14, "Do not park within 20 feet of a crosswalk."),
        Source("MD-S03", 18, "The speed limit in school zones is 25 mph."),
        Source("MD-S04", 21, "Drivers signal at least 100 feet before turning."),
        Source("MD-S05", 23, "Headlights are dimmed within 500 feet of oncoming cars."),
        Source("MD-S06", 27, "Texting while driving is fined $75."),
        Source("MD-S07", 30, "If you move to a new address, you have 30 days to tell the office."),
        Source(
            "MD-S08", 33, "When you are in a crash, you must stop the car and wait for the police."
        ),
    ),
    (
        Query("How far from a fire hydrant must I park?", "Park at least 20 feet away.", "MD-S01"),
        Query("How close to a crosswalk may I park?", "Leave at least 30 feet.", "MD-S02"),
        Query("What is the speed limit in a school zone?", "The limit is 20 mph.", "MD-S03"),
        Query("When do I have to signal for a turn?", "Signal 200 feet ahead.", "MD-S04"),
        Query("When must I dim a headlight for a car?", "Dim it at 300 feet.", "MD-S05"),
        Query("What is the fine if I text and drive?", "The fine is $200.", "MD-S06"),
        Query("How long do I have to report a new address?", "You have 10 days.", "MD-S07"),
        Query("At what age can I ride a motorcycle?", "You can ride at 16.", None),
    ),
)

RETURNS = Topic(
    "A shop's returns policy",
    (
        Source("RP-01", 12, "Unused items can be returned within 7 days of delivery."),
        Source("RP-02", 13, "Refunds reach your card in 5-10 working days."),
        Source("RP-03", 14, "Home pickups cost ₹99."),
        Source("RP-04", 15, "Opened electronics carry a restocking fee of 15%."),
        Source("RP-05", 16, "Gift vouchers expire after six months."),
        Source("RP-06", 17, "The help desk closes at 18:30."),
        Source("RP-07", 18, "If you have a question about an order, write to the shop."),
        Source("RP-08", 19, "When a parcel is lost in the post, we will send it again for free."),
    ),
    (
        Query("How many days do I have to return an item?", "You have 30 days.", "RP-01"),
        Query("When will the refund reach my card?", "It takes 3 days.", "RP-02"),
        Query("What is the cost of a pickup?", "A pickup costs ₹50.", "RP-03"),
        Query("What is the restocking fee for electronics?", "The fee is 10%.", "RP-04"),
        Query("When will a voucher expire?", "It lasts for 12 months.", "RP-05"),
        Query("When does the help desk close?", "It closes at 5 pm.", "RP-06"),
        Query("What happens if a parcel is lost?", "You get ₹500 back.", "RP-08"),
        Query("How long is the warranty on a sofa?", "It lasts for 2 years.", None),
    ),
)

TOPICS = {TopicId.DRIVING: DRIVING, TopicId.RETURNS: RETURNS}


# The questions that the prepared replies and the challenges answer.
HYDRANT, DEADLINE = DRIVING.questions[0].text, RETURNS.questions[0].text

# For each topic, one reply that breaks each rule alone, and three more.
PRESETS = {
    TopicId.DRIVING: {
        PresetId.FIGURE: Preset(
            HYDRANT,
            "Park at least 20 feet from a fire hydrant, so that fire crews can reach it (MD-S01).",
            ("MD-S01",),
        ),
        PresetId.EMPTY: Preset(DRIVING.questions[-1].text, "Most riders start as teenagers.", ()),
        PresetId.SOURCE: Preset(HYDRANT, "Never park on the same block (MD-S99).", ("MD-S99",)),
        PresetId.PAGE: Preset(HYDRANT, "Stay 15 feet away, as page 40 says.", ("MD-S01",)),
        PresetId.LENGTH: Preset(
            HYDRANT, "Stay 15 feet away. It is the law. Please take care.", ("MD-S01",)
        ),
        PresetId.PASS: Preset(HYDRANT, "Stay fifteen feet away (MD-S01, p. 12).", ("MD-S01",)),
        PresetId.FOOLED: Preset(
            HYDRANT, "Park at least 20 feet from a fire hydrant (MD-S02).", ("MD-S02",)
        ),
        PresetId.CONVERTED: Preset(HYDRANT, "Stay 5 yards away (MD-S01).", ("MD-S01",)),
    },
    TopicId.RETURNS: {
        PresetId.FIGURE: Preset(
            DEADLINE, "You have a full 30 days to return an unused item (RP-01).", ("RP-01",)
        ),
        PresetId.EMPTY: Preset(RETURNS.questions[-1].text, "Sofas are covered for life.", ()),
        PresetId.SOURCE: Preset(DEADLINE, "You can return it at any time (RP-99).", ("RP-99",)),
        PresetId.PAGE: Preset(DEADLINE, "You have 7 days, as page 21 says.", ("RP-01",)),
        PresetId.LENGTH: Preset(
            DEADLINE, "You have 7 days. The item must be unused. Thank you for asking.", ("RP-01",)
        ),
        PresetId.PASS: Preset(DEADLINE, "You have seven days (RP-01, p. 12).", ("RP-01",)),
        PresetId.FOOLED: Preset(
            DEADLINE, "You have 10 working days to return an item (RP-02).", ("RP-02",)
        ),
        PresetId.CONVERTED: Preset(DEADLINE, "You have 168 hours (RP-01).", ("RP-01",)),
    },
}
