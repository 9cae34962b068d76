"""Scripted replies to the planner's and the analyzer's requests, in both the batched and the single form."""

import json
import random
import re
from dataclasses import dataclass, field

from backstory.analysis import prompts as analysis
from backstory.planning import prompts as planning
from tests.support.fake_text import ADJECTIVES, NAMES, PLACES, THINGS, sentence

STATE_FORMS = [
    (r"(.+?) is dead()", "reason", "alive", True),
    (r"(.+?) no longer has (.+)", "item", "has", True),
    (r"(.+?) has (.+)", "item", "has", False),
    (r"(.+?) wants (.+)", "reason", "wants", False),
    (r"(.+?) knows (.+)", "how", "knows", False),
    (r"(.+?) is at (.+)", "location", "at", False),
    (r"(.+?) is (.+)", "item_state", "is", False),
    (r"()().*", "interaction", "other", False),
]
NUMBERED_LINE = re.compile(r"^(\d+)\. (?:\(already so\) )?(.*?)(?: \(THE ENDING\))?$", re.MULTILINE)


def build_state(text):
    match, kind, relation, negated = next(
        (match, *rest) for pattern, *rest in STATE_FORMS if (match := re.fullmatch(pattern, text))
    )
    structure = {"subject": match[1], "relation": relation, "object": match[2], "negated": negated}
    return {"state": text, "kind": kind, **structure}


def invent_state(rng):
    name, other = rng.sample(NAMES, 2)
    item = f"the {rng.choice(ADJECTIVES)} {rng.choice(THINGS)}"
    forms = [f"has {item}", f"wants {item}", f"knows about {item}", f"is at the {rng.choice(PLACES)}"]
    return rng.choice(
        [*(f"{name} {form}" for form in forms), f"{name} trusts {other}", f"T{item[1:]} is wet"]
    )


