import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from backstory.errors import ConflictError, InputError, NotFoundError
from backstory.plan.distance import distances
from backstory.plan.model import Citation, Condition, Entity, Event, Plan, PlannerCheckpoint, Rejection, Scene
from backstory.store.connection import query
from backstory.store.difference import difference
from backstory.store.plans import create_plan, list_plans, load_plan, plan_changes, save_plan, undo_plan
from tests.support.graph import cypher, ferry, unique

texts = st.sampled_from(["Zoë met 李明.", "'}) DETACH DELETE n //", "a\x00b", "$id"])
# Unknown fields, some named as the store's own properties are.
unknown = st.dictionaries(
    st.sampled_from(["order", "plan", "more", "label", "distance", "x.y"]),
    st.sampled_from([None, 2**70, [1, "a", None], {"deep": {"er": []}}, "text"]),
    max_size=2,
)


@st.composite
def plans(draw):
    ids = draw(st.lists(st.sampled_from(["e1", "e2", "e3", "e 4", "é"]), min_size=1, unique=True))
    some = st.lists(st.sampled_from(ids), max_size=3)
    names = st.lists(st.sampled_from(["Ana", "Ben", "the key"]), max_size=2, unique=True)
    events = [
        Event(
            id=i,
            text=draw(texts),
            involves=draw(names),
            verbs=draw(st.sampled_from([None, [], ["go"]])),
            keep=draw(st.none() | st.booleans()),
            **draw(unknown),
        )
        for i in ids
    ]
    conditions = [
        Condition(
            id=i,
            kind="how",
            text=draw(texts),
            established_by=draw(st.none() | st.sampled_from(ids)),
            enables=draw(some),
            ended_by=draw(some),
            citation=draw(st.sampled_from([None, Citation(block=3, quote="So it was.")])),
            **draw(unknown),
        )
        for i in draw(st.lists(st.sampled_from(["c1", "c2", "c3"]), unique=True))
    ]
    return Plan(
        events=events,
        conditions=conditions,
        scenes=[
            Scene(id=i, events=draw(some), text=draw(texts), **draw(unknown))
            for i in draw(st.lists(st.sampled_from(["s1", "s2"]), unique=True))
        ],
        entities=[Entity(name=name, kind="character", **draw(unknown)) for name in draw(names)],
        premise=draw(texts),
        intended=draw(some),
        growth=draw(
            st.sampled_from(
                [None, PlannerCheckpoint(job="j", step_index=2, rejected_events=[Rejection(reason="late")])]
            )
        ),
        **draw(unknown),
    )


def content(plan):
    return plan.model_dump(exclude={"id", "world", "revision"}), plan.growth


def reword(store, plan, text, **options):
    after = plan.model_copy(deep=True)
    after.events[0].text = text
    return save_plan(store, plan, after, f"Reword as {text}", **options)


@settings(max_examples=30)
@given(st.lists(plans(), min_size=2, max_size=3))
def test_any_plan_can_become_any_other_and_be_undone(store, versions):
    stored = create_plan(store, versions[0])
    assert content(load_plan(store, stored.id)) == content(versions[0])
    for version in versions[1:]:
        stored = save_plan(store, stored, version, "Change")
        assert load_plan(store, stored.id) == stored
        assert content(stored) == content(version)
        hops = distances(version)
        assert cypher(
            store,
            "MATCH (e:Event {plan: $id}) RETURN e.id AS id, e.distance AS d, "
            "EXISTS { (:Plan)-[:ENDS_WITH]->(e) } AS last ORDER BY e.order",
            id=stored.id,
        ) == [{"id": e.id, "d": hops[e.id], "last": e is version.ending} for e in version.events]
    for version in reversed(versions[:-1]):
        undo_plan(store, stored.id)
        assert content(load_plan(store, stored.id)) == content(version)


def test_the_graph_has_the_documented_names(store):
    plan = create_plan(store, ferry(), unique("Marsh"))
    assert cypher(
        store,
        """MATCH (w:World {name: $world})<-[:IN_WORLD]-(p:Plan {id: $id, status: 'done'})-[:ENDS_WITH]->(last)
        MATCH (cause:Event {plan: $id})-[:ESTABLISHES]->(c:Condition {plan: $id, kind: 'item', given: false})
              -[:ENABLES]->(last)-[:ENDS]->(c)
        MATCH (last)-[:INVOLVES]->(item:Item)-[:IN_WORLD]->(w)
        RETURN p.ending = last.text AS ends, cause.id AS cause, cause.distance AS d, item.name AS item""",
        id=plan.id,
        world=plan.world,
    ) == [{"ends": True, "cause": "e8", "d": 2, "item": "the ledger"}]


