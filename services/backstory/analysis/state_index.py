"""Giving one wording to states that mean the same, so that one condition can serve several events."""

from collections import defaultdict

from backstory.analysis.context import StoryContext
from backstory.language.embedding import embed
from backstory.plan.claims import Claim, name_key
from backstory.plan.model import Condition

MIN_SIMILARITY = 0.85  # cosine of what two states say is wanted or known
MAX_COMPARISONS = 20


class StateIndex:
    def __init__(self, context: StoryContext) -> None:
        self._context = context
        self._by_key: dict[Claim | str, Condition] = {}
        self._mental_states: dict[tuple[str, str, bool], list[Condition]] = defaultdict(list)
        for condition in context.plan.conditions:
            self._index_state(condition)

    def canonicalize(self, state: Condition) -> Condition:
        """Returns the first state seen that is equivalent to `state`, with no id or links."""
        state = state.model_copy()
        self._context.entities.normalize_names(state)
        self._context.entities.add_object(state)
        known = self._by_key.get(get_state_key(state)) or self._by_key.get(name_key(state.text))
        if not (known := known or self._find_paraphrase(state)):
            self._index_state(known := state)
        return Condition(
            id="", **known.model_dump(include={"kind", "text", "subject", "relation", "object", "negated"})
        )

    def _index_state(self, state: Condition) -> None:
        self._by_key.setdefault(get_state_key(state), state)
        self._by_key.setdefault(name_key(state.text), state)
        if (claim := Claim.of(state)) and claim.relation in ("wants", "knows"):
            self._mental_states[claim.subject, claim.relation, claim.negated].append(state)

    def _find_paraphrase(self, state: Condition) -> Condition | None:
        if not self._context.is_english or not (claim := Claim.of(state)):
            return None
        if not (
            others := self._mental_states[claim.subject, claim.relation, claim.negated][-MAX_COMPARISONS:]
        ):
            return None
        vectors = embed(self._context.settings, [each.object or "" for each in (state, *others)])
        similarities = vectors[1:] @ vectors[0]
        return others[int(similarities.argmax())] if similarities.max() >= MIN_SIMILARITY else None


def get_state_key(state: Condition) -> Claim | str:
    return Claim.of(state) or name_key(state.text)
