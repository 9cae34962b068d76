"""Backstory from Python and notebooks. Like the other fronts, it holds no story logic."""

import atexit
import warnings
from collections.abc import Callable, Sequence
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter, ValidationError

from backstory.editing.analyze import submit_analysis
from backstory.editing.apply import edit_plan, undo
from backstory.editing.edits import Edit
from backstory.editing.review import check_plan
from backstory.export.formats import export
from backstory.export.graphs import to_networkx
from backstory.export.saving import save
from backstory.export.svg import to_svg
from backstory.files import read_text
from backstory.jobs.model import Job, Progress
from backstory.jobs.running import run_job
from backstory.plan.faults import Fault
from backstory.plan.file import invalid, parse_plan
from backstory.plan.model import DEFAULT_EVENTS, DEFAULT_K, Event, Plan
from backstory.plan.why import why
from backstory.planning.importing import import_plan
from backstory.planning.report import with_skeleton
from backstory.planning.start import PlanRequest, submit_plan
from backstory.selection.scoring import Selection
from backstory.selection.select import select
from backstory.store.plans import load_plan
from backstory.studio import Studio
from backstory.telling.job import draft_report, submit_write
from backstory.telling.request import Order, WriteRequest, check_request

if TYPE_CHECKING:
    import networkx

OnProgress = Callable[[Progress], None] | None


class Story:
    """A plan, and what can be done with it. A notebook shows it as a picture."""

    def __init__(self, plan: Plan, studio: Studio | None = None) -> None:
        self.plan = plan
        self.studio = studio or _shared_studio()

    @property
    def id(self) -> str | None:
        """None until the plan is stored."""
        return self.plan.id

    @property
    def events(self) -> list[Event]:
        """In story order. The last is the ending."""
        return self.plan.events

    @property
    def skeleton(self) -> list[Event]:
        """The events that carry the story, as last selected."""
        self.plan = with_skeleton(self.studio, self.plan)
        kept = set(self.plan.skeleton)
        return [event for event in self.events if event.id in kept]

    @property
    def draft(self) -> str:
        return str(draft_report(self.plan)["text"])

    def select(
        self, k: int | None = None, method: str | None = None, alpha: float | None = None
    ) -> Selection:
        """Scores the events and picks the skeleton again."""
        selection = select(self.studio, self.plan, k, method, alpha)
        self.plan = self.plan.model_copy(update={"k": selection.k, "skeleton": selection.skeleton})
        return selection

    def check(self) -> list[Fault]:
        """The plot holes."""
        return check_plan(self.studio, self.plan).faults

    def why(self, event: str) -> dict[str, Any]:
        """What led to an event, and what depends on it."""
        return why(self.plan, event)

    def store(self, world: str | None = None) -> str:
        """Stores a plan that came from a file, and gives its id. The methods that change a plan call this."""
        if self.plan.id is None:
            self.plan = import_plan(self.studio, self.plan, world)
        return str(self.plan.id)

    def edit(self, op: str, **fields: object) -> None:
        """Makes one change, such as `edit("reword", event="e3", text="...")`."""
        edit: Edit = _checked(Edit, "The edit", op=op, **fields)
        self.plan, _ = edit_plan(self.studio, self.store(), edit)

    def analyze(self, *, max_tokens: int | None = None, on_progress: OnProgress = None) -> None:
        """Has the model read the events that were added or reworded, and verifies their links."""
        job = submit_analysis(self.studio, self.store(), max_tokens=max_tokens)
        self.plan = _finish(self.studio, job, on_progress)

    def undo(self) -> None:
        self.plan = undo(self.studio, self.store())

    def write(
        self,
        words: int | None = None,
        order: Order | None = None,
        *,
        only_stale: bool | None = None,
        seed: int | None = None,
        max_tokens: int | None = None,
        on_progress: OnProgress = None,
    ) -> str:
        """Tells the story, stores the draft and returns it."""
        request = _checked(WriteRequest, "The request", words=words, order=order, only_stale=only_stale)
        check_request(self.plan, request)
        plan = load_plan(self.studio.store, self.store())
        job = submit_write(self.studio, plan, request, seed=seed, max_tokens=max_tokens)
        self.plan = _finish(self.studio, job, on_progress)
        return self.draft

    def export(self, format: str, path: str | PathLike[str] | None = None) -> bytes:
        """The plan in another format, also written to `path` if there is one."""
        content = export(self.plan, format, self.studio)
        if path is not None:
            save(content, Path(path))
        return content

    def to_networkx(self) -> "networkx.MultiDiGraph[str]":
        return to_networkx(self.plan)

    def _repr_svg_(self) -> str:
        return to_svg(self.plan)

    def __repr__(self) -> str:
        return f"<Story {self.id or 'from a file'}, {len(self.events)} events: {self.plan.ending.text}>"


def grow(
    ending: str,
    *,
    events: int = DEFAULT_EVENTS,
    k: int = DEFAULT_K,
    world: str | None = None,
    premise: str = "",
    include: Sequence[str] = (),
    after: str | None = None,
    seed: int | None = None,
    max_tokens: int | None = None,
    on_progress: OnProgress = None,
    studio: Studio | None = None,
) -> Story:
    """Grows a plan backward from its ending, and stores it."""
    asked = {"events": events, "k": k, "world": world, "premise": premise, "include": include, "after": after}
    request, studio = _checked(PlanRequest, "The request", ending=ending, **asked), studio or _shared_studio()
    job = submit_plan(studio, request, seed=seed, max_tokens=max_tokens)
    return Story(_finish(studio, job, on_progress), studio)


def load(plan: str | PathLike[str], *, studio: Studio | None = None) -> Story:
    """A stored plan by its id, or a plan file, which needs no database."""
    if isinstance(plan, str) and plan.startswith("p-") and not Path(plan).suffix:
        return Story(load_plan((studio or _shared_studio()).store, plan), studio)
    return Story(parse_plan(read_text(Path(plan)), str(plan)), studio)


@cache
def _shared_studio() -> Studio:
    atexit.register((studio := Studio()).close)
    return studio


def _checked(shape: Any, name: str, /, **fields: object) -> Any:
    try:
        return TypeAdapter(shape).validate_python(fields)
    except ValidationError as error:
        raise invalid(name, error) from error


def _finish(studio: Studio, job: Job, on_progress: OnProgress) -> Plan:
    job = run_job(studio, job.id, on_progress)
    if job.status != "done":
        advice = f"`backstory jobs resume {job.id}` goes on from there."
        warnings.warn(f"Job {job.id} is {job.status}. {job.reason or ''} {advice}", stacklevel=3)
    return load_plan(studio.store, str(job.plan))
