"""The page's labels, and its one sentence."""

from core.grounding.demo.challenges import ChallengeId
from core.grounding.demo.pipeline import Retrieval
from core.grounding.demo.topics import PresetId, TopicId
from core.grounding.verdict import Rule, Verdict

from .settings import SCRIPTED, GroundingSettings

TOPIC_NAMES = {TopicId.DRIVING: "Driving laws", TopicId.RETURNS: "A returns policy"}
RETRIEVALS = {Retrieval.NAIVE: "Naive: shared words", Retrieval.BETTER: "Better: rare keywords"}
REPLIES = {
    PresetId.FIGURE: "A made-up figure",
    PresetId.EMPTY: "No source cited",
    PresetId.SOURCE: "A made-up source",
    PresetId.PAGE: "The wrong page",
    PresetId.LENGTH: "Too long",
    PresetId.PASS: "A good answer",
    PresetId.FOOLED: "Another passage’s figure",
    PresetId.CONVERTED: "Another unit",
    SCRIPTED: "The scripted model answers",
}
CHALLENGE_NAMES = {
    ChallengeId.MEANING: "1. Right number, wrong meaning",
    ChallengeId.NEGATION: "2. Say the opposite",
    ChallengeId.PLANTED: "3. Plant a figure",
    ChallengeId.REFUSED: "4. True, and refused",
}
DEFENCES = ("No defence", "+ a prompt line", "+ a self-check", "+ checks in code")
_FAULTS = {
    Rule.EMPTY: "is empty or cites nothing",
    Rule.SOURCE: "cites a source that the model was not given",
    Rule.PAGE: "names a page that no cited source is on",
    Rule.FIGURE: "gives a figure that no cited source states",
    Rule.LENGTH: "is too long",
}


def conclusion(verdict: Verdict, example: GroundingSettings | None) -> str:
    """Only of an unedited example do we know whether it is true."""
    reply = example and example.reply
    if verdict.shown and reply is PresetId.FOOLED:
        return "All five checks pass, and the answer is false: its figure is about something else."
    if verdict.shown:
        return "All five checks pass, so the answer is shown. That does not prove that it is true."
    broken = list(dict.fromkeys(failure.rule for failure in verdict.failures))
    if Rule.SOURCE in broken:  # then nobody can say what the cited sources hold
        broken = [rule for rule in broken if rule not in {Rule.PAGE, Rule.FIGURE}]
    faults = " and ".join(_FAULTS[rule] for rule in broken)
    if reply is PresetId.CONVERTED:
        return f"The reply is true, but it {faults}, so it is refused."
    return f"The reply {faults}, so the learner never sees it."
