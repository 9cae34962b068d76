import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from backstory.errors import InputError, ModelRejectedError, ModelUnavailableError
from backstory.llm import client
from backstory.llm.asking import choice, prose, structured
from backstory.llm.client import ModelClient, key_for
from backstory.llm.failures import ModelUnreachableError
from backstory.llm.question import conversation
from tests.support.asking_job import Deed
from tests.support.model_server import DROP, HANG, Fault, ModelServer, Say

MESSAGES = conversation("Invent.", "An event, please.")
DEED = structured("deed", MESSAGES, Deed, max_tokens=50)


@pytest.fixture
def model(model_server, monkeypatch):
    monkeypatch.setattr(client, "FIRST_WAIT", 0.001)
    return ModelClient("scripted", model_server.url, "sk-secret", timeout=30, max_calls=4)


def refusing(complaints):
    """A server that answers 400 while a request's text holds any of these."""
    return lambda body: next(
        (Fault(400, words) for part, words in complaints.items() if part in str(body)), None
    )


def test_the_schema_goes_in_the_response_format_and_not_the_prompt(model, model_server):
    assert DEED.read(model.send(DEED.request)).event
    [body] = model_server.requests
    assert body["messages"][-1]["content"] == "An event, please."
    assert (body["max_tokens"], body["response_format"]["json_schema"]["strict"]) == (50, True)


def test_a_reasoning_model_gets_its_own_parameters_and_they_are_remembered(model, model_server):
    model_server.respond = refusing(
        {
            "'max_tokens'": "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
            "'temperature'": "Unsupported value: 'temperature' does not support 0 with this model.",
            "'logprobs'": "Unsupported parameter: 'logprobs' is not supported with this model.",
        }
    )
    question = choice("judge", MESSAGES, ["A", "B"])
    assert sorted(question.read(model.send(question.request)).values()) == [0, 1]
    model.send(DEED.request)
    assert len(model_server.requests) == 4 + 1
    assert model_server.requests[-1]["max_completion_tokens"] == 50


@pytest.mark.parametrize(
    ("complaints", "form"),
    [
        ({"json_schema": "This response_format type is unavailable now"}, {"type": "json_object"}),
        ({"response_format": "'response_format.type' must be 'text'"}, None),
    ],
)
def test_a_server_that_takes_no_schema_gets_it_in_the_prompt(model, model_server, complaints, form):
    model_server.respond = refusing(complaints)
    assert DEED.read(model.send(DEED.request)).event
    assert model_server.requests[-1].get("response_format") == form
    assert '"required":["event"]' in model_server.requests[-1]["messages"][-1]["content"]


def test_a_model_without_a_system_role_gets_the_instructions_from_the_user(model, model_server):
    model_server.respond = refusing({"'system'": "System role not supported"})
    model.send(DEED.request)
    assert model_server.requests[-1]["messages"] == [
        {"role": "user", "content": "Invent.\n\nAn event, please."}
    ]


@pytest.mark.parametrize(
    "reply", [Say("<think>Hm.</think>Hi"), Say("Hi", message={"reasoning_content": "Hm."})]
)
def test_a_model_that_reasons_is_given_room_for_it(model, model_server, reply):
    model_server.script("<think>\n</think>Hi", reply)
    model.send(DEED.request)
    assert model.thinking_room == 0
    model.send(DEED.request)
    assert model.thinking_room > 1000


def test_passing_faults_are_tried_again(model, model_server):
    model_server.script(Fault(500), Fault(429), DROP, Fault(200, body="<html>"), "Here.")
    assert model.send(DEED.request).text == "Here."


@pytest.mark.parametrize(
    "fault",
    [
        Fault(200, "Provider disconnected", 502),
        Fault(402, "Budget in flight", headers={"retry-after": "0.01"}),
    ],
)
def test_passing_faults_under_another_status_are_tried_again(model, model_server, fault):
    model_server.script(fault, "Here.")
    assert model.send(DEED.request).text == "Here."


def test_a_schema_is_given_up_for_an_unexplained_400_only_if_that_helps(model, model_server):
    model_server.script(Fault(400, "Bad"), Fault(400, "Bad"), Fault(400, "Bad"), "Here.")
    with pytest.raises(ModelRejectedError, match="Bad"):
        model.send(DEED.request)
    assert model.send(DEED.request).text == "Here."
    forms = [request["response_format"]["type"] for request in model_server.requests]
    assert forms == ["json_schema", "json_object"] * 2


def test_a_schema_that_was_refused_by_name_stays_given_up_after_another_400(model, model_server):
    model_server.script(Fault(400, "No schema here"), Fault(400, "Bad"), "Here.")
    with pytest.raises(ModelRejectedError, match="Bad"):
        model.send(DEED.request)
    assert model.send(DEED.request).text == "Here."
    forms = [request["response_format"]["type"] for request in model_server.requests]
    assert forms == ["json_schema", "json_object", "json_object"]


