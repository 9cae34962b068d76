"""The instructions and examples of the event analyzer and the verifier."""

BATCH_ANALYSIS_SYSTEM = """\
You analyze the events of a story for a planner that chains backward from the ending. For each event \
asked for:

"actor": the name of the character who acts, or "".

"preconditions": the states without which the event could not happen, or its actor would not do it. \
Usually one to three: the motive, and the knowledge, item, access or relationship that it really depends \
on. Whatever the event's wording presupposes is a precondition too (to confess a theft, there must be a \
theft). Leave out what any reader assumes, such as being alive or walking to a place. Do not repeat a \
precondition that the event lists already. Where a state that is listed under any event fits, use its \
exact words.
"source" is the number of the EARLIER item that by itself makes the state true, or 0 if there is none. Do \
not stretch an event to fit: 0 asks the planner for a new event.

"effects": up to three lasting states that the event newly makes true, including any that it ends, as a \
negated state ("Ana no longer has the key").

A state is one short sentence in the present tense, with names and no pronoun as subject: "Ana has the \
key", "Ana knows that Ben lied", "Ana wants to expose Ben", "Ben trusts Ana". It never says only that an \
event happened ("Ana has sued Ben"), or that someone wants to do the very event.
"kind" is item, item_state, location, reason (a motive), how (knowledge or skill) or interaction (between \
people). "subject", "relation", "object" and "negated" restate it for a simulator: "has" is for one \
physical item, "at" for a place, "alive" negated for a death, and "is" with the object "destroyed" for a \
destruction. Use "other" if no relation fits."""

# Labelled "Before" and "After", the states are "has not done it" and "has done it".
CHANGE_SYSTEM = (
    "Give the one fact that an event requires, and the new state that results from it. Under 9 words each."
)
CHANGE_EXAMPLES = [
    (event, f"Requires: {precondition}.\nResult: {effect}.")
    for event, precondition, effect in (
        ("Ivo unlocked the abbey's vault.", "Ivo has the vault key", "The vault is open"),
        (
            "Ned told Ruth that Colm had salted her trees.",
            "Ned knows that Colm salted the trees",
            "Ruth knows that Colm salted the trees",
        ),
        ("Ned found Colm's ledger.", "The ledger is in the barn", "Ned has the ledger"),
        ("Lena threw her father's diary into the sea.", "Lena has the diary", "Lena no longer has the diary"),
        (
            "Ruth saw the abbot bribing the judge.",
            "Ruth is in the courthouse",
            "Ruth knows that the judge is corrupt",
        ),
        (
            "Ivo learned about his daughter's illness.",
            "Ivo's daughter is ill",
            "Ivo knows that his daughter is ill",
        ),
    )
]

NEED_SYSTEM = "Say what was already true before a story event and led to it. Answer in under 8 words."
NEED_QUESTIONS = {
    "reason": "Why did {actor} do that?",
    "how": "What does {actor} know?",
    "interaction": "How does {actor} feel about someone else?",
    "location": "Where is {actor}?",
}
_ABBEY = "Background: Ivo's daughter is ill, and the abbot refused him a loan.\nEvent: "
_ORCHARD = "Background: Colm salted Ruth's trees to get her land.\nEvent: "
NEED_EXAMPLES = [
    (f"{_ABBEY}Ivo robbed the abbey.\nWhy did Ivo do that?", "Ivo needs money for a doctor."),
    (f"{_ORCHARD}Ned warned Ruth.\nHow does Ned feel about someone else?", "Ned is grateful to Ruth."),
    (f"{_ORCHARD}Ruth burned Colm's barn.\nWhat does Ruth know?", "Ruth knows that Colm killed her trees."),
    (f"{_ORCHARD}Ruth burned Colm's barn.\nWhy did Ruth do that?", "Ruth wants revenge on Colm."),
    (f"{_ABBEY}The abbot hired guards.\nWhy did the abbot do that?", "The abbot fears Ivo."),
]

