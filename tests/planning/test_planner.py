import json
import re
from uuid import uuid4

import pytest

from backstory.plan.check import check
from backstory.plan.file import parse_plan
from backstory.planning import prompts
from backstory.store.plans import list_plans, load_plan
from tests.support.fake_planning import FakePlanningModel
from tests.support.graph import cypher
from tests.support.model_server import Fault

ENDING = "Ana won the pie contest."
CAST = {"Ana": "a young baker", "Ben": "her rival", "Cleo": "her friend"}
RECIPE, MOTIVE = "Ana has the recipe", "Ana wants to shame Ben"
STEALS, MOCKS = "Ana stole the recipe from Ben.", "Ben mocked Ana in public."


@pytest.fixture(params=[4096, 32768], ids=["single", "batched"])
def any_scope(request, monkeypatch):
    monkeypatch.setenv("BACKSTORY_MODEL_CONTEXT", str(request.param))


@pytest.fixture
def story(model_server):
    """A model that says nothing but what a test adds to it."""
    model_server.respond = FakePlanningModel(
        cast=CAST,
        landmarks=[],
        needs={ENDING: {MOTIVE: None, RECIPE: None}},
        causes={RECIPE: [STEALS], MOTIVE: [MOCKS]},
        givens=set(),
        invents_states=False,
    )
    return model_server.respond


def get_texts(document):
    return [event["text"] for event in document["events"]]


def get_links(document):
    """Returns (cause, condition, effect) by their texts. The cause is "given", or None if there is none."""
    texts = {event["id"]: event["text"] for event in document["events"]}
    return {
        ("given" if c["given"] else texts.get(c.get("established_by")), c["text"], texts[effect])
        for c in document["conditions"]
        for effect in c["enables"]
    }


def get_rejections(document):
    return {rejection["event"]: rejection["reason"] for rejection in document["rejected"]}


def get_prompts(server):
    return [body["messages"][-1]["content"] for body in server.requests]


def find_faults(document):
    return check(parse_plan(json.dumps(document), "plan")).faults


@pytest.mark.parametrize("size", [1, 2, 9, 16, 40])
def test_a_plan_reaches_its_size_and_is_sound(plan, any_scope, size):
    grown = plan("--events", size, "--seed", size)
    assert (len(grown["events"]), grown["status"], find_faults(grown)) == (size, "done", [])
    assert grown["skeleton"][-1] == grown["events"][-1]["id"]
    assert len(grown["skeleton"]) == min(size, 10)


def test_each_precondition_gets_a_cause_from_a_request_that_names_it(cli, plan, story, any_scope):
    grown = plan("--events", 3)
    assert get_links(grown) == {(STEALS, RECIPE, ENDING), (MOCKS, MOTIVE, ENDING)}
    assert {c["text"]: c["kind"] for c in grown["conditions"]} == {RECIPE: "item", MOTIVE: "reason"}
    assert not any(event["open"] for event in grown["events"])
    calls = json.loads(cli("calls", grown["id"], "--json").stdout)
    [call] = [call for call in calls if STEALS in call["reply"]]
    assert RECIPE in call["step"]
    assert RECIPE in call["prompt"][-1]["content"]


def test_one_condition_serves_every_event_that_needs_it(plan, story, any_scope):
    story.needs[ENDING] = {RECIPE: None, MOTIVE: None}
    story.needs[STEALS] = {MOTIVE: None}
    grown = plan("--events", 3)
    assert {(MOCKS, MOTIVE, STEALS), (MOCKS, MOTIVE, ENDING)} <= get_links(grown)
    assert [c["text"] for c in grown["conditions"]].count(MOTIVE) == 1


def test_nothing_becomes_a_given_because_the_size_ran_out(plan, story, any_scope):
    story.needs[STEALS] = {"Ana has the safe key": None}
    story.needs[MOCKS] = {"Ben wants attention": None}
    story.givens = {"Ben wants attention"}
    grown = plan("--events", 3)
    assert {(None, "Ana has the safe key", STEALS), ("given", "Ben wants attention", MOCKS)} <= get_links(
        grown
    )
    assert [event["text"] for event in grown["events"] if event["open"]] == [STEALS]


