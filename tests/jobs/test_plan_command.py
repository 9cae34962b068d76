import json
import socket

import psutil
import pytest

from backstory.llm import client
from backstory.planning.start import PlanRequest, seed_plan
from backstory.runtime.local_worker import WorkerService
from backstory.settings import load_settings
from backstory.store.plans import create_plan
from backstory.store.seeds import create_seeds
from tests.support.graph import cypher, unique
from tests.support.model_server import Fault
from tests.support.waiting import until

GRAPH = """MATCH (plan:Plan {id: $id})
CALL (plan) { RETURN plan AS n UNION MATCH (plan)-[:IN_WORLD]->(n) RETURN n
              UNION MATCH (n:Event {plan: plan.id}) RETURN n UNION MATCH (n:Change {plan: plan.id}) RETURN n }
RETURN labels(n) AS labels, n {.*, created: n.created IS NULL, at: n.at IS NULL, key: n.key IS NULL} AS n,
  COLLECT { MATCH (n)-[r]->(m) RETURN [type(r), m.id] ORDER BY type(r) } AS links ORDER BY labels, n.id"""


def document(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_a_file_of_endings_gives_a_plan_each(cli, tmp_path):
    (tmp_path / "endings.txt").write_text("Endings\n1. Ana won the pie contest.\n2. Ben left the farm.\n")
    plans = document(cli("plan", "--from", tmp_path / "endings.txt", "--events", 4, "--json"))
    assert [plan["events"][-1]["text"] for plan in plans] == [
        "Ana won the pie contest.",
        "Ben left the farm.",
    ]
    assert [(plan["status"], len(plan["events"])) for plan in plans] == [("done", 4)] * 2


def test_plans_stored_in_bulk_are_the_same_as_one_stored_alone(store):
    earlier = create_plan(store, seed_plan(PlanRequest(ending="Ana entered.")))
    seed = seed_plan(
        PlanRequest(ending="Ana won.", include=["Ben cheated."], premise="Farce", after=earlier.id)
    )
    graphs = [
        json.dumps(cypher(store, GRAPH, id=plan_id), sort_keys=True).replace(plan_id, "ID")
        for plan_id in (create_plan(store, seed).id, *create_seeds(store, [seed], None))
    ]
    assert graphs[0] == graphs[1]


def test_a_budget_leaves_a_usable_plan_that_resumes_by_its_id(cli, model_server):
    result = cli("plan", "Ana won the pie contest.", "--events", 40, "--max-tokens", 6000, "--json")
    plan = document(result)
    assert (plan["status"], "budget" in result.stderr) == ("paused", True)
    assert plan["usage"]["prompt_tokens"] + plan["usage"]["completion_tokens"] <= 6000
    assert 1 < len(plan["events"]) < 40
    assert any(event["kept"] for event in document(cli("skeleton", plan["id"], "--json"))["events"])
    assert cli("jobs", "resume", plan["id"]).exit_code == 0
    plan = document(cli("show", plan["id"], "--json"))
    assert (plan["status"], len(plan["events"])) == ("done", 40)
    assert plan["usage"]["calls"] == len(model_server.requests)
    assert model_server.requests[0]["messages"][-1]["content"] in cli("calls", plan["id"], "--full").stdout


@pytest.mark.parametrize("wrong", ["key", "port", "address", "model"])
def test_wrong_model_settings_store_nothing(cli, store, model_server, monkeypatch, wrong):
    monkeypatch.setattr(client, "FIRST_WAIT", 0.001)
    model_server.respond = Fault(401)
    ending = f"Ana won the {unique('cup')}."
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        environment = {
            "port": {"BACKSTORY_BASE_URL": f"http://127.0.0.1:{unused.getsockname()[1]}/v1"},
            "address": {"BACKSTORY_BASE_URL": "localhost"},
            "model": {"BACKSTORY_MODEL": ""},
        }
        result = cli("plan", ending, env=environment.get(wrong))
    assert result.exit_code != 0
    assert "BACKSTORY_" in result.stderr
    assert "resume" not in result.stderr
    assert not cypher(store, "MATCH (plan:Plan {ending: $ending}) RETURN plan.id", ending=ending)


def test_a_busy_server_leaves_a_paused_job_and_says_how_to_go_on(cli, model_server):
    model_server.respond = Fault(429, headers={"retry-after": "9999"})
    result = cli("plan", "Ana won the pie contest.", "--events", 3)
    job_id = result.stderr.partition("jobs resume ")[2][:10]
    assert (result.exit_code, document(cli("jobs", "--of", job_id, "--json"))[0]["status"]) == (1, "paused")
    model_server.respond = None
    assert document(cli("jobs", "resume", job_id, "--json"))[0]["status"] == "done"


@pytest.mark.parametrize("command", [["jobs", "watch"], ["jobs", "cancel"], ["jobs", "resume"], ["calls"]])
def test_an_unknown_id_is_bad_input(cli, command):
    result = cli(*command, "j-unknown")
    assert (result.exit_code, "no job" in result.stderr) == (2, True)


def test_with_no_redis_set_a_local_one_and_a_worker_start_by_themselves_and_again_after_a_kill(
    cli, monkeypatch
):
    monkeypatch.setenv("BACKSTORY_MODEL", unique("model"))
    try:
        queued = document(cli("plan", "Ana won the pie contest.", "--events", 4, "--queue", "--json"))
        assert (queued["status"], queued["reason"]) == ("queued", None)
        service = WorkerService(load_settings())
        until(
            lambda: [
                c
                for c in psutil.Process(service.running().pid).children()
                if "spawn_main" in str(c.cmdline())
            ]
        )[0].kill()
        assert document(cli("jobs", "watch", queued["job"], "--json"))[0]["status"] == "done"
    finally:
        WorkerService(load_settings()).stop()


@pytest.mark.parametrize("context_tokens", [2048, 8192])
def test_requests_fit_the_context_however_large_the_plan(cli, model_server, context_tokens):
    environment = {"BACKSTORY_MODEL_CONTEXT": str(context_tokens)}
    assert cli("plan", "Ana won the pie contest.", "--events", 80, env=environment).exit_code == 0
    for body in model_server.requests:
        characters = sum(len(message["content"]) for message in body["messages"])
        assert characters / 3 + body["max_tokens"] < context_tokens
