import json
from collections import Counter

import pytest

from backstory.plan.model import Scene
from backstory.planning.start import PlanRequest, submit_plan
from backstory.store.plans import create_plan, load_plan, save_plan, undo_plan
from backstory.store.worlds import world_exists
from backstory.worlds.setting import setting_of
from tests.support.graph import casting, cypher, ferry, killing, unique

CHAPTER = " ".join(f"Ines rowed across for the {n}th time, and Hale counted the fares." for n in range(4, 49))


@pytest.fixture
def busy_world(cli, store, world, tmp_path):
    """Some of everything: canon, a sequel, a draft, changes, a manuscript, a job and its calls."""
    first = create_plan(store, ferry(), world)
    drafted = first.model_copy(update={"scenes": [Scene(id="s1", events=["e9"], text="Smoke.")]})
    save_plan(store, first, drafted, "Write")
    cypher(
        store, "MATCH (e:Event {plan: $id}) SET e.score = 0.25, e.embedding = $e", id=first.id, e=b"\0\xff"
    )
    cli("world", "accept", first.id)
    sequel = create_plan(store, killing("Odo", follows=first.id, status="running"), world)
    (tmp_path / "book.txt").write_text(f"Chapter 1\n\n{CHAPTER}\n")
    book = json.loads(cli("import", tmp_path / "book.txt", "--world", world, "--json").stdout)["id"]
    assert cli("continue", book, "-n", 1, "--max-tokens", 50_000).exit_code == 0
    return first.id, sequel.id, book


def graph_of(store, world, ids):
    """Whatever touches the world or mentions these ids, found without the product's own queries."""
    rows = cypher(
        store,
        """CALL () {
          MATCH (n) WHERE n.id IN $ids OR n.plan IN $ids OR n.manuscript IN $ids RETURN n
          UNION MATCH (n)-[:NAMES|IN_WORLD*0..2]->(:World {name: $world}) RETURN n
          UNION MATCH (book:Manuscript)-->(n) WHERE book.id IN $ids RETURN n
          UNION MATCH (job:Job), (n:Budget {id: job.id}) WHERE job.plan IN $ids RETURN n
        }
        RETURN labels(n) AS labels, properties(n) AS node,
               [(n)-[r]->(m) | [type(r), r.order, m.id, m.name, m.index]] AS links""",
        ids=list(ids),
        world=world,
    )
    return Counter(
        (*row["labels"], repr(sorted(row["node"].items())), *sorted(map(repr, row["links"]))) for row in rows
    )


def test_a_world_comes_back_from_its_backup_node_for_node(cli, store, world, busy_world, tmp_path):
    cypher(store, "MATCH (p:Plan {id: $id}) SET p.status = 'paused'", id=busy_world[1])
    before = graph_of(store, world, busy_world)
    assert {node[0] for node in before} >= {"Change", "Scene", "Block", "Suggestion", "Job", "Call", "Budget"}
    cli("world", "backup", world, "-o", tmp_path / "backup.json")
    jobs = cypher(store, "MATCH (job:Job) WHERE job.plan IN $ids RETURN job.id AS id", ids=list(busy_world))
    cli("world", "delete", world, "--yes")
    assert not graph_of(store, world, [*busy_world, *(job["id"] for job in jobs)])

    assert cli("world", "restore", tmp_path / "backup.json").exit_code == 0
    assert graph_of(store, world, busy_world) == before


def test_a_backup_restores_beside_its_original_and_never_over_it(cli, store, world, busy_world, tmp_path):
    before = graph_of(store, world, busy_world)
    (tmp_path / "backup.json").write_bytes(cli("world", "backup", world).stdout_bytes)
    refused = cli("world", "restore", tmp_path / "backup.json")
    assert (refused.exit_code, "--as NAME" in refused.stderr) == (2, True)

    name = unique("Copy")
    copy = json.loads(cli("world", "restore", tmp_path / "backup.json", "--as", name, "--json").stdout)
    first, sequel = (load_plan(store, plan) for plan in copy["plans"])
    assert not {first.id, sequel.id, *copy["manuscripts"]} & set(busy_world)
    assert (sequel.follows, sequel.status, copy["canon"][0]["id"]) == (first.id, "paused", first.id)
    assert "ledger" in setting_of(store, sequel).gone()
    assert undo_plan(store, first.id).scenes == []
    cli("world", "delete", name, "--yes")
    assert graph_of(store, world, busy_world) == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"links": [', '"links": ', "not a whole backup"),
        ('"backstory_backup": 1', '"backstory_backup": 2', "newer Backstory"),
        ('"kind": "reason"', '"kind": "mood"', "not a whole backup"),
        ('"plan": "p-', '"plan": "p-other', "not a whole backup"),
    ],
)
def test_a_damaged_backup_stores_nothing(cli, store, world, tmp_path, old, new, message):
    create_plan(store, ferry(), world)
    (tmp_path / "backup.json").write_text(cli("world", "backup", world).stdout.replace(old, new))
    name = unique("Never")
    result = cli("world", "restore", tmp_path / "backup.json", "--as", name)
    assert (result.exit_code, world_exists(store, name)) == (2, False)
    assert message in result.stderr


