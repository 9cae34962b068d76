import pytest

from backstory.analysis.entities import PlanEntityIndex
from backstory.plan.model import Entity, Event, Plan
from backstory.planning.deduplication import DuplicateEventDetector

CHARACTERS = [Entity(name=name, kind="character") for name in ("Ana", "Captain Ben Voss")]


def build_detector(settings, *texts, language="en"):
    events = [Event(id=f"e{number}", text=text) for number, text in enumerate(texts, 1)]
    entities = PlanEntityIndex(Plan(events=events, entities=CHARACTERS))
    return DuplicateEventDetector(settings, entities, events, language)


@pytest.mark.parametrize(
    ("known", "offered", "same"),
    [
        ("Ana paid for a subscription.", "Ana bought a subscription.", True),
        ("Ana bought a subscription.", "Ana subscribed during a sale.", True),
        ("Ana found the letters in the attic.", "Ana discovered the hidden letters.", True),
        ("Ana threatened to expose Ben.", "Ana threatened to reveal Ben's secret.", True),
        ("Ana found a letter in Ben's shop.", "Ana discovered Ben's criminal past.", False),
        ("Ana threatened to sue if Ben didn't pay.", "Ana threatened to sue unless Ben paid.", True),
        ("Ana paid Ben.", "Ben paid Ana.", False),
        ("Ana signed the contract.", "Ana did not sign the contract.", False),
        ("Ana returned the library book.", "Ana borrowed the library book.", False),
        ("Ana found the key.", "Ana hid the key.", False),
        ("Ana sold her guitar.", "Ana bought a guitar.", False),
        ("Ana stole the key.", "Ana stole a horse.", False),
    ],
)
def test_repeats_are_told_from_different_events(settings, known, offered, same):
    assert (build_detector(settings, known).find_duplicate(offered) == "e1") == same


@pytest.mark.parametrize(
    ("ending", "offered", "same"),
    [
        ("Ana burned the mill down and fled to the coast.", "Ana set the mill on fire.", True),
        ("Ana buried her violin beside her husband.", "Ana decided to bury the violin to hide it.", True),
        ("He mailed the ring back to his ex-wife.", "Ben mailed the ring to Ana.", True),
        ("He gave the winning lottery ticket to his ex-wife.", "Ben gave the ticket to Ana.", True),
        ("He gave the winning lottery ticket to his ex-wife.", "Ben gave his keys to Ana.", False),
        ("He gave the winning lottery ticket to his ex-wife.", "Ben bought the ticket.", False),
        ("Ana shot the horse that had won the derby.", "Ana decided to shoot the horse.", True),
        ("Ana sold the farm to the circus.", "Ana agreed to sell the farm.", True),
        ("Ana arrested her own partner.", "Ana arrested Jenkins for the murder.", True),
        ("Ana and Ben signed the divorce papers and went dancing.", "Ben signed the papers.", True),
        ("Ana and Ben signed the divorce papers and went dancing.", "They went dancing together.", True),
        ("Ana and Ben signed the divorce papers and went dancing.", "Ana went to the bank.", False),
        ("Ana and her aunt robbed the bingo hall.", "Ana decided to rob the bingo hall.", True),
        ("Ana sold the farm to the circus.", "Ana refused to sell the farm.", False),
        ("Ana sold the farm to the circus.", "Ana visited the circus.", False),
    ],
)
def test_doing_or_planning_any_half_of_the_ending_gives_it_away(settings, ending, offered, same):
    assert build_detector(settings).restates_ending(offered, Event(id="e1", text=ending)) == same


def test_outside_english_only_exact_repeats_merge(settings):
    detector = build_detector(settings, "Ana compró el pan.", language="es")
    assert detector.find_duplicate("ana compró el pan") == "e1"
    assert detector.find_duplicate("Ana compró el vino.") is None