def test_retry_after_is_obeyed(model, model_server):
    model_server.script(Fault(429, headers={"retry-after": "0.3"}), "Here.")
    started = time.monotonic()
    assert model.send(DEED.request).text == "Here."
    assert time.monotonic() - started >= 0.3


def test_retries_end(model, model_server):
    model_server.respond = Fault(503, "Overloaded")
    with pytest.raises(ModelUnavailableError, match="503: Overloaded"):
        model.send(DEED.request)
    assert len(model_server.requests) == client.TRIES


def test_a_silent_server_is_given_up_at_the_time_limit(model_server):
    model_server.respond = HANG
    with pytest.raises(ModelUnavailableError, match=r"no reply within 0\.2 s"):
        ModelClient("scripted", model_server.url, None, timeout=0.2, max_calls=1).send(DEED.request)


def test_an_address_where_nothing_listens_is_named(model):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{unused.getsockname()[1]}/v1"
        with pytest.raises(ModelUnreachableError, match=address):
            ModelClient("scripted", address, None, timeout=30, max_calls=1).send(DEED.request)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (Fault(429, "You exceeded your current quota", "insufficient_quota"), "quota or credit"),
        (Fault(401, "Incorrect API key: sk-secret"), "BACKSTORY_API_KEY"),
        (Fault(402, "Payment required"), "quota or credit"),
        (Fault(404, "model 'scripted' not found"), "BACKSTORY_MODEL"),
        (Fault(200, "Provider returned error"), "Provider returned error"),
        (Fault(400, "max_tokens exceeds the maximum context length"), "context"),
    ],
)
def test_lasting_faults_stop_at_once_and_name_the_cause(model, model_server, fault, cause):
    model_server.respond = fault
    with pytest.raises(ModelRejectedError, match=cause) as caught:
        model.send(DEED.request)
    assert len(model_server.requests) == 1
    assert "sk-secret" not in str(caught.value)


def test_a_stream_shows_the_text_without_the_reasoning(model, model_server):
    model_server.script(Say("<think>Say it well.</think> Zoë\u2028rowed away.", usage={"prompt_tokens": 9}))
    pieces = []
    reply = model.send(prose("scene", MESSAGES, max_tokens=50).request, pieces.append)
    assert pieces == ["Zoë", "\u2028rowed", " away."]
    assert reply.prompt_tokens == 9


def test_the_clock_starts_only_when_a_slot_is_free(model_server):
    model = ModelClient("scripted", model_server.url, None, timeout=1.5, max_calls=1)
    model_server.delay = 0.1
    with ThreadPoolExecutor(18) as pool:
        assert len(list(pool.map(model.send, [DEED.request] * 18))) == 18
    assert model_server.most_at_once == 1


def test_stopping_ends_the_retries(model, model_server):
    stop = threading.Event()
    model_server.respond = lambda body: stop.set() or Fault(429, headers={"retry-after": "20"})
    with pytest.raises(ModelUnavailableError):
        model.send(DEED.request, stop=stop)
    assert len(model_server.requests) == 1


def test_nothing_meant_for_openai_or_a_proxy_touches_another_server(model_server, monkeypatch):
    with ModelServer() as other:
        for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"OPENAI_{name}", "private")
        monkeypatch.setenv(
            "OPENAI_CUSTOM_HEADERS", "X-Team: private\nAuthorization: private\nUser-Agent: private"
        )
        for name in ("OPENAI_BASE_URL", "http_proxy", "all_proxy"):
            monkeypatch.setenv(name, other.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        ModelClient("scripted", model_server.url, key_for(model_server.url), 30, 1).send(DEED.request)
        assert not other.requests
    assert "private" not in str(model_server.headers)
    assert key_for("https://api.openai.com/v1") == "private"
    assert key_for("https://api.openai.com.example.org/v1") is key_for("http://api.openai.com/v1") is None


def test_a_redirect_is_not_followed(model, model_server):
    with ModelServer() as other:
        model_server.script(Fault(307, headers={"location": f"{other.url}/chat/completions"}))
        with pytest.raises(ModelRejectedError, match="307"):
            model.send(DEED.request)
        assert not other.requests


@pytest.mark.parametrize("address", ["localhost:11434", "ftp://host/v1", "http://", "http://host:port/v1"])
def test_an_address_that_is_none_is_refused(address):
    with pytest.raises(InputError, match="BACKSTORY_BASE_URL"):
        ModelClient("scripted", address, None, 30, 1)


def test_errors_about_one_request_are_replies(model, model_server):
    model_server.script(
        Fault(400, "The response was filtered", "content_filter"),
        Fault(400, "Could not finish the message because max_tokens or model output limit was reached."),
    )
    assert model.send(DEED.request).refusal == "The response was filtered"
    assert model.send(DEED.request).cut_off