def test_deleting_a_world_asks_first_and_touches_nothing_else(cli, store, world, monkeypatch):
    monkeypatch.setattr("backstory.store.deleting.BATCH", 2)
    doomed = [create_plan(store, ferry(), world).id for _ in range(5)]
    other = create_plan(store, ferry(), unique("Other"))
    theirs = cypher(
        store,
        """MATCH (ours:World {name: $world}), (event:Event {plan: $plan, id: 'e1'})
        CREATE (note:Note)-[:IN_WORLD]->(ours), (namesake:World {name: $world}),
               (hero:Character {name: 'Piet'})<-[:INVOLVES]-(event), (party:Event {id: 'e1'})
        RETURN [n IN [note, namesake, hero, party] | elementId(n)] AS ids""",
        world=world,
        plan=doomed[0],
    )[0]["ids"]
    kept = graph_of(store, other.world, [other.id])

    for answer in ("n\n", ""):
        result = cli("world", "delete", world, input=answer)
        assert (result.exit_code, world_exists(store, world)) == (2, True)
        assert "5 plans" in result.stderr
    assert cli("world", "delete", world, input="y\n").exit_code == 0

    query = "MATCH (n) WHERE elementId(n) IN $ids DETACH DELETE n RETURN count(*) AS left"
    assert cypher(store, query, ids=theirs) == [{"left": 4}]
    assert not graph_of(store, world, doomed)
    assert graph_of(store, other.world, [other.id]) == kept


def test_a_deleted_plan_takes_only_what_it_alone_invented(cli, store, world, shown):
    doomed = create_plan(store, casting("Odo", "Una", "Piet"), world)
    create_plan(store, casting("Una"), world)
    assert cli("delete", doomed.id, "p-nothing").exit_code == 2
    assert cli("delete", doomed.id).exit_code == 0
    assert {"Odo", "Una", "Piet"} & {entity["name"] for entity in shown(world)["characters"]} == {
        "Una",
        "Piet",
    }


def test_a_plans_own_world_goes_with_its_last_plan(cli, store):
    first = create_plan(store, ferry())
    sequel = create_plan(store, casting(follows=first.id), first.world)
    cli("delete", first.id)
    assert load_plan(store, sequel.id).follows is None
    cli("delete", sequel.id)
    assert not graph_of(store, first.world, [first.id, sequel.id])


def test_plans_and_manuscripts_are_listed_together(cli, store, world, busy_world):
    times = ["2020-01-01T12:00Z", "2020-01-01T12:00:00.3Z", "2020-01-01T13:00:01+01:00[Europe/Paris]"]
    for work, time in zip(busy_world, times, strict=True):
        cypher(store, "MATCH (n:Plan|Manuscript {id: $id}) SET n.created = datetime($at)", id=work, at=time)
    listed = json.loads(cli("list", "--world", world, "--json").stdout)
    assert [work["id"] for work in listed] == list(reversed(busy_world))
    assert "canon" in cli("list", "--world", world, "--offset", 2).stdout
    assert cli("list", "--world", unique("Absent")).exit_code == 2


def test_a_job_that_had_not_finished_comes_back_paused_and_can_be_resumed(cli, studio, world, tmp_path):
    job = submit_plan(studio, PlanRequest(ending="Ines sold the ferry.", world=world, events=3))
    cli("world", "backup", world, "-o", tmp_path / "backup.json")
    cli("world", "delete", world, "--yes")
    cli("world", "restore", tmp_path / "backup.json")
    assert load_plan(studio.store, job.plan).status == "paused"
    assert cli("jobs", "resume", job.id).exit_code == 0
    resumed = load_plan(studio.store, job.plan)
    assert (resumed.status, len(resumed.events)) == ("done", 3)
