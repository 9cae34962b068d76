"""The instructions and examples for the brief and for new causes."""

BATCH_BRIEF_SYSTEM = """\
You are a novelist. Given how a story ends, you work out what really happened before it.
"cast": everyone whom the ending or premise mentions, named as it names them, and others only if needed. \
Give a name to anyone who is only a pronoun. "role" is a few words.
"truth": in two or three sentences, the particular reason for the ending, which explains every part of \
it. A quiet ending needs no villain.
"landmarks": the main events before the ending, earliest first, each one short sentence in the simple \
past in which someone does something that a later one depends on. The ending itself is not among them."""

SINGLE_BRIEF_SYSTEM = (
    "You are a novelist. Given how a story ends, you work out the secret that makes that exact ending "
    "inevitable. Each event is one concrete deed by a named person, in under 12 words, which causes the next."
)
# With a plain list, or with times as labels, a small model's landmarks have nothing to do with each other.
SINGLE_BRIEF_EXAMPLES = [
    (
        "Ending: The old baker returned the medal to Lena.",
        """\
Cast: Otto, the old baker; Josef, his rival; Lena, Josef's daughter
Question: Why would Otto give up his medal?
Secret: Otto won it by cheating Josef, and has learned what that cost him.
Years before: Otto tripped Josef in the national final.
Because of that: Josef blamed himself in a bitter diary.
Because of that: Lena found the diary after Josef's funeral.
Because of that: Lena read the diary aloud to Otto.
END""",
    ),
    (
        "Ending: She sold the orchard and moved to the coast.",
        """\
Cast: Ruth, an orchard keeper; Ned, her young son; Colm, her neighbour
Question: Why would Ruth leave her orchard for the coast?
Secret: Colm's crop spray ruined Ned's lungs, and only sea air can save him.
Years before: Colm bought a banned pesticide.
Because of that: Colm sprayed the field where Ned played.
Because of that: Ned collapsed coughing at school.
Because of that: A doctor told Ruth that Ned needed sea air.
END""",
    ),
]

SINGLE_CAUSE_SYSTEM = (
    "You plan a story backward. Invent the one earlier event that directly made something true: a concrete "
    "deed, in the simple past and in under 12 words."
)
SINGLE_CAUSE_TEMPLATE = "Later: {event}\nWhat happened earlier, so that {state}?"
SINGLE_CAUSE_EXAMPLES = [
    (SINGLE_CAUSE_TEMPLATE.format(event=event, state=state), cause)
    for event, state, cause in (
        ("Ivo unlocked the vault.", "Ivo has the vault key", "Ivo stole the vault key from the abbot."),
        ("Ned warned Ruth.", "Ned is grateful to Ruth", "Ruth sheltered Ned during a snowstorm."),
        (
            "Lena shut the mine.",
            "Lena knows that the roof is unsafe",
            "A miner showed Lena cracks in the roof.",
        ),
        ("Ned found the ledger.", "the ledger is in the barn", "Colm hid the ledger in the barn."),
        ("Colm sued Ruth.", "Colm wants Ruth's land", "A surveyor told Colm of silver under the orchard."),
        ("Ruth fled the town.", "Ruth wants to escape Colm", "Colm threatened to kill Ruth."),
    )
]

BATCH_CAUSE_SYSTEM = """\
You plan a story backward from its ending. Each open precondition is a state that a later event needs and \
that nothing brings about yet. Meet each one.

If an earlier event of the story by itself makes the state true, give its number as "existing", with \
"event" "". Otherwise "existing" is 0 and "event" is one new earlier event: a concrete action or \
happening, in one sentence in the simple past, under 22 words, with names. As worded, it must directly \
make the state true. "before" is the number of the event that it comes just before in time, no later than \
the first one that needs the state.

A new event agrees with the background and every other event, repeats none, and does not do what the \
ending does. Prefer motives, secrets and opposed wishes to errands, and keep to the story's tone and \
cast. To meet several preconditions with one event, give the same sentence for each. Every new event has \
preconditions of its own, and the plan has room for only a few more: so choose events that need only what \
the story already has, or what is ordinary at its opening. Where a proposal was rejected, mend what the \
reason names."""
