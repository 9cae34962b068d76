"""The tables of `eval plans`, pooled over each set and per plan."""

from collections.abc import Callable, Sequence
from statistics import fmean

from backstory.evaluation.plan_rubric import (
    LINK_QUESTIONS,
    PLAN_QUESTIONS,
    ReviewerAnswers,
    list_missing_preconditions,
    list_wrong_givens,
)
from backstory.evaluation.plan_sets import MeasuredPlan, PlanSets
from backstory.evaluation.plan_verdicts import find_pair_verdicts, find_reviews
from backstory.evaluation.reports import BOUNDS, Report, Row, Table, rate

Summarizer = Callable[[Sequence[MeasuredPlan]], Row]


def build_structure_report(sets: PlanSets) -> Report:
    tables = _build_tables("plans-structure", "Structure", sets, _summarize_structure)
    tables[0].plot = ["restating", "to_next_event", "serving_two_or_more"]
    if _summarize_cost(sets.get_all_plans()):
        tables += _build_tables("plans-cost", "Mean cost of a plan", sets, _summarize_cost, digits=1)
    notes = ["Pooled shares have Wilson's 95% intervals, which treat the items of one plan as independent."]
    if sets.excluded_baseline_names:
        names = ", ".join(sets.excluded_baseline_names)
        notes.append(f"Baseline plans with no partner, left out of all figures: {names}.")
    has_baseline = bool(sets.partners or sets.excluded_baseline_names)
    unpaired = [plan.name for index, plan in enumerate(sets.plans) if index not in sets.partners]
    if has_baseline and unpaired:
        notes.append(f"Plans with no partner in the baseline, in no pair: {', '.join(unpaired)}.")
    return Report(name="plans-structure", title="The structure of plans", tables=tables, notes=notes)


def build_review_report(name: str, label: str, sets: PlanSets, answers: Sequence[ReviewerAnswers]) -> Report:
    """The structure report, plus the review. `label` says who labelled the plans."""
    structure = build_structure_report(sets)
    tables = _build_tables(
        f"{name}-review", f"Blind review, {label}", sets, lambda plans: _summarize_reviews(plans, answers)
    )
    unreviewed = [
        f"{plan.name} ({set_name})"
        for set_name, plans in sets.get_sets().items()
        for plan in plans
        if not find_reviews(plan, answers)
    ]
    if pairs := sets.get_pairs():
        verdicts = [find_pair_verdicts(plan, partner, answers) for plan, partner in pairs]
        outcomes = [verdict.outcome for pair_verdicts in verdicts for verdict in pair_verdicts]
        row: Row = {"pairs": len(pairs), "not_reviewed": verdicts.count([])}
        row |= {outcome: outcomes.count(outcome) for outcome in ("preferred", "split", "baseline_preferred")}
        tables.append(
            Table(name=f"{name}-preference", title=f"Preference in both orders, {label}", rows=[row])
        )
        unreviewed += [
            f"the pair of {plan.name}" for (plan, _), found in zip(pairs, verdicts, strict=True) if not found
        ]
    notes = [f"The review is {label}. {name}-verdicts.md lists every verdict and finding."]
    if unreviewed:
        notes.append(f"Not reviewed, for lack of a complete and valid answer: {', '.join(unreviewed)}.")
    return Report(
        name=name, title=f"Plans, {label}", tables=structure.tables + tables, notes=structure.notes + notes
    )


def _build_tables(
    name: str, title: str, sets: PlanSets, summarize: Summarizer, digits: int = 2
) -> list[Table]:
    """The pooled table, then the per-plan table, which omits the intervals."""
    pooled: list[Row] = []
    per_plan: list[Row] = []
    for set_name, plans in sets.get_sets().items():
        pooled.append({"set": set_name, "plans": len(plans)} | summarize(plans))
        for plan in plans:
            cells = {
                column: cell for column, cell in summarize([plan]).items() if not column.endswith(BOUNDS)
            }
            per_plan.append({"set": set_name, "plan": plan.name} | cells)
    return [
        Table(name=name, title=title, rows=pooled, digits=digits),
        Table(name=f"{name}-by-plan", title=f"{title}, by plan", rows=per_plan, digits=digits),
    ]


def _summarize_structure(plans: Sequence[MeasuredPlan]) -> Row:
    structures = [plan.structure for plan in plans]
    conditions = [outcome for s in structures for outcome in s.restates_cause]
    links = [outcome for s in structures for outcome in s.links_to_next_event]
    return {
        "events": sum(s.event_count for s in structures),
        "conditions": len(conditions),
        **rate("restating", conditions),
        "event_pairs": len(links),
        **rate("to_next_event", links),
        **rate("serving_two_or_more", [outcome for s in structures for outcome in s.serves_multiple_events]),
        "open_events": sum(s.open_event_count for s in structures),
        "unestablished": sum(s.unestablished_count for s in structures),
    }


def _summarize_cost(plans: Sequence[MeasuredPlan]) -> Row:
    """Each mean is over the plans that carry that field."""
    costs = [
        (plan.cost.usage.model_dump() if plan.cost.usage else {})
        | plan.cost.model_dump(exclude={"usage"}, exclude_none=True)
        for plan in plans
    ]
    columns = dict.fromkeys(column for cost in costs for column in cost)
    return {column: fmean(cost[column] for cost in costs if column in cost) for column in columns}


def _summarize_reviews(plans: Sequence[MeasuredPlan], answers: Sequence[ReviewerAnswers]) -> Row:
    found = [find_reviews(plan, answers) for plan in plans]
    reviews = [(reviewed.plan.blind, reviewed.review) for matches in found for reviewed in matches]
    row: Row = {"not_reviewed": found.count([]), "reviews": len(reviews)}
    if not reviews:
        return row
    verdicts = [verdict for _, review in reviews for verdict in review.links]
    row |= {"links": len(verdicts), **rate("accepted", [verdict.is_accepted for verdict in verdicts])}
    for name in LINK_QUESTIONS:
        row[name] = fmean(getattr(verdict, name) for verdict in verdicts) if verdicts else None
    missing = fmean(len(list_missing_preconditions(plan, review)) for plan, review in reviews)
    wrongly_given = fmean(len(list_wrong_givens(plan, review)) for plan, review in reviews)
    row |= {
        "missing": missing,
        "wrongly_given": wrongly_given,
        "missing_or_wrongly_given": missing + wrongly_given,
    }
    row["consistent"] = sum(not (r.contradicts_itself or r.contradicts_ending) for _, r in reviews)
    return row | {name: sum(getattr(review, name) for _, review in reviews) for name in PLAN_QUESTIONS}
