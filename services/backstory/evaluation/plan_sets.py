"""The input of `eval plans`: the measured plans, and their partners in the baseline."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel

from backstory.evaluation.blind_plan import BlindPlan, anonymize_plan, format_plan
from backstory.evaluation.plan_structure import PlanStructure, measure_structure, normalize_text
from backstory.jobs.model import Usage
from backstory.plan.model import Plan
from backstory.settings import Settings


class PlanCost(BaseModel):
    """Optional top-level fields of a plan file."""

    usage: Usage | None = None
    seconds: float | None = None
    first_seconds: float | None = None


class LoadedPlan(NamedTuple):
    name: str
    plan: Plan
    cost: PlanCost


class MeasuredPlan(BaseModel):
    name: str
    blind: BlindPlan
    structure: PlanStructure
    cost: PlanCost


class PlanSets(BaseModel):
    """Plain data, stored as a job's parameters and as the key of a review sheet."""

    plans: list[MeasuredPlan]
    partners: dict[int, MeasuredPlan] = {}  # baseline plans, by index in `plans`
    excluded_baseline_names: list[str] = []

    def get_sets(self) -> dict[str, list[MeasuredPlan]]:
        return {"plans": self.plans} | ({"baseline": list(self.partners.values())} if self.partners else {})

    def get_all_plans(self) -> list[MeasuredPlan]:
        return [*self.plans, *self.partners.values()]

    def get_pairs(self) -> list[tuple[MeasuredPlan, MeasuredPlan]]:
        return [(self.plans[index], partner) for index, partner in self.partners.items()]

    def format_ordered_pairs(self) -> list[tuple[str, str]]:
        """The texts of (plan A, plan B) for each pair, in both orders."""
        pairs = [(format_plan(plan.blind), format_plan(partner.blind)) for plan, partner in self.get_pairs()]
        return [ordered for first, second in pairs for ordered in ((first, second), (second, first))]


def build_plan_sets(
    settings: Settings, plans: Sequence[LoadedPlan], baseline: Sequence[LoadedPlan]
) -> PlanSets:
    """Pairs are one to one. Plans that share an ending are paired in input order."""
    unpaired = dict(enumerate(baseline))
    endings = {index: normalize_text(loaded.plan.ending.text) for index, loaded in unpaired.items()}
    partners = {}
    for index, loaded in enumerate(plans):
        ending = normalize_text(loaded.plan.ending.text)
        match = next((candidate for candidate in unpaired if endings[candidate] == ending), None)
        if match is not None:
            partners[index] = _measure_plan(settings, unpaired.pop(match))
    return PlanSets(
        plans=[_measure_plan(settings, loaded) for loaded in plans],
        partners=partners,
        excluded_baseline_names=[loaded.name for loaded in unpaired.values()],
    )


def _measure_plan(settings: Settings, loaded: LoadedPlan) -> MeasuredPlan:
    return MeasuredPlan(
        name=loaded.name,
        blind=anonymize_plan(loaded.plan),
        structure=measure_structure(settings, loaded.plan),
        cost=loaded.cost,
    )