def test_growing_meets_the_preconditions_that_were_left_open(cli, plan, story, any_scope):
    story.needs[STEALS] = {"Ana has the safe key": None}
    story.causes["Ana has the safe key"] = ["Cleo copied the safe key for Ana."]
    grown = json.loads(cli("grow", plan("--events", 3)["id"], "--by", 1, "--json").stdout)
    assert ("Cleo copied the safe key for Ana.", "Ana has the safe key", STEALS) in get_links(grown)
    assert not any(event["open"] for event in grown["events"])


def test_a_precondition_that_the_event_does_not_need_is_dropped(cli, story, any_scope):
    story.false_assertions = {("needs", ENDING, RECIPE)}
    result = cli("plan", ENDING, "--events", 2, "--json")
    assert get_links(json.loads(result.stdout)) == {(MOCKS, MOTIVE, ENDING)}
    assert f"Rejected “{ENDING}” / “{RECIPE}”" in result.stderr


@pytest.mark.parametrize(
    ("candidate", "reason"),
    [
        ("Ana felt hungry.", "state or a feeling"),
        ("Ana won the baking contest.", "ending|repeats"),
        ("Ana visited the library.", "not make that true|script"),
    ],
)
def test_a_rejected_cause_is_reported_and_replaced(plan, story, any_scope, candidate, reason):
    story.causes[RECIPE] = [candidate, STEALS]
    story.false_assertions = {("causes", "Ana visited the library.", None)}
    grown = plan("--events", 3)
    assert sorted(get_texts(grown)) == sorted([STEALS, MOCKS, ENDING])
    assert list(get_rejections(grown)) == [candidate]
    assert re.search(reason, get_rejections(grown)[candidate])


def test_a_cause_that_conflicts_with_the_story_is_replaced(plan, story):
    story.causes[RECIPE] = ["Ana took the recipe abroad for good.", STEALS]
    story.false_assertions = {("fits", "Ana took the recipe abroad for good.", None)}
    assert get_rejections(plan("--events", 3)) == {
        "Ana took the recipe abroad for good.": "the script says so"
    }


def test_a_capable_model_is_told_why_its_proposal_was_rejected(plan, story, model_server):
    story.causes[RECIPE] = ["Ana visited the library.", STEALS]
    story.false_assertions = {("causes", "Ana visited the library.", None)}
    plan("--events", 3)
    assert any(
        "rejected: Ana visited the library. (the script says so)" in p for p in get_prompts(model_server)
    )


def test_a_landmark_stays_only_if_something_needs_it(plan, story, any_scope):
    unused = "Cleo painted the town hall."
    story.landmarks = [unused, STEALS, "Cleo adopted a goat."]
    story.needs[ENDING] = {MOTIVE: None, RECIPE: STEALS}
    chain = [
        MOCKS,
        "Cleo insulted Ben at the market.",
        "Ana tripped Cleo at a dance.",
        "Ben bribed Ana with gold.",
    ]
    for event, cause, state in zip(
        chain, chain[1:], ("Ben wants revenge", "Cleo wants trouble", "Ana wants money"), strict=False
    ):
        story.needs[event], story.causes[state] = {state: None}, [cause]
    grown = plan("--events", 6)
    assert sorted(get_texts(grown)) == sorted([*chain, STEALS, ENDING])
    assert get_rejections(grown) == {unused: "nothing needs this landmark"}


def test_an_effect_ends_the_state_that_it_excludes(plan, story, any_scope):
    story.needs[STEALS], story.givens = {"Ben has the recipe": None}, {"Ben has the recipe"}
    grown = plan("--events", 3)
    [held] = [c for c in grown["conditions"] if c["text"] == "Ben has the recipe"]
    assert held["ended_by"] == held["enables"] == [grown["events"][get_texts(grown).index(STEALS)]["id"]]


