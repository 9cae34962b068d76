"""How fast the HTTP API reads, among many stored plans. It deletes what it stores.

python -m benchmarks.http_reads [--quick]
"""

import argparse
import random
import statistics
import time

from backstory.plan.model import Condition, Event, Plan
from backstory.store.deleting import BATCH, delete_works, delete_world
from backstory.store.keys import new_id
from backstory.store.plans import create_plan
from backstory.studio import Studio
from benchmarks.store import CAST, chain
from tests.support.fake_text import sentence
from tests.support.workbench import await_services, serving

PLAN_READS = ["", "/view", "/check", "/why?event=e5", "/changes", "/skeletons", "/export?format=markdown"]


def branching(size, rng):
    """Each event leads to one of the next few, and every third also needs a given."""
    events = [Event(id=f"e{n}", text=sentence(rng), involves=["Ines"]) for n in range(size)]
    conditions = []
    for n, event in enumerate(events[:-1]):
        kind, effect = rng.choice(["reason", "how", "item"]), events[min(n + rng.randint(1, 6), size - 1)]
        link = {"established_by": event.id, "enables": [effect.id]}
        conditions.append(Condition(id=f"c{n}", kind=kind, text=sentence(rng), **link))
        if n % 3 == 0:
            conditions.append(
                Condition(id=f"g{n}", kind="location", text="Ines is ashore", given=True, enables=[event.id])
            )
    return Plan(events=events, conditions=conditions, entities=CAST)


def percentiles(milliseconds):
    cuts = statistics.quantiles(milliseconds, n=20, method="inclusive")
    return f"median {cuts[9]:6.1f} ms   95th percentile {cuts[18]:6.1f} ms"


def time_read(api, title, paths, times):
    spent = []
    for turn in range(2 * times):
        start = time.perf_counter()
        api.get(paths[turn % len(paths)]).raise_for_status()
        spent.append(1000 * (time.perf_counter() - start))
    print(f"{title:<48}{percentiles(spent[times:])}", flush=True)  # the first half warms up


def time_reads(api, store, world, times):
    rng = random.Random(0)
    time_read(api, "/status (baseline: no database)", ["/status"], times)
    for size, copies in ((16, 10), (200, 2)):
        plans = [create_plan(store, branching(size, rng), world).id for _ in range(copies)]
        for plan in plans:
            api.put(f"/plans/{plan}/skeleton", json={}).raise_for_status()
        for read in PLAN_READS:
            time_read(
                api, f"/plans/ID{read}, {size} events", [f"/plans/{plan}{read}" for plan in plans], times
            )
    in_world = ["/works?", "/world?", "/world/arc?name=Ines&"]
    for path in [
        "/works",
        "/worlds",
        "/manuscripts",
        "/jobs",
        *(f"{read}world={world}" for read in in_world),
    ]:
        time_read(api, path.replace(world, "W"), [path], times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="200 other plans in place of 10,000")
    others, times = (200, 20) if parser.parse_args().quick else (10_000, 100)
    store, world, alone, other = Studio().store, new_id("benchmark"), [], chain(16)
    try:
        for _ in range(others // 2):
            create_plan(store, other, world)
            alone.append(create_plan(store, other).id)
        print(f"With {others:,} more plans, half of them in the world W and half in worlds of their own:")
        with serving({}) as api:
            await_services(api)
            time_reads(api, store, world, times)
    finally:
        for start in range(0, len(alone), BATCH):
            delete_works(store, alone[start : start + BATCH])
        delete_world(store, world)
        store.close()


if __name__ == "__main__":
    main()
