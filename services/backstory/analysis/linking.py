"""From analyses to verified links: each precondition is met by an earlier event or a given, or stays open."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from backstory.analysis.context import StoryContext
from backstory.analysis.models import EventAnalysis, Precondition
from backstory.analysis.plan_updates import Update
from backstory.analysis.single_analysis import infer_link_states
from backstory.analysis.state_index import StateIndex, get_state_key
from backstory.analysis.verification import Assertion, LinkVerifier
from backstory.jobs.run import Run
from backstory.plan.claims import Claim
from backstory.plan.links import causes_of, reach
from backstory.plan.model import Condition, Event, Rejection


@dataclass
class Proposal:
    """Alternative updates in order of preference, each with what must be verified for it."""

    required: list[Assertion]
    options: list[tuple[Update, list[Assertion]]]


@dataclass
class LinkResult:
    updates: list[Update] = field(default_factory=list)
    rejections: list[Rejection] = field(default_factory=list)


def select_updates(run: Run, context: StoryContext, proposals: Sequence[Proposal]) -> LinkResult:
    """Takes each proposal's first option that is verified. An option is asked about only if it is reached."""
    verifier = LinkVerifier(run, context)
    groups = (
        group for each in proposals for group in (each.required, *(option[1] for option in each.options))
    )
    verifier.prefetch(assertion for group in groups for assertion in group)
    selected: dict[int, Update] = {}
    failures: dict[int, Rejection] = {}

    def is_verified(index: int, update: Update, assertions: list[Assertion]) -> bool:
        for assertion in assertions:
            if not (verdict := verifier.get_verdict(assertion)).accepted:
                state = update.state.text if assertion.kind == "fits" else assertion.state
                failures[index] = Rejection(event=assertion.event, state=state, reason=verdict.reason)
                return False
        return True

    verifier.verify(assertion for proposal in proposals for assertion in proposal.required)
    remaining = {
        index: proposal.options
        for index, proposal in enumerate(proposals)
        if proposal.options and is_verified(index, proposal.options[0][0], proposal.required)
    }
    while remaining:
        verifier.verify(assertion for options in remaining.values() for assertion in options[0][1])
        selected |= {
            index: options[0][0] for index, options in remaining.items() if is_verified(index, *options[0])
        }
        remaining = {i: options[1:] for i, options in remaining.items() if i not in selected and options[1:]}
    return LinkResult(
        [selected[index] for index in sorted(selected)],
        [failures[index] for index in sorted(failures.keys() - selected.keys())],
    )


def propose_links(context: StoryContext, analyses: Sequence[EventAnalysis]) -> list[Proposal]:
    """Proposes the effects, then the preconditions, of `analyses`, and new causes for open preconditions."""
    states = StateIndex(context)
    analyses = sorted(analyses, key=lambda analysis: context.indexes[analysis.event.id])
    effects = [(each.event, states.canonicalize(effect)) for each in analyses for effect in each.effects]
    producers: dict[Claim | str, list[Event]] = defaultdict(list)
    for event in context.plan.events:
        for effect in context.effects[event.id]:
            producers[get_state_key(effect)].append(event)
    for event, effect in effects:
        producers[get_state_key(effect)].append(event)
    givens = {get_state_key(c): c for c in (*context.setting.facts, *context.plan.conditions) if c.given}

    proposals = [_propose_effect(event, effect) for event, effect in effects]
    for condition in context.plan.conditions:
        if condition.enables and condition.is_unmet:
            consumer = context.events[min(condition.enables, key=context.indexes.__getitem__)]
            causes = _filter_earlier(context, producers[get_state_key(condition)], consumer)
            options = [
                (Update(condition, cause=cause), [assert_causes(cause, condition)]) for cause in causes
            ]
            proposals.append(Proposal([], options))
    for analysis in analyses:
        known_keys = set(map(get_state_key, context.preconditions[analysis.event.id]))
        for precondition in analysis.preconditions:
            state = states.canonicalize(precondition.state)
            if (key := get_state_key(state)) not in known_keys:
                known_keys.add(key)
                need = Precondition(state, precondition.sources)
                proposals.append(
                    _propose_precondition(context, analysis.event, need, producers[key], givens.get(key))
                )
    return proposals