def test_a_cause_that_repeats_an_event_links_to_that_event(plan, story, any_scope):
    story.needs[STEALS] = {"Ana wants a fight": None, "Ana has a ladder": None}
    story.causes["Ana wants a fight"] = ["Ben mocked Ana in front of the public."]
    story.needs["unused"] = {"Ana wants a fight": MOCKS}  # so that the link is verified
    story.causes["Ana has a ladder"] = ["Ana felt tall.", "Cleo lent Ana a ladder."]
    grown = plan("--events", 4)
    assert {(MOCKS, MOTIVE, ENDING), (MOCKS, "Ana wants a fight", STEALS)} <= get_links(grown)


def test_no_one_acts_after_dying(plan, story, any_scope):
    story.causes[MOTIVE] = ["Ben killed Ana.", MOCKS]
    grown = plan("--events", 3)
    assert "Ben killed Ana." not in get_texts(grown)
    assert "Ana dies in it" in get_rejections(grown)["Ben killed Ana."]


def test_everyone_whom_the_ending_and_premise_name_is_in_the_cast(plan, story):
    story.needs["Gwen and Oscar sold Lin's shop."] = {MOTIVE: None}
    grown = plan("--events", 2, "--premise", "Rafael hates shops.", ending="Gwen and Oscar sold Lin's shop.")
    assert {"Gwen", "Oscar", "Lin", "Rafael"} <= {entity["name"] for entity in grown["entities"]}


def test_an_unnamed_actor_in_the_ending_is_the_character_cast_as_them(plan, story):
    story.needs["The baker won the pie contest."] = {MOTIVE: None}
    assert plan("--events", 2, ending="The baker won the pie contest.")["events"][-1]["actor"] == "Ana"


@pytest.mark.parametrize("size", [3, 12])
def test_included_events_happen_in_the_writers_words_and_order(plan, model_server, any_scope, size):
    required = ['Ben shouted "fraud" at the judges.', "The oven was cold."]
    grown = plan("--events", size, "--include", required[0], "--include", required[1], "--premise", "A farce")
    assert [text for text in get_texts(grown) if text in required] == required
    assert (len(grown["events"]), find_faults(grown)) == (size, [])
    assert "A farce" in get_prompts(model_server)[0]


def test_a_sequel_uses_neither_the_dead_nor_the_past(plan, story, any_scope):
    story.causes[MOTIVE] = ["Ben killed Cleo."]
    first = plan("--events", 3)
    story.needs["Ana left town."] = {"Ana wants a new life": None}
    story.causes["Ana wants a new life"] = ["Cleo opened a rival bakery.", STEALS, "Ben bribed the mayor."]
    sequel = plan("--events", 2, "--after", first["id"], ending="Ana left town.")
    assert (get_texts(sequel), sequel["world"]) == (
        ["Ben bribed the mayor.", "Ana left town."],
        first["world"],
    )
    assert ["dead" in reason for reason in get_rejections(sequel).values()] == [True, False]


def test_a_worlds_fact_is_taken_as_a_given(cli, plan, story, any_scope, tmp_path):
    world, bible = f"w-{uuid4().hex}", tmp_path / "bible.yaml"
    bible.write_text(f"name: {world}\ncharacters: [Ana]\nfacts: [{RECIPE}]\n")
    assert cli("world", "load", bible).exit_code == 0
    assert get_links(plan("--events", 2, "--world", world)) == {
        ("given", RECIPE, ENDING),
        (MOCKS, MOTIVE, ENDING),
    }


def test_a_plan_is_in_the_language_of_its_ending(plan, model_server, any_scope):
    ending = "Zoë quemó el faro y se marchó con las cartas de su hermano."
    grown = plan("--events", 5, ending=ending)
    assert (grown["language"], get_texts(grown)[-1], len(grown["events"])) == ("es", ending, 5)
    writing = [body for body in model_server.requests if body["temperature"] > 0]
    assert all("Spanish" in body["messages"][-1]["content"] for body in writing)


