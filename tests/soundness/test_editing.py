import json

import pytest

from backstory.editing.apply import edit_plan
from backstory.editing.edits import Pin
from backstory.errors import ConflictError
from backstory.plan.file import parse_plan
from backstory.plan.model import Condition, Scene
from backstory.store.plans import create_plan, load_plan
from backstory.store.worlds import change_world
from tests.support.fake_planning import FakePlanningModel
from tests.support.graph import ferry, killing, unique
from tests.support.inventing import invent_anew
from tests.support.model_server import Fault
from tests.support.sound_plans import link, story


class Stored:
    """The lighthouse plan with a draft, and commands on it."""

    def __init__(self, cli, store, shared):
        plan = parse_plan((shared / "examples/lighthouse.json").read_text(), "lighthouse")
        plan.scenes = [
            Scene(id="s1", events=["e1", "e2"], text="One."),
            Scene(id="s2", events=["e6"], text="Two."),
            Scene(id="s3", events=["e12"], text="Mine.", author="writer"),
            Scene(id="s4", events=["e13"], text="Four."),
        ]
        self._cli, self._store, self.id = cli, store, create_plan(store, plan).id

    def run(self, command, *args, status=0):
        result = self._cli(*command.split(), self.id, *args)
        assert result.exit_code == status, result.output
        return result

    @property
    def now(self):
        return load_plan(self._store, self.id)

    @property
    def content(self):
        return self.now.model_dump(include={"events", "conditions", "scenes", "intended"})

    @property
    def texts(self):
        return [event.text for event in self.now.events]

    @property
    def faults(self):
        return json.loads(self._cli("check", self.id, "--json").stdout)["faults"]

    @property
    def stale(self):
        return [scene.id for scene in self.now.scenes if scene.stale]


@pytest.fixture
def plan(cli, store, shared):
    return Stored(cli, store, shared)


def test_rewording_touches_one_event_and_its_scene(plan, model_server):
    before = plan.now
    plan.run("edit reword", "e2", "The keeper burned [red] the letters.")
    event = plan.now.events[1]
    assert (event.text, event.author, event.verbs) == ("The keeper burned [red] the letters.", "writer", None)
    assert plan.stale == ["s1"]
    assert (plan.now.conditions, plan.now.events[2:]) == (before.conditions, before.events[2:])
    assert model_server.requests == []


def test_a_removed_event_leaves_a_hole_that_a_new_one_can_fill(plan):
    plan.run("edit remove", "e6")
    assert [scene.id for scene in plan.now.scenes] == ["s1", "s3", "s4"]
    assert [(fault["kind"], fault["events"]) for fault in plan.faults] == [("unestablished", ["e7"])]
    plan.run("edit add", "A gull dropped a letter.", "--before", "e7", "--after", "e4", "--condition", "c6")
    assert plan.faults == []
    assert plan.texts[5] == "A gull dropped a letter."


def test_what_the_writer_types_is_checked(cli, store):
    plan_id = create_plan(store, ferry()).id

    def faults_after(edit, *args):
        assert cli("edit", edit, plan_id, *args).exit_code == 0
        return [
            (f["kind"], f["events"]) for f in json.loads(cli("check", plan_id, "--json").stdout)["faults"]
        ]

    assert faults_after("add", "Hale drowned.", "--before", "e3") == [("acts_after_death", ["e10", "e3"])]
    assert faults_after("reword", "e10", "Hale nearly lost his hat.") == []
    theft = (
        "Hale took the key.",
        "--after",
        "e7",
        "--before",
        "e8",
        "--condition",
        "Hale has the strongbox key",
    )
    assert faults_after("add", *theft) == [("item_in_two_hands", ["e11", "e8"])]


@pytest.mark.parametrize("context_tokens", [4096, 32768])
def test_a_reworded_events_effects_are_unverified_until_it_is_analyzed(
    cli, store, model_server, context_tokens
):
    def run_check():
        return json.loads(cli("check", plan_id, "--json").stdout)

    plan_id = create_plan(store, ferry()).id
    text, state = (
        "Piet threw the strongbox key into the river, where it was lost for good.",
        "Ines has the strongbox key",
    )
    assert "backstory analyze" in cli("edit", "reword", plan_id, "e6", text).stderr
    [unverified] = [each for each in run_check()["unchecked"] if each["kind"] == "unverified_effects"]
    assert (unverified["events"], unverified["conditions"], model_server.requests) == (["e6"], ["c8"], [])

    model_server.respond = FakePlanningModel(false_assertions={("causes", text, state)}, invents_states=False)
    assert cli("analyze", plan_id, env={"BACKSTORY_MODEL_CONTEXT": str(context_tokens)}).exit_code == 0
    report = run_check()
    assert "unestablished:c8" in [fault["key"] for fault in report["faults"]]
    assert "unverified_effects" not in [each["kind"] for each in report["unchecked"]]
    assert "No event needs analysis" in cli("analyze", plan_id).stdout
    assert cli("undo", plan_id).exit_code == 0
    assert run_check()["faults"] == []


