"""The labels of the page's menus."""

PROMPT_NAMES = {
    "france": "A common fact",
    "booking": "A booking",
    "story": "A story",
    "weather": "A tool request",
    "owner": "A fact in the prompt",
    "birthday": "An invented person",
    "trains": "Tomorrow’s trains",
}
CHOICES = {"greedy": "Greedy: the likeliest", "sample": "Sampling: a random draw"}
QUESTION_NAMES = {
    "fact": "A common fact",
    "birthday": "An invented person",
    "trains": "Tomorrow’s trains",
    "arithmetic": "Arithmetic",
    "method": "A method that does not exist",
}
OWNER_NAMES = {
    "birch": "Team Birch owns Search",
    "atlas": "Change the owner to Team Atlas",
    "reordered": "Team Birch, with the rows swapped",
    "reworded": "Swapped, and in other words",
    "removed": "Remove the fact",
    "tool_result": "Team Atlas, from a tool result",
}
