import pytest

from backstory.analysis.entities import PlanEntityIndex
from backstory.analysis.event_parser import (
    find_actor,
    find_deceased,
    is_intentional,
    is_stative,
    resolve_subject_pronoun,
)
from backstory.analysis.state_parser import extract_states, is_state, parse_state
from backstory.plan.model import Entity, Plan


@pytest.fixture
def entities():
    names = ("Ana", "Ben", "Captain Voss", "the miller's son", "the miller")
    return PlanEntityIndex(Plan(events=[], entities=[Entity(name=name, kind="character") for name in names]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ben nearly died.", []),
        ("Ana never killed Ben.", []),
        ("Ana dreamed that she killed Ben.", []),
        ("Ben drowned in debt.", []),
        ("Ana tried to kill Ben.", []),
        ("Ana could kill Ben.", []),
        ("Ana killed Ben's dog.", []),
        ("Ana drowned her sorrows.", []),
        ("The judge sentenced Ben to death.", []),
        ("Ben dies.", ["Ben"]),
        ("Piet drowns.", ["Piet"]),
        ("Ana stabbed Ben to death.", ["Ben"]),
        ("Ben drowned in the weir.", ["Ben"]),
        ("Ben was shot dead.", ["Ben"]),
        ("Ben was killed by Ana.", ["Ben"]),
        ("Ben passed away.", ["Ben"]),
        ("Ben killed himself.", ["Ben"]),
        ("Ana fled after Ben died.", ["Ben"]),
        ("Ana and Ben died at sea.", ["Ana", "Ben"]),
        ("Ana killed Voss in a duel.", ["Captain Voss"]),
    ],
)
def test_only_an_asserted_death_is_recorded(settings, entities, text, expected):
    assert find_deceased(settings, text, entities) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The miller's son sold the crown.", "the miller's son"),
        ("The miller's dog ate the crown.", None),
        ("At dawn, Voss raised the flag.", "Captain Voss"),
        ("Ben was buried by the sea.", None),
        ("She left.", None),
    ],
)
def test_the_actor_is_the_subject_of_an_active_verb(settings, entities, text, expected):
    assert find_actor(settings, text, entities) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ana was tired.", True),
        ("Ana had always been poor.", True),
        ("Ana secretly wanted to leave.", True),
        ("The letters were in a chest.", True),
        ("Ana was arrested at the border.", False),
        ("Ana had Ben followed.", False),
        ("Ana felt sad and sold the farm.", False),
    ],
)
def test_a_state_is_not_an_event(settings, text, expected):
    assert is_stative(settings, text) == expected


def test_an_opening_pronoun_takes_the_previous_subject(settings):
    texts = ["She found a box.", "Ben found her box."]
    resolved = [resolve_subject_pronoun(settings, text, "Ana's aunt left.") for text in texts]
    assert resolved == ["Ana's aunt found a box.", "Ben found her box."]


def test_only_a_chosen_action_needs_a_motive(settings):
    texts = ["Ana sold the farm.", "Ana received a letter.", "Ana was robbed."]
    assert [is_intentional(settings, text) for text in texts] == [True, False, False]


@pytest.mark.parametrize("text", ["Evelyn has sued Marcus", "Evelyn sued Marcus", "Marcus was sued"])
def test_an_action_is_not_a_state(settings, text):
    assert not is_state(settings, text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ana has the key to the barn", ("item", "Ana", "has", "the key", False)),
        ("Ana no longer has the key", ("item", "Ana", "has", "the key", True)),
        ("The door is not locked", ("item_state", "The door", "is", "locked", True)),
        ("The ledger is destroyed", ("item_state", "The ledger", "is", "destroyed", False)),
        ("Ana is at the mill", ("location", "Ana", "at", "the mill", False)),
        ("Ana is in love", ("reason", "Ana", "is", "in love", False)),
        ("Ana wants to expose Ben", ("reason", "Ana", "wants", "to expose Ben", False)),
        ("Ana knows that Ben lied", ("how", "Ana", "knows", "Ben lied", False)),
        ("Ben is dead", ("reason", "Ben", "alive", None, True)),
        ("Ana feels betrayed by Ben", ("interaction", None, None, None, False)),
        ("Ana trusts Ben", ("interaction", None, None, None, False)),
    ],
)
def test_a_state_gets_its_kind_and_structure(settings, entities, text, expected):
    state = parse_state(settings, text, entities.is_character)
    assert (state.kind, state.subject, state.relation, state.object, state.negated) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ana has the key and the letters", ["Ana has the key", "Ana has the letters"]),
        ("The mill is destroyed and Ana is gone", ["The mill is destroyed"]),
        ("Ana finds money on her desk", []),
        ("Mara feels betrayed by Alex", ["Mara feels betrayed by Alex"]),
        ("None", []),
    ],
)
def test_a_compound_answer_gives_simple_states(settings, text, expected):
    assert extract_states(settings, text) == expected
