"""The event analyzer: from an event's text to its actor, preconditions and effects."""

from collections.abc import Sequence
from dataclasses import replace

from backstory.analysis.batch_analysis import analyze_in_batches
from backstory.analysis.context import StoryContext
from backstory.analysis.event_parser import find_actor, find_deceased
from backstory.analysis.models import EventAnalysis
from backstory.analysis.single_analysis import analyze_singly
from backstory.analysis.state_parser import build_death
from backstory.jobs.run import Run
from backstory.plan.claims import Claim
from backstory.plan.model import Event


def analyze_events(
    run: Run, context: StoryContext, events: Sequence[Event], step: str
) -> list[EventAnalysis]:
    """Returns the analyses that got a usable reply, in story order."""
    ordered = sorted(events, key=lambda event: context.indexes[event.id])
    analyze = analyze_in_batches if context.scope.sees_plan else analyze_singly
    analyses = analyze(run, context, ordered, step)
    return [_add_parse(context, analysis) for analysis in analyses] if context.is_english else analyses


def _add_parse(context: StoryContext, analysis: EventAnalysis) -> EventAnalysis:
    text, claims = analysis.event.text, set(map(Claim.of, analysis.effects))
    deaths = map(build_death, find_deceased(context.settings, text, context.entities))
    return replace(
        analysis,
        actor=find_actor(context.settings, text, context.entities) or analysis.actor,
        effects=[*analysis.effects, *(death for death in deaths if Claim.of(death) not in claims)],
    )
