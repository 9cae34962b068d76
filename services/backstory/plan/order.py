"""Putting events in an order in which they can all happen.

As in partial-order causal-link planning, an event that threatens a link goes after the event that needs
it, or before the event that establishes it. Choosing for every threat at once is NP-hard, so a few greedy
policies are tried, and the order with the fewest threats left wins.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, pairwise

from backstory.plan.faults import Threat
from backstory.plan.links import Neighbours, causes_of, reach
from backstory.plan.model import Entity, Plan
from backstory.plan.timeline import Timeline

Before = tuple[str, str]  # the first must come before the second
ROUNDS = 24  # mending one threat can uncover another


def sequence(
    plan: Plan, *, keep: bool = False, entities: Sequence[Entity] = (), tries: int | None = None
) -> None:
    """Orders `plan.events` depth first from the ending, which stays last.

    With `keep`, events move only as far as links and threats demand, and a threat never swaps two of
    the writer's own events. `tries` bounds the orders tried, each of which plays the whole plan.
    """
    orderer = _Orderer(plan, keep, entities)
    best: tuple[int, list[str]] | None = None
    for order, threats in islice(orderer.attempts(), tries):
        if best is None or threats < best[0]:
            best = threats, order
        if not threats:
            break
    assert best
    plan.events = [orderer.events[event] for event in best[1]]


class _Orderer:
    def __init__(self, plan: Plan, keep: bool, entities: Sequence[Entity]) -> None:
        self.events = {event.id: event for event in plan.events}
        self._plan, self._keep, self._entities = plan, keep, entities
        self._position = {event: number for number, event in enumerate(self.events)}
        self._ending = plan.ending.id
        self._causes = causes_of(plan)
        if keep:
            order = self._walk(self._causes, keep=True)
            for first, second in pairwise(e for e in order if self.events[e].author == "writer"):
                self._causes[second].append(first)

    def attempts(self) -> Iterator[tuple[list[str], int]]:
        """Orders, each with the number of threats that it leaves."""
        position = self._position
        yield from self._mend(lambda ways: sorted(ways, key=lambda way: position[way[0]] > position[way[1]]))
        yield from self._mend(list)
        yield from self._mend(reversed)
        standing = self._walk(self._causes, keep=True)
        yield standing, len(self._threats(standing))

    def _mend(self, prefer: Callable[[list[Before]], Iterable[Before]]) -> Iterator[tuple[list[str], int]]:
        before = {event: list(causes) for event, causes in self._causes.items()}
        for _ in range(ROUNDS):
            order = self._walk(before, self._keep)
            threats = self._threats(order)
            yield order, len(threats)
            mended = False
            # Those with one way out go first, so that a free choice can't block them.
            for threat in sorted(threats, key=lambda threat: len(self._ways(threat, before))):
                if way := next(iter(prefer(self._ways(threat, before))), None):
                    before[way[1]].insert(0, way[0])
                    mended = True
            if not mended:
                break

    def _ways(self, threat: Threat, before: Neighbours) -> list[Before]:
        ways = [(threat.user, threat.event), *([(threat.event, threat.cause)] if threat.cause else [])]
        return [(a, b) for a, b in ways if a != self._ending and b not in reach(before, [a], b)]

    def _threats(self, order: list[str]) -> list[Threat]:
        trial = self._plan.model_copy(update={"events": [self.events[event] for event in order]})
        faults = Timeline(trial, (), self._entities).faults
        meant = set(trial.intended)
        return list(dict.fromkeys(f.threat for f in faults if f.threat and f.key not in meant))

    def _walk(self, before: Neighbours, keep: bool) -> list[str]:
        """Each event after all that must come before it."""

        def earlier(event: str) -> Iterator[str]:
            return iter(sorted(before[event], key=self._position.__getitem__) if keep else before[event])

        roots = [*([] if keep else before[self._ending]), *self.events]
        order, seen, stack = [], {self._ending}, [(self._ending, iter(roots))]
        while stack:
            event = next((event for event in stack[-1][1] if event not in seen), None)
            if event is None:
                order.append(stack.pop()[0])
            else:
                seen.add(event)
                stack.append((event, earlier(event)))
        return order
