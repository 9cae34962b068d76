"""Removing events and preconditions from a plan, and updating which events are open, in place."""

from collections.abc import Set

from backstory.plan.model import Condition, Plan


def detach_conditions(plan: Plan, conditions: list[Condition], users: Set[str]) -> None:
    """These events no longer need these conditions. One that then says nothing more is dropped."""
    idle = set()
    for condition in conditions:
        needed, condition.enables = condition.enables, [e for e in condition.enables if e not in users]
        # What an event brings about still happens, and may clash with something else.
        if needed and not condition.enables and not (condition.established_by and condition.relation):
            idle.add(condition.id)
    plan.conditions = [condition for condition in plan.conditions if condition.id not in idle]


def remove_events(plan: Plan, events: Set[str]) -> None:
    """Removes events. What they established for others is left as a plot hole, for `check` to show."""
    plan.events = [event for event in plan.events if event.id not in events]
    plan.skeleton = [event for event in plan.skeleton if event not in events]
    detach_conditions(plan, plan.conditions, events)
    plan.conditions = [c for c in plan.conditions if c.enables or c.established_by not in events]
    for condition in plan.conditions:
        condition.ended_by = [event for event in condition.ended_by if event not in events]
        if condition.established_by in events:
            condition.established_by = None
    # The ids are free again, and a new event must not inherit a pardon.
    plan.intended = [key for key in plan.intended if events.isdisjoint(key.split(":"))]


def close_changed_events(before: Plan, after: Plan) -> None:
    """Closes, in `after`, each open event whose last unmet precondition was met, or that lost a cause.

    `check` reports no unmet precondition of an open event, and a lost cause is a plot hole.
    """
    met_before = {condition.id for condition in before.conditions if condition.established_by}
    waiting_before = {e for condition in before.conditions if condition.is_unmet for e in condition.enables}
    unmet = [condition for condition in after.conditions if condition.is_unmet]
    resolved = waiting_before - {e for condition in unmet for e in condition.enables}
    broken = {e for condition in unmet if condition.id in met_before for e in condition.enables}
    for event in after.events:
        event.open &= event.id not in resolved and event.id not in broken