def test_an_analysis_that_cannot_verify_the_links_changes_nothing(plan, model_server):
    plan.run("edit reword", "e2", "The keeper burned the letters.")
    before = plan.now
    model_server.script(None)
    model_server.respond = ""
    assert "could not be verified" in plan.run("analyze", status=1).stderr
    assert plan.now == before


def test_analysis_gives_a_state_to_a_link_that_was_made_without_one(plan, model_server):
    plan.run("edit add", "A storm closed the harbour.")
    effects = {"A storm closed the harbour.": ["The harbour is closed"]}
    model_server.respond = FakePlanningModel(effects=effects, invents_states=False)
    plan.run("analyze")
    assert [(c.text, c.enables) for c in plan.now.conditions if c.established_by == "e14"] == [
        ("The harbour is closed", ["e13"])
    ]


@pytest.mark.parametrize(
    ("text", "is_dead"),
    [
        ("Hale nearly died.", False),
        ("Ines never killed Hale.", False),
        ("Ines dreamed that she killed Hale.", False),
        ("Hale drowned in debt.", False),
        ("Hale dies.", True),
        ("Ines stabbed Hale to death.", True),
    ],
)
def test_an_added_event_records_a_death_only_if_it_tells_one(cli, store, text, is_dead):
    plan = json.loads(cli("edit", "add", create_plan(store, ferry()).id, text, "--json").stdout)
    assert ("Hale is dead" in [condition["text"] for condition in plan["conditions"]]) == is_dead


def test_an_open_event_shows_a_lost_cause_and_closes_when_its_preconditions_are_met(cli, store):
    def edit(*args):
        plan = json.loads(cli("edit", args[0], create_plan(store, waiting).id, *args[1:], "--json").stdout)
        faults = json.loads(cli("check", plan["id"], "--json").stdout)["faults"]
        return plan["events"][-1]["open"], [fault["key"] for fault in faults if fault["events"] == ["e9"]]

    waiting = ferry()
    waiting.ending.open = True
    waiting.conditions.append(Condition(id="c20", kind="item", text="Ines has a torch", enables=["e9"]))
    assert edit("pin", "e1") == (True, [])
    assert edit("give", "c20") == (False, [])
    assert edit("remove", "e8") == (False, ["unestablished:c10", "unestablished:c20"])


def test_a_writers_scene_outlives_its_event(plan):
    plan.run("edit remove", "e12")
    assert [(s.text, s.events) for s in plan.now.scenes if s.author == "writer"] == [("Mine.", [])]
    plan.run("edit give", "c13")
    assert plan.faults == []


def test_a_link_that_would_close_a_cycle_is_refused(plan):
    before = plan.now
    assert "e2 → e9 → e10" in plan.run("edit link", "e10", "e2", status=2).stderr
    assert "cycle" in plan.run("edit add", "It rained.", "--before", "e4", "--after", "e6", status=2).stderr
    assert plan.now == before


def test_a_link_moves_only_what_it_must(plan):
    plan.run("edit link", "e4", "e3", "--condition", "No mail arrives")
    assert [event.id for event in plan.now.events][:5] == ["e1", "e2", "e4", "e3", "e5"]
    assert plan.faults == []


@pytest.mark.parametrize(
    "edit",
    [
        ("edit remove", "e13"),
        ("edit omit", "e13"),
        ("edit reword", "e99", "Text."),
        ("edit reword", "e1", " "),
        ("edit reword", "e1", "x" * 1001),
        ("edit reword", "e1", "bad \udcff byte"),
        ("edit link", "e1", "e1"),
        ("edit link", "e1", "e2"),
        ("edit link", "e1", "e5", "--condition", "c99"),
        ("edit unlink", "e1", "e13"),
        ("edit move", "e9", "--before", "e8"),
        ("edit intend", "no:such"),
        ("undo",),
        ("regrow", "e7", "--events", "0"),
        ("regrow", "--pick", "1"),
        ("grow", "--events", "5"),
    ],
    ids=lambda edit: ascii(edit)[:40],
)
def test_a_bad_edit_changes_nothing(plan, edit):
    plan.run(*edit, status=2)
    assert plan.now.revision == 0


def test_events_can_be_forced_into_and_out_of_the_skeleton(plan):
    plan.run("edit omit", "e10")
    assert "e10" not in plan.now.skeleton
    left_out = next(event.id for event in plan.now.events if event.id not in [*plan.now.skeleton, "e10"])
    plan.run("edit keep", left_out)
    assert left_out in plan.now.skeleton
    assert len(plan.now.skeleton) == 10


def test_a_fault_can_be_intended(plan):
    plan.run("edit unlink", "e12", "e13")
    [fault] = plan.faults
    plan.run("edit intend", fault["key"])
    assert "Intended:" in plan.run("check").stdout
    plan.run("edit unintend", fault["key"])
    assert plan.faults == [fault]