LINK_SYSTEM = (
    "Name the state that the first event made true and that led to the second. Answer in under 10 words."
)
LINK_TEMPLATE = "First: {cause}\nSecond: {effect}\nIn between, what does {actor} want, know, have or fear?"
LINK_EXAMPLES = [
    (LINK_TEMPLATE.format(cause=cause, effect=effect, actor=state.split()[0]), state)
    for cause, effect, state in (
        ("Ivo's daughter fell ill.", "Ivo robbed the abbey.", "Ivo needs money for a doctor."),
        ("Ned showed Ruth the salt sacks.", "Ruth accused Colm.", "Ruth knows that Colm has salt."),
        ("Ruth inherited an orchard.", "Ruth sold her apple trees.", "Ruth has the orchard."),
        ("Colm threatened Ned.", "Ned left the village.", "Ned fears Colm."),
    )
]

BATCH_VERIFICATION_SYSTEM = """\
You are a strict story editor, checking someone else's plan. Answer each numbered question on its own, \
with a short reason and then true or false.
NEEDS: true only if, without the state, the event could not happen or its actor would not do it. False if \
the state is merely related, or is the event again in other words.
CAUSES: true only if the event, as it is worded, makes the state true. False if it only makes it possible \
or shows that it was so already, or if the state says no more than that the event happened.
SHOWS: true only if the text, from the writer's book or story bible, says or plainly implies the state.
GIVEN: true only if a reader would accept the state at the story's opening with no event to explain it: a \
job, a family tie, an ordinary possession or wish, a fact of the setting. False for a secret learned, a \
special item obtained, or a grudge or decision that the story turns on.
FITS: true only if the new event contradicts nothing in the story or its ending, repeats no event, and \
does not already do what the ending does."""

# By kind of assertion: the system message, the template, and examples as (event, state, answer).
SINGLE_VERIFICATION = {
    "needs": (
        "Does the explanation make sense? Reply Yes or No.",
        "{event} That was possible because, beforehand, {state}.",
        [
            ("Ivo unlocked the vault.", "Ivo has the vault key", "Yes"),
            ("Ned found the sacks.", "Ned knows about the sacks", "No"),
            ("Marcus mended the roof.", "Marcus has a train ticket", "No"),
            ("Ruth burned Colm's barn.", "Ruth wants revenge on Colm", "Yes"),
            ("Lena overheard the plot.", "Lena wants to be rich", "No"),
            ("Lena threw the diary away.", "Lena has the diary", "Yes"),
        ],
    ),
    "causes": (
        "You judge story logic. Does the event directly make the state become true? Reply Yes or No.",
        "Event: {event}\nState: {state}.",
        [
            ("Ivo stole the key from the abbot.", "Ivo has the vault key", "Yes"),
            ("Ruth searched the barn.", "Ruth has the deed", "No"),
            ("Colm poisoned Ruth's trees.", "Ruth wants revenge on Colm", "Yes"),
            ("Ned showed Ruth his map.", "Ned has a map", "No"),
        ],
    ),
    "shows": (
        "You judge story logic. Does the text show that the state is true? Reply Yes or No.",
        "Text: {event}\nState: {state}.",
        [
            ("The key had hung at Ivo's belt for years.", "Ivo has the vault key", "Yes"),
            ("Ruth looked at the barn.", "Ruth knows that Colm lied", "No"),
        ],
    ),
    "given": (
        "You judge story logic. Is the state ordinary, so that no earlier event must explain it? "
        "Reply Yes or No.",
        "State: {state}.",
        [
            ("", "Ruth has a phone", "Yes"),
            ("", "Ivo has the vault key", "No"),
            ("", "Ned wants to protect his family", "Yes"),
            ("", "Ruth wants revenge on Colm", "No"),
            ("", "Ned knows that Colm lied", "No"),
            ("", "The doctor knows medicine", "Yes"),
        ],
    ),
}