def connect_events(run: Run, context: StoryContext, events: Sequence[Event]) -> LinkResult:
    """Links each of `events`, which nothing needs yet, to a later event: the nearest, or the ending."""
    result, plan = LinkResult(), context.plan
    connected = reach(causes_of(plan), [plan.ending.id])
    consumers = {}  # by event id, in the order in which they are tried
    for event in (event for event in events if event.id != plan.ending.id):
        later = plan.events[context.indexes[event.id] + 1 :]
        nearest = next(each for each in later if each.id in connected)
        consumers[event.id] = list(dict.fromkeys(each.id for each in (later[0], nearest, plan.ending)))
    while consumers:
        pairs = [(context.events[cause], context.events[ids[0]]) for cause, ids in consumers.items()]
        states = StateIndex(context)
        proposals = [
            Proposal(
                [], [_build_link_option(cause, states.canonicalize(state), effect) for state in candidates]
            )
            for (cause, effect), candidates in zip(pairs, _find_link_states(run, context, pairs), strict=True)
        ]
        updates = select_updates(run, context, proposals).updates
        result.updates += updates
        linked = {update.cause.id for update in updates if update.cause}
        consumers = {cause: ids[1:] for cause, ids in consumers.items() if cause not in linked and ids[1:]}
    return result


def _find_link_states(
    run: Run, context: StoryContext, pairs: list[tuple[Event, Event]]
) -> list[list[Condition]]:
    """A small model gave only one effect of each event, without seeing the story, so it is asked again."""
    if context.scope.sees_plan:
        return [context.effects[cause.id] for cause, _ in pairs]
    return infer_link_states(run, context, pairs)


def _build_link_option(cause: Event, state: Condition, effect: Event) -> tuple[Update, list[Assertion]]:
    assertions = [Assertion("needs", effect.text, state.text, effect.id), assert_causes(cause, state)]
    return Update(state, effect.id, cause), assertions


def assert_causes(cause: Event, state: Condition) -> Assertion:
    return Assertion("causes", cause.text, state.text, cause.id)


def _propose_effect(event: Event, effect: Condition) -> Proposal:
    # Other effects are verified once something needs them. These constrain all that follows at once.
    is_final = (claim := Claim.of(effect)) is not None and claim.final
    return Proposal([assert_causes(event, effect)] * is_final, [(Update(effect, cause=event), [])])


def _propose_precondition(
    context: StoryContext, event: Event, need: Precondition, producers: list[Event], given: Condition | None
) -> Proposal:
    state, options = need.state, []
    named = [source for source in need.sources if isinstance(source, Event)]
    for cause in _filter_earlier(context, [*reversed(producers), *named], event):
        assertion = assert_causes(cause, state)._replace(is_retrieved=cause not in producers)
        options.append((Update(state, event.id, cause), [assertion]))
    if given:
        options.append((Update(given.model_copy(update={"id": ""}), event.id, given=True), []))
    facts = [source for source in need.sources if isinstance(source, Condition)]
    if context.plan.manuscript:
        facts += context.find_facts([state.text])[:2]
    for fact in facts:
        # The fact keeps its own words: a paraphrase could claim what the world or the book does not say.
        update = Update(fact.model_copy(update={"id": ""}), event.id, given=True)
        options.append((update, [Assertion("shows", fact.text, state.text, event.id)]))
    # A bridge invents no givens, and the reason for the ending is what the plan has to explain.
    if not context.plan.manuscript and not (event is context.plan.ending and state.kind in ("reason", "how")):
        options.append((Update(state, event.id, given=True), [Assertion("given", "", state.text, event.id)]))
    options.append((Update(state, event.id), []))
    return Proposal([Assertion("needs", event.text, state.text, event.id)], options)


def _filter_earlier(context: StoryContext, events: Sequence[Event], consumer: Event) -> list[Event]:
    """Returns the first two distinct events that precede `consumer`, so that no link can close a cycle."""
    earlier = {e.id: e for e in events if context.indexes[e.id] < context.indexes[consumer.id]}
    return list(earlier.values())[:2]
