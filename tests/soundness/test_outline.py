import json

import pytest

from tests.support.fake_planning import FakePlanningModel

FINDS, RIDES = "Ana finds a brass key", "Ana rides to the mill"
DROPS, OPENS = "Ana drops the key down a well", "Ana opens the vault with the key"
DROWNS, POURS = "Ben drowned in the weir", "Ben pours a drink"
STORY = [FINDS, RIDES, "She walks on to the inn", "Ben tells her of a vault", DROWNS, "Ana buries Ben", OPENS]
NEEDS = {OPENS: {"Ana has the key": FINDS}, DROPS: {"Ana has the key": FINDS}}
EFFECTS = {
    FINDS: ["Ana has a brass key"],
    RIDES: ["Ana is at the mill"],
    "She walks on to the inn": ["Ana is at the inn"],
    "Ben tells her of a vault": ["Ana knows about the vault"],
    DROWNS: ["Ana wants justice"],
    "Ana buries Ben": ["The grave is full"],
    DROPS: ["Ana no longer has the key"],
    POURS: ["The glass is full"],
}


@pytest.fixture(params=[4096, 32768], ids=["single", "batched"])
def import_outline(request, cli, model_server, tmp_path, monkeypatch):
    monkeypatch.setenv("BACKSTORY_MODEL_CONTEXT", str(request.param))

    def run(events):
        model_server.respond = FakePlanningModel(
            needs=NEEDS, effects=EFFECTS, givens=set(), invents_states=False
        )
        (tmp_path / "outline.md").write_text("# Title\n\n" + "".join(f"- {text}\n" for text in events))
        result = cli("import", tmp_path / "outline.md", "--as", "outline", "--json")
        assert result.exit_code == 0, result.output
        plan = json.loads(result.stdout)
        return plan, json.loads(cli("check", plan["id"], "--json").stdout)["faults"]

    return run


def test_an_outline_keeps_its_words_and_order_and_gains_links(import_outline, cli):
    plan, faults = import_outline(STORY)
    assert [(event["text"], event["author"]) for event in plan["events"]] == [(s, "writer") for s in STORY]
    assert (plan["status"], plan["skeleton"][-1], faults) == ("done", "e7", [])
    needs = json.loads(cli("why", plan["id"], "e7", "--json").stdout)["needs"]
    assert ("Ana has a brass key", "e1") in [(need["text"], need["established_by"]) for need in needs]
    assert not {c["text"] for c in plan["conditions"]} & set(STORY)


@pytest.mark.parametrize(
    ("events", "kind", "expected_ids"),
    [
        ([FINDS, DROPS, OPENS], "used_after_ended", ["e2", "e3"]),
        ([OPENS, FINDS, RIDES], "unestablished", ["e1"]),
        ([DROWNS, POURS, RIDES], "acts_after_death", ["e1", "e2"]),
    ],
)
def test_an_outlines_plot_holes_show(import_outline, events, kind, expected_ids):
    faults = [fault for fault in import_outline(events)[1] if fault["kind"] != "leads_nowhere"]
    assert [(fault["kind"], fault["events"]) for fault in faults] == [(kind, expected_ids)]


def test_a_precondition_with_no_source_leaves_its_event_open(import_outline):
    plan, faults = import_outline([RIDES, OPENS])
    assert ([event["open"] for event in plan["events"]], faults) == ([False, True], [])


def test_a_model_that_reads_nothing_fails_the_import(cli, model_server, tmp_path):
    model_server.respond = "No JSON here."
    (tmp_path / "outline.txt").write_text("Ana left.\nAna returned.\n")
    result = cli("import", tmp_path / "outline.txt", "--as", "outline")
    assert result.exit_code == 1
    assert "no usable analysis" in result.stderr
