"""Following jobs and plans as they change. Neo4j is the only record, so any process's work shows."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Any

from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from backstory.errors import BackstoryError
from backstory.jobs.control import list_jobs
from backstory.jobs.kinds import SHAPE_THE_PLAN
from backstory.jobs.model import Job
from backstory.planning.preview import parse_landmarks
from backstory.store.stamps import stamp_of
from backstory.studio import Studio

BUSY_SECONDS, IDLE_SECONDS = 0.2, 1
JOBS = 100


class News(BaseModel):
    jobs: list[Job] = []  # oldest first
    plan: dict[str, Any] | None = None  # its revision, status, k and skeleton
    coming: list[str] = []  # events in a reply that is still being written
    problem: str | None = None  # why there is no news


async def watch(
    studio: Studio, about: str | None, follow: bool, stopping: Callable[[], bool]
) -> AsyncIterator[News]:
    told = None
    while not stopping():
        news = await run_in_threadpool(_news, studio, about)
        if news != told:
            yield (told := news)
        busy = any(job.active for job in news.jobs)
        if not (busy or follow):
            return
        await asyncio.sleep(BUSY_SECONDS if busy else IDLE_SECONDS)


def _news(studio: Studio, about: str | None) -> News:
    try:
        # Jobs first: whatever a finished job stored is then in the plan's stamp.
        jobs = list_jobs(studio, about, JOBS)
        news = News(jobs=jobs, plan=stamp_of(studio.store, about) if about else None)
    except BackstoryError as error:
        return News(problem=str(error))
    for job in jobs if news.plan else ():
        if job.active and job.partial and job.kind in SHAPE_THE_PLAN:
            news.coming += parse_landmarks(job.partial)
    return news
