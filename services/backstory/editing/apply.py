"""The one way that a writer's change reaches a stored plan."""

from backstory.editing.edits import Edit, Intend
from backstory.editing.review import check_plan
from backstory.errors import ConflictError, NotFoundError
from backstory.plan.graph_ops import close_changed_events
from backstory.plan.model import Plan
from backstory.store.plans import load_plan, save_plan, undo_plan
from backstory.studio import Studio


def edit_plan(studio: Studio, plan_id: str, edit: Edit, revision: int | None = None) -> tuple[Plan, str]:
    """The changed plan, and what was done. With `revision`, only if the plan is still at it."""
    before = plan_at(studio, plan_id, revision)
    if isinstance(edit, Intend) and edit.key not in before.intended:
        keys = {fault.key for fault in check_plan(studio, before).faults}
        if edit.key not in keys:
            raise NotFoundError(
                f'The plan has no fault "{edit.key[:60]}". `backstory check` shows their keys.'
            )
    after = before.model_copy(deep=True)
    change = edit.apply(after, studio.settings)
    close_changed_events(before, after)
    return commit(studio, before, after, change), change


def undo(studio: Studio, plan_id: str, revision: int | None = None) -> Plan:
    before = plan_at_rest(studio, plan_id, revision)
    return _reselect(studio, before, undo_plan(studio.store, plan_id, before.revision))


def plan_at(studio: Studio, plan_id: str, revision: int | None) -> Plan:
    plan = load_plan(studio.store, plan_id)
    if revision not in (None, plan.revision):
        raise ConflictError(f"Plan {plan_id} was changed meanwhile. Look at it again, then retry.")
    return plan


def plan_at_rest(studio: Studio, plan_id: str, revision: int | None) -> Plan:
    """For changes that can't share a plan with the job that is growing it."""
    plan = plan_at(studio, plan_id, revision)
    if plan.status in ("queued", "running"):
        raise ConflictError(f"Plan {plan_id} is still {plan.status}. Wait, or use `backstory jobs cancel`.")
    return plan


def commit(studio: Studio, before: Plan, after: Plan, change: str) -> Plan:
    if after == before:
        return before
    return _reselect(studio, before, save_plan(studio.store, before, after, change))


def _reselect(studio: Studio, before: Plan, after: Plan) -> Plan:
    def scored(plan: Plan) -> object:
        graph = [(c.id, c.established_by, c.enables) for c in plan.conditions]
        return [(event.id, event.text, event.keep) for event in plan.events], graph

    if scored(before) == scored(after):
        return after
    from backstory.selection.select import refresh

    return refresh(studio, after)
