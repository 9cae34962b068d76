"""A writer's changes to a plan. Each names the revision that it was made on."""

from fastapi import APIRouter
from pydantic import BaseModel

from backstory.editing.analyze import submit_analysis
from backstory.editing.apply import edit_plan, undo
from backstory.editing.edits import Edit
from backstory.editing.regrow import RegrowRequest, pick_alternative, submit_growth, submit_regrow
from backstory.jobs.model import Job
from backstory.planning.report import plan_report
from backstory.web.routes.parameters import AtRevision, Document, Spending, TheStudio

router = APIRouter(prefix="/plans/{plan_id}", tags=["editing"])


class NewEdit(AtRevision):
    edit: Edit


class Regrowth(Spending, AtRevision, RegrowRequest):
    pass


class Growth(Spending, AtRevision):
    events: int
    hint: str | None = None


class AnalysisBody(Spending, AtRevision):
    pass


class Pick(BaseModel):
    number: int
    job: str | None = None


@router.post("/edits")
def edit(studio: TheStudio, plan_id: str, asked: NewEdit) -> Document:
    """Reword, add, remove, link, move or pin an event, or rewrite a scene. Gives the changed plan."""
    plan, _ = edit_plan(studio, plan_id, asked.edit, asked.revision)
    return plan_report(studio, plan)


@router.post("/undo")
def undo_change(studio: TheStudio, plan_id: str, asked: AtRevision) -> Document:
    return plan_report(studio, undo(studio, plan_id, asked.revision))


@router.post("/regrow", status_code=202)
def regrow(studio: TheStudio, plan_id: str, asked: Regrowth) -> Job:
    """Replace what led to an event. With several `alternatives`, the job's result lists them to pick from."""
    request = RegrowRequest.model_validate(asked.model_dump())
    return submit_regrow(studio, plan_id, request, asked.revision, **asked.queued())


@router.post("/analyze", status_code=202)
def analyze_events(studio: TheStudio, plan_id: str, asked: AnalysisBody) -> Job:
    """Infer what the added or reworded events need and bring about, and verify their links."""
    return submit_analysis(studio, plan_id, asked.revision, **asked.queued())


@router.post("/pick")
def pick(studio: TheStudio, plan_id: str, asked: Pick) -> Document:
    """Take one of the alternatives, unless the plan has changed since they were grown."""
    return plan_report(studio, pick_alternative(studio, plan_id, asked.number, asked.job))


@router.post("/grow", status_code=202)
def grow_further(studio: TheStudio, plan_id: str, asked: Growth) -> Job:
    """Add this many events."""
    return submit_growth(studio, plan_id, asked.events, asked.hint, asked.revision, **asked.queued())