def test_undo_walks_back_through_every_kind_of_change(plan, tmp_path):
    (tmp_path / "scene.txt").write_text("My own words.")
    history = []
    for change in [
        ("edit reword", "e1", "Tomas sailed."),
        ("edit add", "A bell rang."),
        ("edit move", "e4", "--before", "e1"),
        ("edit pin", "e3"),
        ("edit scene", "s2", tmp_path / "scene.txt"),
        ("edit remove", "e8"),
        ("regrow", "e9"),
        ("grow", "--by", "3"),
    ]:
        history.append(plan.content)
        plan.run(*change)
        assert plan.content != history[-1]
    while history:
        plan.run("undo")
        assert plan.content == history.pop()


def test_an_edit_from_an_old_revision_is_refused(plan, studio):
    edit_plan(studio, plan.id, Pin(event="e1"), revision=0)
    with pytest.raises(ConflictError):
        edit_plan(studio, plan.id, Pin(event="e2"), revision=0)


def test_regrowing_replaces_only_what_serves_the_event_alone(plan, model_server):
    before = plan.texts
    plan.run("regrow", "e7", "--hint", "Make it about a debt")
    assert set(before) - set(plan.texts) == {before[2], before[5]}
    assert len(plan.texts) == len(before)
    assert plan.faults == []
    assert ([scene.id for scene in plan.now.scenes], plan.stale) == (["s1", "s3", "s4"], [])
    assert all("about a debt" in request["messages"][-1]["content"] for request in model_server.requests)


def test_regrowing_spares_what_is_pinned_or_the_writers(plan):
    plan.run("edit pin", "e3")
    plan.run("edit reword", "e5", "Mara saved him.")
    before = plan.texts
    plan.run("regrow", "e13")
    assert [text for text in before if text in plan.texts] == [*before[:5], *before[11:]]
    assert "Mine." in [scene.text for scene in plan.now.scenes]
    assert plan.faults == []


def test_a_failed_regrow_leaves_the_plan_as_it_was(plan, model_server):
    before = plan.now
    model_server.respond = Fault(401, "Bad key")
    plan.run("regrow", "e7", status=1)
    assert plan.now == before


def test_picking_an_alternative_costs_nothing(plan, model_server):
    before = plan.content
    model_server.respond = invent_anew
    offer = json.loads(plan.run("regrow", "e7", "--alternatives", "2", "--json").stdout)
    assert plan.content == before
    calls = len(model_server.requests)
    first, second = ({event["text"] for event in each["events"]} for each in offer["alternatives"])
    plan.run("regrow", "--pick", "2")
    assert (first | second) & set(plan.texts) == second
    plan.run("regrow", "--pick", "1")
    assert (first | second) & set(plan.texts) == first
    assert len(model_server.requests) == calls
    plan.run("edit reword", "e1", "Tomas sailed.")
    assert "changed" in plan.run("regrow", "--pick", "2", status=1).stderr


def test_alternatives_that_are_the_same_are_offered_once(plan, model_server):
    needs, causes = (
        {plan.texts[6]: {"Tomas wants a fare": None}},
        {"Tomas wants a fare": ["Tomas lost his purse."]},
    )
    model_server.respond = FakePlanningModel(needs=needs, causes=causes, givens=set(), invents_states=False)
    offer = json.loads(plan.run("regrow", "e7", "--events", "1", "--alternatives", "3", "--json").stdout)
    assert [each["number"] for each in offer["alternatives"]] == [1]


def test_growing_keeps_every_event(plan):
    before = plan.texts
    plan.run("grow", "--events", "17")
    assert len(plan.texts) == 17
    assert [text for text in plan.texts if text in before] == before
    assert plan.faults == []


def test_growing_makes_stale_the_scenes_whose_events_gain_causes(plan):
    before = plan.now
    plan.run("grow", "--events", "24")
    explained = {effect for _, effect in set(plan.now.links()) - set(before.links())}
    assert plan.stale == [scene.id for scene in before.scenes if explained & set(scene.events)] != []
    plan.run("undo")
    assert plan.now.scenes == before.scenes


def test_a_world_is_checked_against_its_canon_and_a_sequel_against_its_past(cli, store):
    world = unique("Reef")
    death = create_plan(store, killing("Tomas"), world)
    trial = create_plan(store, story(["Tomas rowed home."]), world)
    assert cli("check", "--world", world).exit_code == 0
    sequel = create_plan(store, story(["Tomas sang."]).model_copy(update={"follows": death.id}), world)
    assert cli("check", sequel.id).exit_code == 1
    assert cli("world", "accept", death.id).exit_code == 0
    faults = json.loads(cli("check", "--world", world, "--json").stdout)["faults"]
    assert {(f["plan"], f["kind"]) for f in faults} == {(p.id, "acts_after_death") for p in (trial, sequel)}


def test_a_worlds_facts_are_checked_against_each_other(cli, store):
    world = unique("Reef")
    facts = story(1, link("Ana has key", 0), link("Ben has key", 0)).conditions
    change_world(store, world, lambda stored: stored.facts.extend(facts), create=True)
    result = cli("check", "--world", world)
    assert result.exit_code == 1
    assert "Facts: An item is in two hands" in result.stdout
