"""The questions of the blind review and the types of their answers, for a model and for people alike."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel

from backstory.evaluation.blind_plan import BlindPlan
from backstory.evaluation.plan_structure import normalize_text

NOTATION = (
    "A story plan lists events in the order in which they happen, and the last is the ending. Under each "
    "event are the conditions that it is said to need. A condition comes from another event (a link: "
    "cause → condition → effect), is given (true before the story starts), or is not yet established."
)
# Each key is a field of LinkVerdict.
LINK_QUESTIONS = {
    "is_state": "Is the condition a state that says more than that its cause happened?",
    "is_caused": "Does the cause make the condition true?",
    "is_needed": "Does the effect need the condition: without it, the effect could not happen, or its "
    "actor would not do it?",
}
LINK_EXAMPLES = {
    "is_state": 'Yes: "Evelyn has proof of the poisoning". No: "Evelyn has investigated the farm".',
    "is_caused": 'Yes: "Edith took the key from the coat" → "Edith has the key". '
    'No: "Vic spotted the car" → "Mara trusts Ludo".',
    "is_needed": 'Yes: "Edith has the key" → "Edith unlocked the sluice house". '
    'No: "Marcus has a test booking" → "Marcus mended the roof".',
}
MISSING_QUESTION = (
    "Which preconditions are missing? One is missing if an event could not happen without it, or its actor "
    "would not act, the plan does not list it for that event, and a reader would ask how it came about. "
    "Leave out what goes without saying, and those marked [not yet established], which are already counted "
    "as missing."
)
GIVEN_QUESTION = (
    "Which givens need a cause? One does if a reader would not accept it as part of the opening situation, "
    "so that an event of the story should bring it about."
)
# Each key is a field of PlanReview.
PLAN_QUESTIONS = {
    "contradicts_itself": "Do any of the plan's events or conditions contradict each other?",
    "contradicts_ending": "Does anything in the plan contradict what the ending states or presupposes?",
    "ending_follows": "Does the ending follow from its causes in the plan?",
}
PREFERENCE_QUESTION = "Both plans lead to the same ending. Which would a writer rather have to write from?"

Letter = Literal["A", "B"]


class LinkVerdict(BaseModel):
    link: int
    is_state: bool
    is_caused: bool
    is_needed: bool

    @property
    def is_accepted(self) -> bool:
        return self.is_state and self.is_caused and self.is_needed


class MissingPrecondition(BaseModel):
    event: int
    precondition: str


class PlanReview(BaseModel):
    links: list[LinkVerdict]
    missing: list[MissingPrecondition]
    wrongly_given: list[int]
    explanation: str
    contradicts_itself: bool
    contradicts_ending: bool
    ending_follows: bool


class Preference(BaseModel):
    reason: str
    preferred: Letter


@dataclass
class ReviewerAnswers:
    """One reviewer's usable answers, keyed by the plan texts that were shown, as `format_plan` gives them."""

    reviewer: str
    reviews: dict[str, PlanReview] = field(default_factory=dict)
    preferences: dict[tuple[str, str], Preference] = field(default_factory=dict)  # by (plan A, plan B)


def validate_review(plan: BlindPlan, review: PlanReview) -> None:
    """Raises ValueError unless each link has exactly one verdict and each cited number exists."""
    verdict_counts = Counter(verdict.link for verdict in review.links)
    for number in range(1, len(plan.links) + 1):
        if verdict_counts[number] != 1:
            raise ValueError(
                f"link {number} has {verdict_counts[number]} verdicts, "
                f"and each of links 1 to {len(plan.links)} needs exactly one"
            )
    for label, numbers, count in (
        ("link", list(verdict_counts), len(plan.links)),
        ("given", review.wrongly_given, len(plan.givens)),
        ("event", [missing.event for missing in review.missing], len(plan.events)),
    ):
        for number in numbers:
            if not 1 <= number <= count:
                raise ValueError(f"there is no {label} {number}: the plan has {count}")


def list_missing_preconditions(plan: BlindPlan, review: PlanReview) -> list[MissingPrecondition]:
    """The plan's unestablished conditions, whatever the reviewer says, then the reviewer's. Each once."""
    unestablished = [MissingPrecondition(event=c.events[0], precondition=c.text) for c in plan.unestablished]
    unique: dict[str, MissingPrecondition] = {}
    for missing in (*unestablished, *review.missing):
        unique.setdefault(normalize_text(missing.precondition), missing)
    return list(unique.values())


def list_wrong_givens(plan: BlindPlan, review: PlanReview) -> list[str]:
    return [plan.givens[number - 1].text for number in sorted(set(review.wrongly_given))]