def test_only_the_difference_is_written_and_scores_survive(store):
    plan = create_plan(store, ferry())
    cypher(store, "MATCH (e:Event {plan: $id}) SET e.score = 0.5", id=plan.id)
    cypher(store, "MATCH (p:Plan {id: $id}) SET p.status = 'paused', p.skeleton = ['e9']", id=plan.id)
    after = reword(store, plan, "New.")
    written = difference(plan, after)
    assert [row["id"] for row in written["events"]] == ["e1"]
    assert not any(written[name] for name in ("header", "conditions", "links", "involves", "cast"))
    assert cypher(store, "MATCH (e:Event {plan: $id}) RETURN DISTINCT e.score AS s", id=plan.id) == [
        {"s": 0.5}
    ]
    loaded = load_plan(store, plan.id)
    assert (loaded.status, loaded.skeleton) == ("paused", ["e9"])


def test_of_simultaneous_changes_exactly_one_wins(store):
    plan = create_plan(store, ferry())

    def attempt(number):
        try:
            return reword(store, plan, f"Version {number}.")
        except ConflictError:
            return None

    with ThreadPoolExecutor(8) as pool:
        (winner,) = filter(None, pool.map(attempt, range(8)))
    assert load_plan(store, plan.id) == winner
    assert [change["revision"] for change in plan_changes(store, plan.id)] == [1, 0]


def test_undo_takes_back_a_job_whole_but_never_across_a_writers_change(store):
    plan = create_plan(store, ferry())
    first = plan.events[0].text
    for text, group in [("a1", "job"), ("a2", "job"), ("mine", None), ("a3", "job"), ("a4", "job")]:
        plan = reword(store, plan, text, group=group)
    plan = reword(store, plan, "bookkeeping", undoable=False)
    with pytest.raises(ConflictError):
        undo_plan(store, plan.id, revision=plan.revision - 1)
    assert [undo_plan(store, plan.id).events[0].text for _ in range(3)] == ["mine", "a2", first]
    with pytest.raises(InputError, match="no change to undo"):
        undo_plan(store, plan.id)


def test_a_change_after_an_undo_is_undone_first(store):
    plan = reword(store, reword(store, create_plan(store, ferry()), "one"), "two")
    reword(store, undo_plan(store, plan.id), "three")
    assert undo_plan(store, plan.id).events[0].text == "one"
    assert undo_plan(store, plan.id).events == ferry().events


def test_plans_are_listed_newest_first_in_pages(store):
    world = unique("Marsh")
    ids = [create_plan(store, ferry(), world).id for _ in range(3)]
    assert [row["id"] for row in list_plans(store, world.upper(), limit=2, offset=1)] == [ids[1], ids[0]]


def test_an_unknown_plan_is_named(store):
    with pytest.raises(NotFoundError, match="no plan p-nothing"):
        load_plan(store, "p-nothing")


def test_saving_never_scans_the_database(store):
    def operators(step):
        return [
            step["operatorType"],
            *(name for child in step.get("children", []) for name in operators(child)),
        ]

    plan = ferry()
    params = {"id": "p-none", "revision": 0, "change": {}, "new": difference(plan, plan)}
    explained = store._driver.execute_query(f"EXPLAIN {query('plans/save')}", params).summary.plan
    assert [name for name in operators(explained) if "Scan" in name] == []


def test_undo_leaves_a_citation_where_the_manuscripts_revision_put_it(store):
    plan = ferry()
    plan.conditions[0].citation = Citation(block=1, quote="Hale kept the ledger.")
    edited = reword(store, create_plan(store, plan), "Mine.")
    revised = edited.model_copy(deep=True)
    revised.conditions[0].citation.block = 4
    save_plan(store, edited, revised, "Follow the revision", undoable=False)
    undone = undo_plan(store, edited.id)
    assert (undone.events, undone.conditions[0].citation.block) == (plan.events, 4)


def test_loading_while_another_saves_never_sets_the_revision_back(store):
    plan, saved = create_plan(store, ferry()), threading.Event()

    def keep_loading(plan_id):
        while not saved.is_set():
            loaded = load_plan(store, plan_id)
            assert not loaded.revision or loaded.events[0].text == f"Telling {loaded.revision}."

    with ThreadPoolExecutor(3) as pool:
        readers = [pool.submit(keep_loading, plan.id) for _ in range(3)]
        try:
            for number in range(1, 61):
                after = plan.model_copy(deep=True)
                after.events[0].text = f"Telling {number}."
                plan = save_plan(store, plan, after, "Reword e1")
        finally:
            saved.set()
    assert [reader.result() for reader in readers] == [None] * 3
    assert load_plan(store, plan.id).revision == 60