@dataclass
class FakePlanningModel:
    """Answers from its tables. What they don't cover is invented, unless `invents_states` is false."""

    cast: dict | None = None  # name: role
    landmarks: list | None = None
    needs: dict = field(default_factory=dict)  # event: {state: the text of its source, or None}
    effects: dict = field(default_factory=dict)  # event: states
    causes: dict = field(default_factory=dict)  # state: events, of which each request takes the next
    givens: set | None = None
    false_assertions: set = field(default_factory=set)  # (kind, event, state), with None for any
    invents_states: bool = True
    _proposed_states: dict = field(default_factory=dict)  # by event

    def __call__(self, body):
        """Returns None for a request that is not the planner's or the analyzer's."""
        system, prompt = body["messages"][0]["content"], body["messages"][-1]["content"]
        prompt = prompt.partition("\n\nAn earlier reply")[0].partition("\n\nReply with one JSON")[0]
        responders = {
            planning.BATCH_BRIEF_SYSTEM: self._write_batch_brief,
            planning.SINGLE_BRIEF_SYSTEM: self._write_single_brief,
            planning.BATCH_CAUSE_SYSTEM: self._write_batch_causes,
            planning.SINGLE_CAUSE_SYSTEM: self._write_single_cause,
            analysis.BATCH_ANALYSIS_SYSTEM: self._write_batch_analysis,
            analysis.CHANGE_SYSTEM: self._write_change,
            analysis.LINK_SYSTEM: lambda prompt, rng: [
                *self._get_effects(prompt.splitlines()[0][7:], rng),
                "None",
            ][0],
            analysis.NEED_SYSTEM: self._write_need,
            analysis.BATCH_VERIFICATION_SYSTEM: self._write_batch_verdicts,
        }
        for kind, (text, _, _) in analysis.SINGLE_VERIFICATION.items():
            responders[text] = lambda prompt, _, kind=kind: self._write_single_verdict(kind, prompt)
        if system not in responders:
            return None
        reply = responders[system](prompt, random.Random(json.dumps([body["messages"], body.get("seed")])))
        return reply if isinstance(reply, str) else json.dumps(reply)

    def _build_brief(self, count, rng):
        cast = self.cast or dict.fromkeys(rng.sample(NAMES, 3), "a villager")
        landmarks = [sentence(rng) for _ in range(count)] if self.landmarks is None else self.landmarks
        return cast, landmarks

    def _write_batch_brief(self, prompt, rng):
        cast, landmarks = self._build_brief(int(re.search(r"(\d+) landmarks\.$", prompt)[1]), rng)
        characters = [{"name": name, "role": role} for name, role in cast.items()]
        return {"cast": characters, "truth": "An old debt came due.", "landmarks": landmarks}

    def _write_single_brief(self, prompt, rng):
        cast, landmarks = self._build_brief(4, rng)
        members = "; ".join(f"{name}, {role}" for name, role in cast.items())
        header = f"Cast: {members}\nQuestion: Why?\nTruth: An old debt came due.\n"
        return header + "".join(f"Before: {text}\n" for text in landmarks) + "END"

    def _get_needs(self, event, earlier, rng):
        if event in self.needs or not self.invents_states:
            return self.needs.get(event, {})
        return {invent_state(rng): rng.choice([None, *earlier[-2:]]) for _ in range(2)}

    def _get_effects(self, event, rng):
        return self.effects.get(
            event, [f"{rng.choice(NAMES)} wants the {rng.choice(THINGS)}"] * self.invents_states
        )

    def _write_batch_analysis(self, prompt, rng):
        texts = {int(number): text for number, text in NUMBERED_LINE.findall(prompt)}
        numbers = {text: number for number, text in texts.items()}
        events = []
        for number in map(int, re.search(r"Analyze these events: ([\d, ]+)", prompt)[1].split(",")):
            needs = self._get_needs(texts[number], [texts[n] for n in range(1, number)], rng)
            preconditions = [
                build_state(s) | {"source": numbers.get(source, 0)} for s, source in needs.items()
            ]
            effects = list(map(build_state, self._get_effects(texts[number], rng)))
            events.append({"number": number, "actor": "", "preconditions": preconditions, "effects": effects})
        return {"events": events}

    def _write_change(self, prompt, rng):
        event = prompt.splitlines()[0]
        means = [state for state in self._get_needs(event, [], rng) if " wants " not in state]
        return f"Requires: {[*means, 'None'][0]}.\nResult: {[*self._get_effects(event, rng), 'None'][0]}."

    def _write_need(self, prompt, rng):
        needs = self._get_needs(re.search(r"^Event: (.*)", prompt, re.MULTILINE)[1], [], rng)
        motives = [state for state in needs if " wants " in state]
        return [*(motives if "do that?" in prompt else reversed(needs)), "None"][0]

    def _take_cause(self, state, rng):
        events = self.causes.get(state) or [sentence(rng)]
        event = events.pop(0) if len(events) > 1 else events[0]
        self._proposed_states.setdefault(event, set()).add(state)
        return event

    def _write_batch_causes(self, prompt, rng):
        rows = re.findall(r"^(\d+)\. (.*) \(needed by event (\d+)\)$", prompt, re.MULTILINE)
        causes = [
            {
                "precondition": int(n),
                "existing": 0,
                "event": self._take_cause(state, rng),
                "before": int(before),
            }
            for n, state, before in rows
        ]
        return {"causes": causes}

    def _write_single_cause(self, prompt, rng):
        return self._take_cause(re.search(r"so that (.*)\?", prompt)[1], rng)

    def _is_scripted_link(self, event, state):
        states = {*self.effects.get(event, ()), *self._proposed_states.get(event, ())}
        is_source = any(needs.get(state) == event for needs in self.needs.values())
        return state in states or is_source or state.endswith(" is dead")

    def _is_true(self, kind, event, state):
        if kind == "shows" and self.invents_states:
            return state.split()[-1] in event
        if kind == "given":
            return state in self.givens if self.givens is not None else len(state) % 3 == 0
        if (
            kind in ("causes", "shows")
            and not self.invents_states
            and not self._is_scripted_link(event, state)
        ):
            return False
        return self.false_assertions.isdisjoint(
            {(kind, event, state), (kind, event, None), (kind, None, state)}
        )

    def _write_batch_verdicts(self, prompt, rng):
        answers = []
        for number, kind, rest in re.findall(r"^(\d+)\. ([A-Z]+): (.*)", prompt, re.MULTILINE):
            event, state = (re.search(f"{label} “(.*?)”(?:, |$)", rest) for label in ("event", "state"))
            answer = self._is_true(kind.lower(), event and event[1], state and state[1])
            answers.append({"number": int(number), "reason": "the script says so", "answer": answer})
        return {"answers": answers}

    def _write_single_verdict(self, kind, prompt):
        if kind == "needs":
            event, _, state = prompt.removesuffix(".").partition(" That was possible because, beforehand, ")
            return "Yes" if self._is_true(kind, event, state) else "No"
        lines = dict(line.split(": ", 1) for line in prompt.splitlines() if ": " in line)
        event, state = lines.get("Event") or lines.get("Text"), lines.get("State", "").removesuffix(".")
        return "Yes" if self._is_true(kind, event, state) else "No"
