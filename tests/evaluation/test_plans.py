import csv
import io
import json
import re

import pytest

from backstory.evaluation.plan_structure import is_restatement
from backstory.language.verbs import nlp
from backstory.studio import Studio
from tests.support.model_server import Fault


def build_plan(events, conditions, **fields):
    """A condition is (text, cause, effects): the cause is an event index, "given" or None."""
    return {
        "events": [{"id": f"secret-e{index}", "text": text} for index, text in enumerate(events)],
        "conditions": [
            {"id": f"secret-c{index}", "kind": "how", "text": text, "given": cause == "given"}
            | {"established_by": f"secret-e{cause}" if isinstance(cause, int) else None}
            | {"enables": [f"secret-e{effect}" for effect in effects]}
            for index, (text, cause, effects) in enumerate(conditions)
        ],
    } | fields


def build_branching_plan(name):
    plan = build_plan(
        [f"{name} stole the key.", f"{name} bribed the guard.", f"{name} entered the bank.", f"{name} won."],
        [
            (f"{name} is in the bank.", 2, [3]),
            (f"{name} has the key", 0, [3, 2]),
            (f"{name} has bribed the guard", 1, [2]),
            (f"{name} has money", "given", [1]),
            ("The alarm is off", None, [2, 3]),
            (f"{name} is rich", 3, []),
        ],
        conflict="secret",
        usage={"calls": 10, "prompt_tokens": 900, "completion_tokens": 100},
        seconds=30,
        first_seconds=2.5,
    )
    plan["events"][2]["open"] = True
    return plan


def build_chain_plan(name):
    return build_plan(
        [f"{name} sued Marcus.", f"{name} hired a lawyer.", f"{name}  won"],
        [(f"{name} has sued Marcus", 0, [1]), (f"{name} has hired a lawyer", 1, [2])],
    )


def get_prompt(body):
    return body["messages"][-1]["content"]


def respond_as_reviewer(body):
    """Prefers Ana's branching plan and Ben's chain in both orders, and always answers A for Cora."""
    prompt = get_prompt(body)
    if prompt.startswith("Plan A"):
        is_branching_first = "bank" in prompt.partition("Plan B")[0]
        prefers_first = "Cora" in prompt or is_branching_first == ("Ana" in prompt)
        return {"reason": "It is tighter.", "preferred": "A" if prefers_first else "B"}
    is_branching = "bank" in prompt
    links = [
        {"link": int(number), "is_state": not text.endswith(("guard", "Marcus", "lawyer"))}
        | {"is_caused": True, "is_needed": number != "4"}
        for text, number in re.findall(r"needs: (.*) \[link (\d+)", prompt)
    ]
    missing = [{"event": 3, "precondition": "the alarm is off."}, {"event": 1, "precondition": "A motive"}]
    return {
        "links": links[::-1],
        "missing": missing if is_branching else [],
        "wrongly_given": [1, 1] if is_branching else [],
        "explanation": "The lawsuit is never decided.",
        "contradicts_itself": False,
        "contradicts_ending": not is_branching and "Ben" in prompt,
        "ending_follows": is_branching,
    }


def parse_tables(result):
    assert result.exit_code == 0, result.stderr
    return {table["name"]: table["rows"] for table in json.loads(result.stdout)["tables"]}


def assert_cells(row, **expected):
    assert {column: row[column] for column in expected} == pytest.approx(expected)


