"""`import`, `show`, `continue` and `bridge`, on the real database with a scripted model."""

import json

import pytest

from backstory.jobs.running import run_job
from backstory.manuscript.library import manuscript_document, submit_import
from backstory.manuscript.reading import Source
from backstory.store.manuscripts import load_upload, voice_of
from tests.support.fake_planning import FakePlanningModel
from tests.support.graph import cypher, unique

ENDING = "Zoë sold the silver locket to Tomas."


def document(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def prompts(model_server):
    return ["\n".join(m["content"] for m in request["messages"][1:]) for request in model_server.requests]


def test_an_import_stores_linked_blocks_and_people_with_no_model(
    imported, sentences, store, model_server, cli
):
    book = imported(sentences, "--world", world := unique("Saltmarsh"))
    assert [s for block in book["blocks"] for s in block["sentences"]] == sentences
    assert (book["chapters"], model_server.requests) == (["Chapter 1"], [])
    chain = "MATCH (:Manuscript {id: $id})-[:HAS_BLOCK]->(a)-[:NEXT]->(b) RETURN [a.index, b.index] AS step"
    assert sorted(row["step"] for row in cypher(store, chain, id=book["id"])) == [
        [n, n + 1] for n in range(4)
    ]
    people = cypher(store, "MATCH (c:Character)-->(:World {name: $world}) RETURN c.name AS name", world=world)
    assert {row["name"] for row in people} == {"Zoë", "Tomas"}
    assert voice_of(store, book["id"]).last_lines.endswith(sentences[-1])
    assert book["blocks"][4]["summary"][0] in cli("show", book["id"]).stdout


def test_what_counts_as_a_revision(imported, sentences, store):
    world = unique("Saltmarsh")
    first = imported(sentences, "--world", world)
    assert imported(sentences[:30], "--world", world, name="v2.txt")["id"] == first["id"]
    assert len(cypher(store, "MATCH (b:Block {manuscript: $id}) RETURN b.index", id=first["id"])) == 2
    assert imported(["Another story began."], "--world", world, name="v2.txt")["id"] != first["id"]
    assert imported(sentences, name="copy.txt")["id"] != first["id"]
    assert imported(["All of it is new."], "--revises", first["id"])["id"] == first["id"]


def test_an_excerpt_does_not_replace_its_book(imported, sentences, store):
    book = imported(sentences, "--world", world := unique("Saltmarsh"))
    assert imported(sentences[:10], "--world", world, name="chapter-1.txt")["id"] != book["id"]
    assert manuscript_document(store, book["id"])["block_count"] == 5


def test_a_revision_keeps_the_writers_merges(imported, sentences, cli):
    imported(sentences, "--world", world := unique("Saltmarsh"))
    assert cli("world", "merge", world, "Zoë", "Tomas").exit_code == 0
    assert [(c["name"], c["aliases"]) for c in imported(sentences)["characters"]] == [("Zoë", ["Tomas"])]


def test_an_import_job_needs_no_file_and_may_run_twice(studio, sentences):
    job = submit_import(studio, [Source(unique("upload"), " ".join(sentences).encode())], queue=False)
    result = run_job(studio, job.id).result
    cypher(studio.store, "MATCH (job:Job {id: $id}) SET job.status = 'queued'", id=job.id)
    assert run_job(studio, job.id).result == result
    assert manuscript_document(studio.store, result["manuscript"])["revision"] == 1
    assert load_upload(studio.store, job.params["upload"]) is None


@pytest.mark.parametrize("planning", ["static", "dynamic"])
def test_suggestions_differ_and_use_their_storylines(imported, cli, planning):
    book = imported(["Zoë ran."])
    suggestions = document(cli("continue", book["id"], "--planning", planning, "--json"))["suggestions"]
    assert len({tuple(suggestion["sentences"]) for suggestion in suggestions}) == 3
    for suggestion in suggestions:
        assert len(set(suggestion["storyline"])) == 3
        assert all(k in s for k, s in zip(suggestion["storyline"], suggestion["sentences"], strict=True))


def test_a_keyword_that_the_model_repeats_is_replaced(imported, cli, model_server):
    told = ["A storm rose.", "The storm broke the mast.", "Zoë swam."]
    model_server.script({"keywords": ["storm", "Storm", "swam"]}, " ".join(told))
    (suggestion,) = document(cli("continue", imported(["Zoë ran."])["id"], "-n", 1, "--json"))["suggestions"]
    assert suggestion["storyline"] == ["storm", "storm broke", "swam"]


def test_the_writers_keywords_are_worked_in(imported, cli, model_server):
    model_server.script("1. Letters came.\n2. It rained.", "1. A storm broke.")
    result = cli("continue", imported(["Zoë ran."])["id"], "-n", 1, "--storyline", "letter, storm", "--json")
    (suggestion,) = document(result)["suggestions"]
    assert (suggestion["storyline"], suggestion["sentences"]) == (
        ["letter", "storm"],
        ["Letters came.", "A storm broke."],
    )


@pytest.mark.parametrize("marks", [("1.", "2)", "**3.**"), ("Line 1:", "**Line 2:**", "3. Sentence 3:")])
def test_a_suggestion_is_its_lines_without_the_models_chatter(imported, cli, model_server, marks):
    told = ["“Row!” cried Zoë. “Row!”", "She said one thing: the mast was gone.", "Tomas swam."]
    reply = "\n\n".join(["Here you are:", *map("{} {}  ".format, marks, told), "4. On.", "Enjoy!"])
    model_server.script({"keywords": ["row", "mast", "swam"]}, "1. Too few.", reply)
    (suggestion,) = document(cli("continue", imported(["Zoë ran."])["id"], "-n", 1, "--json"))["suggestions"]
    assert suggestion["sentences"] == told


def test_a_long_suggestion_is_a_passage(imported, cli):
    result = cli("continue", imported(["Zoë ran."])["id"], "-n", 1, "--long", "--json")
    assert 150 < len(" ".join(document(result)["suggestions"][0]["sentences"]).split()) < 250


def test_a_long_suggestion_goes_on_from_its_storyline(imported, cli, model_server):
    told = ["A storm rose.", "The mast broke.", "Zoë swam."]
    model_server.script({"keywords": ["storm", "mast", "swam"]}, " ".join(told), "4. She reached the reef.")
    result = cli("continue", imported(["Zoë ran."])["id"], "-n", 1, "--long", "--json")
    assert document(result)["suggestions"][0]["sentences"] == [*told, "She reached the reef."]


@pytest.mark.parametrize("planning", ["static", "dynamic"])
def test_the_books_last_lines_stand_as_the_models_own_reply(imported, cli, model_server, planning):
    document(
        cli("continue", imported(["Zoë ran.", "Tomas hid."])["id"], "-n", 1, "--planning", planning, "--json")
    )
    own = [request["messages"][2] for request in model_server.requests]
    assert own and all(m["role"] == "assistant" and "Tomas hid." in m["content"] for m in own)


@pytest.mark.parametrize("planning", ["static", "dynamic"])
def test_the_books_own_sentence_is_no_suggestion(imported, cli, model_server, planning):
    keywords, new = ["storm", "mast", "Zoë"], ["A storm rose.", "The mast broke.", "Zoë swam."]
    replies = [[*new[:2], "Zoë ran."], new]
    if planning == "static":
        model_server.script({"keywords": keywords}, *map(" ".join, replies))
    else:
        steps = [
            [{"keyword": k, "sentence": s} for k, s in zip(keywords, told, strict=True)] for told in replies
        ]
        model_server.script(*({"steps": each} for each in steps))
    result = cli("continue", imported(["Zoë ran."])["id"], "-n", 1, "--planning", planning, "--json")
    assert document(result)["suggestions"][0]["sentences"] == new


def test_the_context_has_a_budget_and_gives_nothing_away(imported, sentences, cli, model_server):
    book = imported([*sentences * 40, "The dragon woke."])
    document(cli("continue", book["id"], "--at", 198, "--json"))
    assert all(len(prompt) < 2500 and "dragon" not in prompt for prompt in prompts(model_server))
    assert all(book["blocks"][198]["sentences"][-1] in prompt for prompt in prompts(model_server))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--at", 1], "blocks 0 to 0"),
        (["--storyline", "key, Key"], "twice"),
        (["--storyline", ","], "keywords"),
    ],
)
def test_a_bad_request_to_continue_is_refused(imported, cli, model_server, options, cause):
    result = cli("continue", imported(["Zoë ran."])["id"], *options)
    assert (result.exit_code, cause in result.stderr, model_server.requests) == (2, True, [])


