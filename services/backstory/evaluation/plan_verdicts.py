"""The reviewers' answers matched to their plans, and the files that list them in full."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from backstory.evaluation.blind_plan import format_plan
from backstory.evaluation.plan_rubric import (
    PLAN_QUESTIONS,
    PlanReview,
    Preference,
    ReviewerAnswers,
    list_missing_preconditions,
    list_wrong_givens,
)
from backstory.evaluation.plan_sets import MeasuredPlan, PlanSets
from backstory.evaluation.reports import Report, Row, Table, write_report


class ReviewedPlan(NamedTuple):
    plan: MeasuredPlan
    reviewer: str
    review: PlanReview


class PairVerdict(NamedTuple):
    """`as_a` is the answer with the plan shown as A and its baseline partner as B; `as_b` is the reverse."""

    reviewer: str
    as_a: Preference
    as_b: Preference

    @property
    def outcome(self) -> str:
        if self.as_a.preferred == self.as_b.preferred:
            return "split"
        return "preferred" if self.as_a.preferred == "A" else "baseline_preferred"


def find_reviews(plan: MeasuredPlan, answers: Sequence[ReviewerAnswers]) -> list[ReviewedPlan]:
    text = format_plan(plan.blind)
    return [ReviewedPlan(plan, a.reviewer, a.reviews[text]) for a in answers if text in a.reviews]


def find_pair_verdicts(
    plan: MeasuredPlan, partner: MeasuredPlan, answers: Sequence[ReviewerAnswers]
) -> list[PairVerdict]:
    """A reviewer who answered only one order gives no verdict."""
    first, second = format_plan(plan.blind), format_plan(partner.blind)
    return [
        PairVerdict(a.reviewer, a.preferences[first, second], a.preferences[second, first])
        for a in answers
        if (first, second) in a.preferences and (second, first) in a.preferences
    ]


def write_verdicts(
    report: Report, sets: PlanSets, answers: Sequence[ReviewerAnswers], output_directory: Path
) -> None:
    """Writes the verdicts behind `report` to NAME-verdicts.md, and each of its tables to a CSV file."""
    links: list[Row] = []
    findings: list[Row] = []
    for set_name, plans in sets.get_sets().items():
        for reviewed in (reviewed for plan in plans for reviewed in find_reviews(plan, answers)):
            labels = {"set": set_name, "plan": reviewed.plan.name, "reviewer": reviewed.reviewer}
            links += [labels | row for row in _build_link_rows(reviewed)]
            findings += [labels | {"finding": kind, "text": text} for kind, text in _list_findings(reviewed)]
    preferences: list[Row] = [
        {"plan": plan.name, "baseline": partner.name, "reviewer": verdict.reviewer}
        | {"outcome": verdict.outcome, "reason_as_A": verdict.as_a.reason, "reason_as_B": verdict.as_b.reason}
        for plan, partner in sets.get_pairs()
        for verdict in find_pair_verdicts(plan, partner, answers)
    ]
    # Empty tables are written too, to replace an earlier run's files.
    tables = [
        Table(name=f"{report.name}-findings", title="Findings", rows=findings),
        Table(name=f"{report.name}-pairs", title="Pairs", rows=preferences),
        Table(name=f"{report.name}-links", title="Links", rows=links),
    ]
    write_report(Report(name=f"{report.name}-verdicts", title=report.title, tables=tables), output_directory)


def _build_link_rows(reviewed: ReviewedPlan) -> Iterator[Row]:
    plan = reviewed.plan.blind
    verdicts = sorted(reviewed.review.links, key=lambda verdict: verdict.link)
    for link, verdict in zip(plan.links, verdicts, strict=True):
        yield {
            "link": verdict.link,
            "cause": plan.events[link.cause - 1],
            "condition": link.condition,
            "effect": plan.events[link.effect - 1],
            **verdict.model_dump(exclude={"link"}),
            "accepted": verdict.is_accepted,
        }


def _list_findings(reviewed: ReviewedPlan) -> Iterator[tuple[str, str]]:
    plan, review = reviewed.plan.blind, reviewed.review
    for missing in list_missing_preconditions(plan, review):
        yield "missing", f"{missing.precondition} (for: {plan.events[missing.event - 1]})"
    for given in list_wrong_givens(plan, review):
        yield "wrongly_given", given
    for name in PLAN_QUESTIONS:
        yield name, "yes" if getattr(review, name) else "no"
    if review.explanation:
        yield "explanation", review.explanation
