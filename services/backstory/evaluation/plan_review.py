"""The blind review of plans by the configured model, as a job."""

from pathlib import Path
from typing import Any

from backstory.errors import BadReplyError
from backstory.evaluation import plan_rubric as rubric
from backstory.evaluation.blind_plan import BlindPlan, format_plan
from backstory.evaluation.plan_report import build_review_report
from backstory.evaluation.plan_rubric import PlanReview, Preference, ReviewerAnswers
from backstory.evaluation.plan_sets import PlanSets
from backstory.evaluation.plan_verdicts import write_verdicts
from backstory.evaluation.reports import Report
from backstory.jobs.run import Run
from backstory.llm.asking import structured
from backstory.llm.question import Question, conversation, step_for

TOKENS_PER_LINK = 40
FINDINGS_TOKENS = 1_200
PREFERENCE_TOKENS = 400

ROLE = f"You are a careful story editor. {rubric.NOTATION} Judge only what is written, and reply in JSON."
REVIEW_INSTRUCTIONS = "\n".join(
    [
        ROLE,
        "",
        "links: exactly one entry for each numbered link, with three separate verdicts.",
        *(f"- {name}: {text} {rubric.LINK_EXAMPLES[name]}" for name, text in rubric.LINK_QUESTIONS.items()),
        f"missing: {rubric.MISSING_QUESTION} Give each once, with the number of the event that needs it.",
        f"wrongly_given: {rubric.GIVEN_QUESTION} Give their numbers.",
        "explanation: In at most three sentences, name any contradiction, and any gap before the ending.",
        *(f"{name}: {text}" for name, text in rubric.PLAN_QUESTIONS.items()),
    ]
)
PREFERENCE_INSTRUCTIONS = f"{ROLE}\n\nreason: At most two sentences.\npreferred: A or B."


def review_plans(run: Run) -> Report:
    sets = PlanSets.model_validate(run.job.params["sets"])
    reviews = {format_plan(plan.blind): _build_review_question(plan.blind) for plan in sets.get_all_plans()}
    preferences = {texts: _build_preference_question(*texts) for texts in sets.format_ordered_pairs()}
    results = _ask_concurrently(run, [*reviews.values(), *preferences.values()])
    answers = ReviewerAnswers(
        run.job.model,
        {text: results[q.step] for text, q in reviews.items() if q.step in results},
        {texts: results[q.step] for texts, q in preferences.items() if q.step in results},
    )
    label = f"model-labelled by {run.job.model}"
    report = build_review_report("plans", label, sets, [answers])
    write_verdicts(report, sets, [answers], Path(run.job.params["out"]))
    return report


def _build_review_question(plan: BlindPlan) -> Question[PlanReview]:
    prompt = f"{format_plan(plan)}\n\nLinks to judge: {len(plan.links)}. Givens: {len(plan.givens)}."
    messages = conversation(REVIEW_INSTRUCTIONS, prompt)
    return structured(
        step_for("review", messages),
        messages,
        PlanReview,
        max_tokens=FINDINGS_TOKENS + TOKENS_PER_LINK * len(plan.links),
        temperature=0,
        check=lambda review: rubric.validate_review(plan, review),
    )


def _build_preference_question(text_a: str, text_b: str) -> Question[Preference]:
    prompt = f"Plan A\n{text_a}\n\nPlan B\n{text_b}\n\n{rubric.PREFERENCE_QUESTION}"
    messages = conversation(PREFERENCE_INSTRUCTIONS, prompt)
    step = step_for("preference", messages)
    return structured(step, messages, Preference, max_tokens=PREFERENCE_TOKENS, temperature=0)


def _ask_concurrently(run: Run, questions: list[Question[Any]]) -> dict[str, Any]:
    """The usable answers, by step. `ask_in_lanes` would serialize the requests to a loopback address."""
    # Steps are hashes, so this order doesn't reveal which set a plan is in.
    questions = sorted(questions, key=lambda question: question.step)
    run.report("Reviewing", 0, len(questions))
    results = {}
    for count, (question, answer) in enumerate(zip(questions, run.ask_all(questions), strict=True), 1):
        if not isinstance(answer, BadReplyError):
            results[question.step] = answer
        run.report("Reviewing", count, len(questions))
    return results
