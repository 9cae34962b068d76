"""What the scripted server says by default: a valid, varied reply that the request alone decides."""

import itertools
import json
import random
import re

from tests.support.fake_planning import FakePlanningModel
from tests.support.fake_text import ADJECTIVES, NAMES, PLACES, THINGS, sentence

PEOPLE_FIELDS = {"who", "subject", "actor", "name", "names", "character", "characters", "holder", "person"}
THING_FIELDS = {"object", "item", "items", "thing", "what", "has", "keyword", "keywords", "storyline"}
PLACE_FIELDS = {"place", "places", "where", "at", "location"}
SEEDS = itertools.count()
SCHEMA_IN_PROMPT = re.compile(r"JSON schema, and nothing else:\n(\{.*\})\Z", re.DOTALL)


def invent(body):
    if reply := FakePlanningModel()(body):
        return reply
    rng = random.Random(json.dumps([body["messages"], body.get("seed")]))
    prompt = body["messages"][-1]["content"]
    if schema := schema_of(body):
        return json.dumps(fill(schema, schema, rng))
    limit = body.get("max_tokens") or body.get("max_completion_tokens") or 200
    if body.get("logprobs") or limit < 8:
        return rng.choice("AB")
    if lines := re.search(r"(\d+) numbered line", prompt):
        return "\n".join(f"{n + 1}. {sentence(rng)}" for n in range(int(lines[1])))
    asked = re.findall(r"(\d+) words", prompt)
    words = min(int(asked[-1]) if asked else limit // 2, limit)
    sentences = [sentence(rng)]
    while len(" ".join(sentences).split()) < words - 5:
        sentences.append(sentence(rng))
    return " ".join(sentences)


def invent_anew(body):
    """As a model that samples: the same request gets another reply."""
    return invent(body | {"seed": next(SEEDS)})


def schema_of(body):
    if schema := body.get("response_format", {}).get("json_schema"):
        return schema["schema"]
    in_prompt = SCHEMA_IN_PROMPT.search(body["messages"][-1]["content"])
    return json.JSONDecoder().raw_decode(in_prompt[1])[0] if in_prompt else None


def fill(schema, root, rng, field=""):
    if "$ref" in schema:
        return fill(root["$defs"][schema["$ref"].rpartition("/")[2]], root, rng, field)
    if "anyOf" in schema:
        return fill(rng.choice(schema["anyOf"]), root, rng, field)
    if "enum" in schema:
        return rng.choice(schema["enum"])
    match schema.get("type"):
        case "object":
            return {name: fill(inner, root, rng, name) for name, inner in schema["properties"].items()}
        case "array" if "prefixItems" in schema:
            return [fill(inner, root, rng, field) for inner in schema["prefixItems"]]
        case "array":
            most = schema.get("maxItems", max(schema.get("minItems", 0), 3))
            least = min(max(schema.get("minItems", 0), 1), most)
            return [fill(schema["items"], root, rng, field) for _ in range(rng.randint(least, most))]
        case "integer" | "number":
            least = int(schema.get("minimum", min(1, schema.get("maximum", 1))))
            return rng.randint(least, int(schema.get("maximum", least + 2)))
        case "boolean":
            return rng.random() < 0.2
        case "null":
            return None
    return text_for(field, rng)[: schema.get("maxLength")]


def text_for(field, rng):
    if field in PEOPLE_FIELDS:
        return rng.choice(NAMES)
    if field in THING_FIELDS:
        return f"the {rng.choice(ADJECTIVES)} {rng.choice(THINGS)}"
    if field in PLACE_FIELDS:
        return f"the {rng.choice(PLACES)}"
    return sentence(rng)