def read_csv(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


@pytest.fixture
def run_eval(cli, tmp_path, model_server):
    model_server.respond = respond_as_reviewer
    for directory, build, names in (
        ("new", build_branching_plan, ["Ana", "Ben", "Cora"]),
        ("old", build_chain_plan, ["Dev", "Cora", "Ben", "Ana"]),
    ):
        (tmp_path / directory).mkdir()
        for index, name in enumerate(names):
            (tmp_path / directory / f"{directory}{index}.json").write_text(json.dumps(build(name)))
    arguments = [tmp_path / "new", "--baseline", tmp_path / "old", "-o", tmp_path / "out", "--json"]
    return lambda *options: cli("eval", "plans", *arguments, *options)


@pytest.mark.parametrize(
    ("event", "condition", "expected"),
    [
        ("Evelyn sued Marcus.", "Evelyn has sued Marcus", True),
        ("Evelyn sued Marcus.", "Marcus has been sued", True),
        ("Marcus retook the test in June.", "Marcus has retook the test in June", True),
        ("Ana was late.", "ana was late", True),
        ("Ana was late.", "Ben is angry", False),
        ("Ana stole the key.", "Ana has the key", False),
        ("Ana had stolen the key.", "Ana has the key", False),
        ("Ana learned that Ben lied.", "Ana knows that Ben lied", False),
        ("Ben stole the key.", "Ana knows that Ben stole the key", False),
    ],
)
def test_restatement_is_identical_text_or_the_same_main_verb(settings, event, condition, expected):
    assert is_restatement(*nlp(settings).pipe([event, condition])) is expected


def test_structure_needs_no_model_or_database(run_eval, monkeypatch, tmp_path):
    for service in ("store", "model"):
        monkeypatch.setattr(Studio, service, property(lambda _: pytest.fail("A service was opened.")))
    result = run_eval("--review", "none")
    tables = parse_tables(result)
    plans, baseline = tables["plans-structure"]
    assert_cells(plans, plans=3, conditions=9, restating=1 / 3, event_pairs=12, to_next_event=0.5)
    assert_cells(plans, serving_two_or_more=1 / 3, open_events=3, unestablished=3)
    assert_cells(baseline, plans=3, restating=1, to_next_event=1, serving_two_or_more=0, unestablished=0)
    assert_cells(tables["plans-structure-by-plan"][3], plan="old3.json", events=3, conditions=2)
    assert_cells(tables["plans-cost"][0], calls=10, prompt_tokens=900, seconds=30, first_seconds=2.5)
    assert tables["plans-cost"][1] == {"set": "baseline", "plans": 3}
    assert "left out of all figures: old0.json." in (tmp_path / "out/plans-structure.md").read_text()


def test_model_review_is_pooled_and_listed(run_eval, tmp_path):
    tables = parse_tables(run_eval())
    plans, baseline = tables["plans-review"]
    assert_cells(plans, reviews=3, links=12, accepted=0.5, is_state=0.75, is_caused=1, is_needed=0.75)
    assert_cells(
        plans, missing=2, wrongly_given=1, missing_or_wrongly_given=3, consistent=3, ending_follows=3
    )
    assert_cells(
        baseline, links=6, accepted=0, missing=0, consistent=2, contradicts_ending=1, ending_follows=0
    )
    assert tables["plans-preference"] == [
        {"pairs": 3, "not_reviewed": 0, "preferred": 1, "split": 1, "baseline_preferred": 1}
    ]
    output_directory = tmp_path / "out"
    assert "model-labelled by scripted" in (output_directory / "plans.md").read_text()
    assert [
        (row["condition"], row["accepted"]) for row in read_csv(output_directory / "plans-links.csv")[:4]
    ] == [
        ("Ana has the key", "True"),
        ("Ana has bribed the guard", "False"),
        ("Ana has the key", "True"),
        ("Ana is in the bank", "False"),
    ]
    outcomes = [row["outcome"] for row in read_csv(output_directory / "plans-pairs.csv")]
    assert outcomes == ["preferred", "baseline_preferred", "split"]
    assert "A motive (for: Ana stole the key.)" in (output_directory / "plans-verdicts.md").read_text()


def test_requests_are_blind_and_concurrent(run_eval, model_server):
    model_server.delay = 2
    parse_tables(run_eval())
    assert len(model_server.requests) == model_server.most_at_once == 6 + 6
    assert not re.search(r"secret|\.json|baseline|Dev|logprobs", json.dumps(model_server.requests))
    assert (
        "Event 1: Ana stole the key.\n"
        "Event 2: Ana bribed the guard.\n"
        "  needs: Ana has money [given 1]\n"
        "Event 3: Ana entered the bank.\n"
        "  needs: Ana has the key [link 1, from event 1]\n"
        "  needs: Ana has bribed the guard [link 2, from event 2]\n"
        "  needs: The alarm is off [not yet established]\n"
        "Event 4 (the ending): Ana won.\n"
        "  needs: Ana has the key [link 3, from event 1]\n"
        "  needs: Ana is in the bank [link 4, from event 3]\n"
        "  needs: The alarm is off [not yet established]\n\n"
        "Links to judge: 4. Givens: 1."
    ) in map(get_prompt, model_server.requests)


@pytest.mark.parametrize("link_numbers", [[1, 2, 3], [1, 2, 3, 4, 4], [1, 2, 3, 4, 5]])
def test_invalid_reply_is_reported_as_not_reviewed(run_eval, model_server, link_numbers):
    def respond(body):
        reply, prompt = respond_as_reviewer(body), get_prompt(body)
        if prompt.startswith("Plan A\nEvent 1: Ana sued"):
            return "Both are good."
        if prompt.startswith("Event 1: Ana stole"):
            reply["links"] = [reply["links"][-1] | {"link": number} for number in link_numbers]
        return reply

    model_server.respond = respond
    result = run_eval()
    tables = parse_tables(result)
    assert_cells(tables["plans-review"][0], plans=3, not_reviewed=1, links=8, consistent=2, ending_follows=2)
    assert_cells(tables["plans-preference"][0], not_reviewed=1, preferred=0, split=1)
    assert "new0.json (plans), the pair of new0.json." in result.stdout


def test_review_resumes_without_repeating_a_request(run_eval, model_server):
    assert run_eval("--max-tokens", 1).exit_code == 1
    assert model_server.requests == []
    model_server.script(respond_as_reviewer, Fault(401))
    assert run_eval().exit_code == 1
    del model_server.requests[1]
    assert parse_tables(run_eval()) == parse_tables(run_eval())
    assert len(model_server.requests) == 12


def test_stored_plan_splits_with_its_own_file(run_eval, cli, tmp_path):
    path = tmp_path / "new/new0.json"
    plan_id = re.search(r"\bp-\w+", cli("import", path).stdout)[0]
    tables = parse_tables(cli("eval", "plans", plan_id, "--baseline", path, "-o", tmp_path / "out", "--json"))
    assert_cells(tables["plans-review-by-plan"][0], plan=plan_id, accepted=0.5)
    assert_cells(tables["plans-preference"][0], split=1, preferred=0)


def test_plan_without_links_has_no_shares(cli, tmp_path):
    (tmp_path / "plan.json").write_text(json.dumps(build_plan(["Ana won."], [])))
    result = cli(
        "eval", "plans", tmp_path / "plan.json", "--review", "none", "-o", tmp_path / "out", "--json"
    )
    assert_cells(parse_tables(result)["plans-structure"][0], restating=None, to_next_event=None)


def test_bad_input_is_named(cli, tmp_path):
    result = cli("eval", "plans", tmp_path)
    assert result.exit_code == 2 and "no .json plan files" in result.stderr
    (tmp_path / "plan.json").write_text(json.dumps(build_plan(["Ana won."], [], seconds="long")))
    result = cli("eval", "plans", tmp_path)
    assert result.exit_code == 2 and "plan.json can't be used: at seconds" in result.stderr


@pytest.fixture
def filled_rows(run_eval, tmp_path, model_server):
    """The sheet, with the answers of `respond_as_reviewer`."""
    parse_tables(run_eval("--review", "sheet"))
    assert model_server.requests == []
    rows = read_csv(tmp_path / "out/plans-sheet.csv")
    prompt = ""
    for row in rows:
        if not row["item"]:
            prompt = prompt + row["text"] if row["text"].startswith("Plan B") else row["text"]
            continue
        reply = respond_as_reviewer({"messages": [{"content": prompt}]})
        answers = {"": reply.get("preferred")} | reply
        if "links" in reply:
            answers |= {f"{link['link']}-{name}": link[name] for link in reply["links"] for name in link}
            answers["missing"] = "; ".join(f"{m['event']}: {m['precondition']}" for m in reply["missing"])
            answers["wrongly_given"] = ", ".join(map(str, reply["wrongly_given"]))
        answer = answers[row["item"].partition("-")[2]]
        row["answer"] = {True: "Yes", False: "no", "": "None"}.get(answer, answer)
    return rows


def tally_rows(cli, tmp_path, rows):
    with (tmp_path / "filled.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=";")
        writer.writeheader()
        writer.writerows(rows)
    return cli("eval", "sheets", tmp_path / "out", tmp_path / "filled.csv", "--json")


def test_sheet_is_blind_and_tallies_like_the_model_review(cli, run_eval, tmp_path, filled_rows):
    assert not re.search(r"secret|\.json|baseline|Dev", str(filled_rows))
    is_branching = ["bank" in row["text"] for row in filled_rows if row["text"].startswith("Event 1")]
    assert is_branching != sorted(is_branching, reverse=True)
    result = tally_rows(cli, tmp_path, filled_rows)
    assert list(parse_tables(result).values()) == list(parse_tables(run_eval()).values())
    assert "model-labelled" not in result.stdout


def test_plan_with_an_empty_answer_is_not_reviewed(cli, tmp_path, filled_rows):
    next(row for row in filled_rows if row["item"].endswith("wrongly_given"))["answer"] = ""
    tables = parse_tables(tally_rows(cli, tmp_path, filled_rows))
    assert_cells(tables["plans-people-review"][0], not_reviewed=1, reviews=2, ending_follows=2)


def test_invalid_sheet_cell_is_named(cli, tmp_path, filled_rows):
    for suffix, column, value, expected in [
        ("is_state", "answer", "maybe", "Write yes or no"),
        ("missing", "answer", "a motive", "Write an event number"),
        ("wrongly_given", "answer", "9", "there is no given 9"),
        (filled_rows[-1]["item"], "answer", "C", "Write A or B"),
        ("is_state", "item", "s1", "no such item"),
    ]:
        rows = [row | {column: value} if row["item"].endswith(suffix) else row for row in filled_rows]
        result = tally_rows(cli, tmp_path, rows)
        assert result.exit_code == 2 and expected in result.stderr
