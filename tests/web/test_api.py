"""The HTTP API, as a program uses it."""

import json
from itertools import repeat

import hypothesis
import pytest
import schemathesis

from backstory import limits
from backstory.export.formats import FORMATS
from tests.support.fake_text import THINGS
from tests.support.graph import unique
from tests.support.model_server import Fault

EXAMPLES = 5  # for each operation, valid and invalid
MAKERS = ("/api/plans", "/api/worlds", "/api/uploads/outline")


def follow(api, job):
    with api.stream("GET", "/events", params={"about": job["plan"]}) as stream:
        assert stream.headers["content-type"].startswith("text/event-stream")
        return [json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:")]


def test_a_plan_is_queued_followed_and_read_as_the_command_line_reads_it(api, cli):
    answer = api.post("/plans", json={"ending": "Ana won the pie contest.", "events": 6, "k": 3})
    assert answer.status_code == 202 and answer.json()["queued"]
    last = follow(api, answer.json())[-1]
    assert (
        last["jobs"][0]["status"] == last["plan"]["status"] == "done" and len(last["plan"]["skeleton"]) == 3
    )

    plan = answer.json()["plan"]
    for path, command in [
        ("", ["show", plan]),
        ("/check", ["check", plan]),
        ("/why?event=e1", ["why", plan, "e1"]),
    ]:
        assert api.get(f"/plans/{plan}{path}").json() == json.loads(cli(*command, "--json").stdout)
    for name, kind in FORMATS.items():
        exported = api.get(f"/plans/{plan}/export", params={"format": name})
        assert exported.content and exported.headers["content-type"].startswith(kind.media_type)


def test_an_uploaded_outline_becomes_a_plan(api):
    events = ["Ana found a recipe.", "Ana baked a pie.", "Ana won the contest."]
    job = api.post("/uploads/outline", files={"file": ("outline.txt", "\r\n".join(events))}).json()
    assert follow(api, job)[-1]["plan"]["status"] == "done"
    assert [event["text"] for event in api.get(f"/plans/{job['plan']}").json()["events"]] == events


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_preview_is_the_skeleton_that_would_be_stored(api, stored, ferry, language):
    ferry["events"][0]["keep"], ferry["events"][4]["keep"] = True, False
    path = f"/plans/{stored(ferry | {'language': language})}"
    previews = api.get(f"{path}/skeletons").json()
    for alpha, preview in [(None, previews["default"]), (0.15, previews["paper"][3])]:
        assert len(preview["skeletons"]) == 9
        for k, skeleton in preview["skeletons"].items():
            assert api.put(f"{path}/skeleton", json={"k": k, "alpha": alpha}).json()["skeleton"] == skeleton


def test_a_change_must_name_the_current_revision(api, stored, ferry):
    path = f"/plans/{stored(ferry)}"

    def reword(text, **fields):
        return api.post(
            f"{path}/edits", json={"edit": {"op": "reword", "event": "e2", "text": text}} | fields
        )

    assert reword("Piet wept.", revision=0).json()["revision"] == 1
    assert reword("Piet fled.", revision=0).status_code == 409
    assert reword("Piet fled.").status_code == 422
    assert api.post(f"{path}/undo", json={"revision": 0}).status_code == 409
    assert api.get(path).json()["events"][1]["text"] == "Piet wept."


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(
    ("path", "limit"), [("/plans", limits.REQUEST_BYTES), ("/uploads/plan", limits.FILE_BYTES)]
)
def test_a_body_over_its_limit_is_refused(api, path, limit, chunked):
    opening = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.json"\r\n\r\n'
    pieces = [opening, *repeat(b" " * 2**20, limit // 2**20)]
    headers = {"Content-Type": "multipart/form-data; boundary=b"}
    answer = api.post(path, content=iter(pieces) if chunked else b"".join(pieces), headers=headers)
    assert answer.status_code == 413 and f"{limit // 2**20} MB" in answer.json()["detail"]


@pytest.mark.parametrize(
    "body",
    [b"{", b"\xff", b"[" * 100_000, b'{"ending": "\\ud800"}', b'{"ending": "A won.", "k": NaN}'],
    ids=len,
)
def test_a_body_that_cannot_be_read_gets_a_sentence(api, body):
    answer = api.post("/plans", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code in (400, 422) and isinstance(answer.json()["detail"], str)


def test_schemathesis_finds_no_server_error(api, stored, ferry, model_server):
    model_server.respond = lambda _: Fault(401)  # so that a job of any size ends at once
    world = unique("Fuzzed")
    plan = stored(ferry, world=world)
    text = " ".join(f"Ana sold the {thing}." for thing in THINGS)
    job = api.post("/uploads/manuscript", files={"file": ("a.txt", text)}, data={"world": world}).json()
    follow(api, job)
    # Most made-up names are simply not found, so each case is also sent about things that exist.
    real = {"plan_id": plan, "job_id": job["id"], "manuscript_id": job["plan"], "manuscript": job["plan"]}
    real |= {"world": world, "event": "e5", "entity": "Piet", "keep": "Hale", "format": "svg"}
    made, errors = set(), []

    def send(case):
        if case.path == "/api/events":
            case.query = (case.query or {}) | {"follow": False, "about": plan}
        answer = case.call(base_url=api.address)
        if answer.status_code >= 500:
            errors.append(f"{answer.status_code} {case.as_curl_command()}")
        elif case.path in MAKERS and answer.status_code in (201, 202):
            made.add(answer.json().get("name") or api.get(f"/plans/{answer.json()['plan']}").json()["world"])

    def try_out(case):
        if case.path != "/api/world" or case.method == "GET":  # other tests' worlds are not ours to change
            send(case)
        if (case.method, case.path) != ("DELETE", "/api/world"):
            known = real | {"revision": api.get(f"/plans/{plan}").json()["revision"]}
            for part in (case.path_parameters, case.query, case.body):
                if isinstance(part, dict):
                    part.update({name: known[name] for name in part if name in known})
            if case.method == "PATCH" and "entity" not in (case.query or {}):
                case.query = {"world": world, "entity": "Piet"}
            send(case)

    operations = [
        each.ok()
        for each in schemathesis.openapi.from_url(f"{api.address}/openapi.json").get_all_operations()
    ]
    settings = hypothesis.settings(
        max_examples=EXAMPLES,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    for operation in operations:
        cases = operation.as_strategy() | operation.as_strategy(schemathesis.GenerationMode.NEGATIVE)
        settings(hypothesis.given(cases)(try_out))()
    for name in made | {world}:
        api.delete("/world", params={"world": name})
    assert len(operations) > 35 and errors == []
