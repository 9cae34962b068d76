"""The forms of English verbs, without loading a tagger."""

import re
from functools import lru_cache

# Base, past, and the participle where it differs from the past.
IRREGULAR = [
    verb.split("/")
    for verb in """be/was/been be/were/been become/became/become begin/began/begun break/broke/broken
    bring/brought build/built burn/burnt buy/bought catch/caught choose/chose/chosen come/came/come
    creep/crept cut/cut dig/dug do/did/done draw/drew/drawn drink/drank/drunk drive/drove/driven
    eat/ate/eaten fall/fell/fallen feel/felt fight/fought find/found flee/fled fly/flew/flown
    forget/forgot/forgotten forgive/forgave/forgiven get/got give/gave/given go/went/gone grow/grew/grown
    hang/hung have/had hear/heard hide/hid/hidden hit/hit hold/held keep/kept know/knew/known lay/laid
    lead/led leave/left lend/lent let/let lose/lost make/made meet/met pay/paid put/put read/read
    ride/rode/ridden ring/rang/rung run/ran/run say/said see/saw/seen seek/sought sell/sold send/sent
    set/set shoot/shot show/showed/shown sing/sang/sung sink/sank/sunk slay/slew/slain sleep/slept
    sneak/snuck speak/spoke/spoken spend/spent steal/stole/stolen strike/struck swear/swore/sworn
    swim/swam/swum take/took/taken teach/taught tear/tore/torn tell/told think/thought throw/threw/thrown
    wake/woke/woken wear/wore/worn win/won withdraw/withdrew/withdrawn write/wrote/written""".split()  # noqa: SIM905
]
BASES = {form: base for base, *forms in IRREGULAR for form in forms} | dict.fromkeys(("died", "dying"), "die")
ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|(?<!s)s)$")


@lru_cache(maxsize=2**14)
def root_of(word: str) -> str:
    """What all the forms of a lower-case word share: "buri" for "bury" and "buried"."""
    root = ENDING.sub("", BASES.get(word, word))
    return re.sub(r"(\w)\1$", r"\1", re.sub(r"y$", "i", root))
