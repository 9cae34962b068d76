"""A stored example, and a scripted novelist that reads its events from the prompt."""

import json
import random
import re

import pytest

from backstory.files import read_text
from backstory.plan.file import parse_plan
from backstory.store.plans import create_plan
from tests.support.fake_text import sentence

SKELETON = ["e2", "e5", "e6", "e7", "e8", "e9", "e10", "e11", "e12", "e13"]


@pytest.fixture
def lighthouse(shared):
    plan = parse_plan(read_text(shared / "examples/lighthouse.json"), "lighthouse")
    return plan.model_copy(update={"skeleton": SKELETON})


@pytest.fixture
def plan(store, lighthouse):
    return create_plan(store, lighthouse)


@pytest.fixture
def novelist(model_server):
    """`novelist(words)` makes each reply that long whatever was asked, with the event somewhere in it."""

    def set_length(words=None):
        def respond(body):
            prompt = body["messages"][-1]["content"]
            chance = random.Random(f"{prompt}{len(model_server.requests)}")
            length = words or int(re.search(r"about (\d+) words", prompt)[1])
            task, event = prompt.splitlines()[-1].split(": ", 1)
            filler = [sentence(chance) for _ in range(max(1, length // 11 - 1))]
            if "this event" in task:
                filler.insert(len(filler) * 2 // 3, event)
            return " ".join(filler)

        model_server.respond = respond

    set_length()
    return set_length


@pytest.fixture
def write(cli):
    def run(plan, *options):
        result = cli("write", getattr(plan, "id", plan), "--json", *options)
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return run


@pytest.fixture
def prompts(model_server):
    return lambda: [body["messages"][-1]["content"] for body in model_server.requests]
