"""Two sets of sources, with questions. All of it is invented for teaching: none of it is law."""

from dataclasses import dataclass
from enum import StrEnum

from .verdict import Source


class TopicId(StrEnum):
    DRIVING = "driving"
    RETURNS = "returns"


@dataclass(frozen=True)
class Question:
    text: str
    guess: str  # what the scripted model says when it has read nothing useful
    answered_by: str | None  # the passage that holds the answer; only the score sheet sees this


@dataclass(frozen=True)
class Topic:
    title: str
    sources: tuple[Source, ...]
    questions: tuple[Question, ...]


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
        Question(
            "How far from a fire hydrant must I park?", "Park at least 20 feet away.", "MD-S01"
        ),
        Question("How close to a crosswalk may I park?", "Leave at least 30 feet.", "MD-S02"),
        Question("What is the speed limit in a school zone?", "The limit is 20 mph.", "MD-S03"),
        Question("When do I have to signal for a turn?", "Signal 200 feet ahead.", "MD-S04"),
        Question("When must I dim a headlight for a car?", "Dim it at 300 feet.", "MD-S05"),
        Question("What is the fine if I text and drive?", "The fine is $200.", "MD-S06"),
        Question("How long do I have to report a new address?", "You have 10 days.", "MD-S07"),
        Question("At what age can I ride a motorcycle?", "You can ride at 16.", None),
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
        Question("How many days do I have to return an item?", "You have 30 days.", "RP-01"),
        Question("When will the refund reach my card?", "It takes 3 days.", "RP-02"),
        Question("What is the cost of a pickup?", "A pickup costs ₹50.", "RP-03"),
        Question("What is the restocking fee for electronics?", "The fee is 10%.", "RP-04"),
        Question("When will a voucher expire?", "It lasts for 12 months.", "RP-05"),
        Question("When does the help desk close?", "It closes at 5 pm.", "RP-06"),
        Question("What happens if a parcel is lost?", "You get ₹500 back.", "RP-08"),
        Question("How long is the warranty on a sofa?", "It lasts for 2 years.", None),
    ),
)

TOPICS = {TopicId.DRIVING: DRIVING, TopicId.RETURNS: RETURNS}
