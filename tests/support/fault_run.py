"""A batch of plans grown while workers, Redis, Neo4j and the model server all misbehave."""

import random
import threading
import time
from collections import defaultdict

import networkx
from redis import Redis

from backstory.errors import ServiceError
from backstory.jobs.control import named_jobs
from backstory.planning.batches import submit_batch
from backstory.planning.start import PlanRequest
from backstory.store.plans import load_plans
from tests.support.fake_text import sentence
from tests.support.graph import cypher
from tests.support.model_server import DROP, Fault, ModelServer, Say
from tests.support.waiting import until

FAULTS = [Fault(429, headers={"retry-after": "0.3"}), Fault(500), DROP]
RUBBISH = ["", "Certainly! Here you go.", '{"type": "object", "properties": {}}', Say('{"ev', "length")]
DUPLICATES = """UNWIND $ids AS id
CALL (id) { MATCH (n:Event {plan: id}) RETURN n.text AS name UNION ALL
            MATCH (n:Event {plan: id}) RETURN n.id AS name UNION ALL
            MATCH (n:Condition {plan: id}) RETURN n.id AS name }
WITH id, name, count(*) AS copies WHERE copies > 1 RETURN count(*) AS n"""


class FlakyServer(ModelServer):
    """Fails one call in ten and garbles one in twenty. It knows each worker by its key."""

    def __init__(self):
        super().__init__()
        self.sales = defaultdict(list)  # for a request: who was sent a reply to it, and when
        self.refused = self.garbled = 0
        self._rng = random.Random(1)
        self._counting = threading.Lock()
        self.respond = self._misbehave

    def answer(self, body, headers):
        reply = super().answer(body, headers)
        if isinstance(reply, Say):
            worker = headers["authorization"].removeprefix("Bearer ")
            with self._counting:
                self.sales[str([body["messages"], body["seed"]])].append((worker, time.monotonic()))
        return reply

    def _misbehave(self, _):
        with self._counting:
            luck = self._rng.random()
            self.refused += luck < 0.1
            self.garbled += 0.1 <= luck < 0.15
            return self._rng.choice(FAULTS if luck < 0.1 else RUBBISH) if luck < 0.15 else None


def endings(count, seed=0):
    rng = random.Random(seed)
    return [sentence(rng) for _ in range(count)]


def fault_run(cluster, server, interrupt_neo4j, *, plans, events, workers, kills, seconds):
    """Faults are spread over the first two thirds of the work. Returns what came of it, as counts."""
    studio, killed, started = cluster.studio, {}, time.monotonic()
    running = {f"w{n}": cluster.start_worker(key=f"w{n}") for n in range(workers)}
    jobs = submit_batch(studio, endings(plans), PlanRequest(ending="", events=events), seed=1, queue=True)

    def kill_a_worker():
        key = next(key for key, _ in reversed(_latest_sales(server)) if key in running)
        cluster.kill(running.pop(key))
        killed[key] = time.monotonic()
        heir = f"w{workers + len(killed)}"
        running[heir] = cluster.start_worker(key=heir)

    def empty_redis():
        with Redis.from_url(cluster.redis_url) as client:
            client.flushall()

    def restart_redis():
        cluster.redis.stop()
        time.sleep(1)
        cluster.redis.ensure()

    faults = [kill_a_worker] * kills
    for number, fault in enumerate([empty_redis, interrupt_neo4j, restart_redis], 1):
        faults.insert(number * len(faults) // 3, fault)
    calls = 2 * plans  # fewer than the batch needs
    for number, fault in enumerate(faults, 1):
        until(lambda n=number: len(server.sales) >= calls * n / (len(faults) + 1), seconds)
        if fault is kill_a_worker:
            until(lambda: any(key in running for key, _ in _latest_sales(server)), seconds)
        fault()
    jobs = until(lambda: _when_ended(studio, jobs[0].batch), seconds)
    figures = {"seconds": round(time.monotonic() - started), "workers killed": len(killed)}
    return figures | _plan_figures(studio, jobs, events) | _call_figures(server, killed)


def _latest_sales(server):
    return sorted((sales[-1] for sales in list(server.sales.values())), key=lambda sale: sale[1])


def _when_ended(studio, batch):
    time.sleep(0.4)
    try:
        jobs = named_jobs(studio, batch)
    except ServiceError:
        return None
    return None if any(job.active for job in jobs) else jobs


def _plan_figures(studio, jobs, events):
    ids = [job.plan for job in jobs]
    plans = load_plans(studio.store, ids)
    return {
        "jobs done": sum(job.status == "done" for job in jobs),
        "reasons for the others": sorted({job.reason for job in jobs if job.status != "done"}),
        "plans of the asked size, with a skeleton": sum(
            len(p.events) == events and bool(p.skeleton) for p in plans
        ),
        "plans with a cycle": sum(
            not networkx.is_directed_acyclic_graph(networkx.DiGraph(p.links())) for p in plans
        ),
        "duplicate nodes": cypher(studio.store, DUPLICATES, ids=ids)[0]["n"],
        "replies kept": sum(job.usage.calls for job in jobs),
    }


def _call_figures(server, killed):
    wasted = [sale for sales in server.sales.values() for sale in sales[:-1]]
    ages = [killed[worker] - when for worker, when in wasted if worker in killed]
    return {
        "replies sent": sum(map(len, server.sales.values())),
        "429, 500 or dropped": server.refused,
        "rubbish replies": server.garbled,
        "calls repeated": len(wasted),
        "calls repeated without a kill": len(wasted) - len(ages),
        "most seconds from a repeated call's reply to its worker's kill": round(max([0, *ages]), 2),
    }