def test_suggestions_follow_their_sentence_through_a_revision(imported, sentences, cli):
    book = imported(sentences)
    for at in (0, 1):
        document(cli("continue", book["id"], "--at", at, "-n", 1, "--json"))
    revised = imported(["A gull flew."] * 25 + sentences[:39] + sentences[40:])
    assert [(s["at"], s["after"]) for s in revised["suggestions"]] == [(2, sentences[19])]


def test_a_bridge_cites_the_book_and_its_citations_follow_revisions(imported, sentences, cli, model_server):
    def citations():
        conditions = document(cli("show", plan["id"], "--json"))["conditions"]
        return [c["citation"] for c in conditions if c.get("citation") and "locket" in c["text"]]

    book = imported(sentences)
    needs = {"Zoë has the silver locket": None, "Zoë wants peace": None}
    model_server.respond = FakePlanningModel(needs={ENDING: needs})
    plan = document(cli("bridge", book["id"], ENDING, "--events", 8, "--json"))
    assert (len(plan["events"]), plan["events"][-1]["text"], plan["world"]) == (8, ENDING, book["world"])
    cited = [condition for condition in plan["conditions"] if condition.get("citation")]
    assert all(c["given"] and c["text"] in book["blocks"][c["citation"]["block"]]["sentences"] for c in cited)
    assert [c for c in plan["conditions"] if c["given"]] == cited
    assert any(plan["events"][-1]["id"] in condition["enables"] for condition in cited)
    assert sentences[-1] in prompts(model_server)[0]
    assert citations() == [{"block": 1, "quote": sentences[25], "stale": False}]

    imported(["A gull flew."] * 20 + sentences)
    assert citations() == [{"block": 2, "quote": sentences[25], "stale": False}]
    imported([*sentences[:25], "The silver locket had never belonged to Zoë.", *sentences[26:]])
    assert citations() == [{"block": 2, "quote": sentences[25], "stale": True}]


def test_a_manuscript_shorter_than_a_block_can_be_bridged(imported, cli):
    plan = document(cli("bridge", imported(["Zoë ran."])["id"], ENDING, "--events", 4, "--json"))
    assert len(plan["events"]) == 4


@pytest.mark.parametrize(
    "command", [["continue", "m-none"], ["bridge", "m-none", ENDING], ["show", "m-none"]]
)
def test_an_unknown_manuscript_is_named(cli, command):
    result = cli(*command)
    assert (result.exit_code, "no manuscript m-none" in result.stderr) == (2, True)