def test_a_capable_model_answers_for_many_events_at_once(plan):
    assert plan("--events", 40)["usage"]["calls"] < 40


def test_independent_requests_run_at_once(plan, model_server, monkeypatch):
    monkeypatch.setenv("BACKSTORY_MODEL_CONTEXT", "4096")
    model_server.delay = 0.05
    plan("--events", 6)
    assert model_server.most_at_once >= 3


def test_the_servers_context_size_sets_the_form_of_the_requests(plan, model_server):
    model_server.model_entry |= {"max_model_len": 4096}
    plan("--events", 2)
    assert model_server.requests[0]["messages"][0]["content"] == prompts.SINGLE_BRIEF_SYSTEM


def test_a_model_that_adds_nothing_fails_after_a_bounded_number_of_calls_and_can_resume(
    cli, story, model_server
):
    story.causes[RECIPE] = ["Ana felt hungry."]
    result = cli("plan", ENDING, "--events", 3)
    assert (result.exit_code, "stopped at 2 of 3 events" in result.stderr) == (1, True)
    assert len(model_server.requests) < 40
    story.causes[RECIPE] = [STEALS]
    assert cli("jobs", "resume", result.stderr.partition("jobs resume ")[2][:10]).exit_code == 0


def test_a_job_paused_with_a_schema_3_checkpoint_finishes(cli, plan, store):
    paused = plan("--events", 30, "--max-tokens", 9000)
    step = {"id": "2-e1-reason", "event": "e1", "angle": "reason", "size": 2, "known": [], "required": []}
    checkpoint = {"job": paused["job"], "asked": 2, "pending": [step], "tried": ["e1 plot"], "barren": 1}
    cypher(
        store,
        "MATCH (p:Plan {id: $id}) SET p.growth = $growth",
        id=paused["id"],
        growth=json.dumps(checkpoint),
    )
    assert (paused["status"], cli("jobs", "resume", paused["job"]).exit_code) == ("paused", 0)
    assert len(load_plan(store, paused["id"]).events) == 30


def test_a_refusal_to_analyze_stops_the_plan_after_a_few_calls(plan, model_server):
    model_server.script(None)
    model_server.respond = "I'm sorry, but I can't help with that request."
    assert "refused" in plan("--events", 6, status=1)
    assert len(model_server.requests) < 8


def test_a_refusal_is_said_and_never_becomes_an_event(plan, model_server):
    model_server.respond = "I'm sorry, but I can't help with that request."
    assert "refused" in plan(status=1)
    assert len(model_server.requests) == 1


def test_finished_steps_are_kept_when_a_later_one_fails(plan, model_server, store):
    world = f"w-{uuid4().hex}"
    model_server.script(None)
    model_server.respond = Fault(402, "Out of credit")
    plan("--world", world, "--events", 24, status=1)
    [stored] = list_plans(store, world)
    assert len(load_plan(store, stored["id"]).events) > 4


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([""], "no words"),
        ([" ... "], "no words"),
        (["word " * 10_000], "limit is 1,000"),
        (["Ana won.", "-k", 0], "at least 1"),
        (["Ana won.", "--events", 0], "from 1 to 5,000"),
        (["Ana won.", "--events", 1, "--include", "Ben lost."], "from 2 to"),
        (["Ana won.", "--after", "p-none"], "no plan p-none"),
        (["Ana won.", "--seed", 10**30], "seed"),
    ],
)
def test_a_bad_request_is_refused_and_stores_nothing(cli, store, model_server, args, cause):
    world = f"w-{uuid4().hex}"
    result = cli("plan", *args, "--world", world)
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr
    assert not list_plans(store, world)
    assert not model_server.requests


def test_undo_takes_back_further_growth_but_never_the_first(cli, plan, store):
    grown = plan("--events", 6)["id"]
    assert cli("grow", grown, "--by", 3).exit_code == 0
    assert cli("undo", grown).exit_code == 0
    assert "no change to undo" in cli("undo", grown).stderr
    assert len(load_plan(store, grown).events) == 6
