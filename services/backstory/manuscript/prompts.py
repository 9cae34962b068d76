"""What is asked for a continuation. Every prompt opens with the same story, which servers cache.

The book's latest sentences stand as the model's own earlier reply. A small model keeps to the voice of that,
and not to the voice of a quotation.

Sentences alone are asked for as numbered lines. Asked for a JSON list, a small model puts them all in its
first string, and fills the others with rubbish.
"""

import re
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field, StringConstraints

from backstory.language.sentences import split_sentences
from backstory.llm.asking import prose, structured
from backstory.llm.question import Message, Question, conversation, step_for
from backstory.manuscript import keywords

SYSTEM = (
    "You continue a novel in its author's voice, tense and plain words, with its people. Never retell it."
)
SENTENCES = 3
SENTENCE_TOKENS = 150
NUMBER = r"[ *]*(?:\d+[.)]|(?:line|sentence) \d+[.):])[ *]*\s"  # "1." or "Line 1:"
NUMBERED = re.compile(rf"^(?:{NUMBER}){{1,2}}(.*\w.*)", re.MULTILINE | re.IGNORECASE)
Keyword = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class SoFar(NamedTuple):
    context: str  # what came before, and how it is told
    latest: list[str]  # sentences of the book


class Storyline(BaseModel):
    keywords: list[Keyword] = Field(min_length=SENTENCES, max_length=SENTENCES)


class Step(BaseModel):
    keyword: Keyword
    sentence: Annotated[str, StringConstraints(strip_whitespace=True, min_length=2)]


class Steps(BaseModel):
    steps: list[Step] = Field(min_length=SENTENCES, max_length=SENTENCES)


def ask_storyline(name: str, story: SoFar, turn: str) -> Question[Storyline]:
    task = (
        f"Plan what happens next{turn}. Give three keywords in story order, each one or two words for a "
        'different thing or deed. Reply as {"keywords":["...","...","..."]}'
    )
    messages = _after_lines(story, task)
    return structured(step_for(name, messages), messages, Storyline, max_tokens=80)


def ask_steps(name: str, story: SoFar, turn: str) -> Question[Steps]:
    """Only a schema makes a small model put each keyword before its sentence."""
    steps: list[Step] = []
    for sentence in story.latest:
        keyword = "".join(keywords.storyline([sentence], taken=[step.keyword for step in steps]))
        steps.append(Step.model_construct(keyword=keyword, sentence=sentence))
    asked = f"{story.context}Give the book's latest sentences, each after a keyword that it uses."
    shown = Steps.model_construct(steps=steps).model_dump_json()
    task = (
        f"Write what happens next{turn}, in three such steps. "
        "Each has a new keyword, for a different thing or deed."
    )
    messages = conversation(SYSTEM, task, [(asked, shown)])

    def check(reply: Steps) -> None:
        if any(step.sentence in story.latest for step in reply.steps):
            raise ValueError("it repeated the book's sentences")

    tokens = SENTENCE_TOKENS * (SENTENCES + 1)
    return structured(step_for(name, messages), messages, Steps, max_tokens=tokens, check=check)


def ask_sentences(name: str, story: SoFar, storyline: list[str], turn: str = "") -> Question[list[str]]:
    """With no storyline, this is the baseline that plans nothing."""
    count = len(storyline) or SENTENCES
    uses = "".join(f'\nLine {n} must contain "{keyword}".' for n, keyword in enumerate(storyline, 1))
    return _ask_lines(name, _after_lines(story, _next_lines(count, turn) + uses), count)


def ask_rewording(name: str, story: SoFar, sentence: str, keyword: str) -> Question[list[str]]:
    task = (
        f'This comes next: {sentence}\nRewrite it so that it contains "{keyword}", '
        "as 1 numbered line and nothing else."
    )
    return _ask_lines(name, _after_lines(story, task), 1)


def ask_more(name: str, story: SoFar, sentences: list[str], count: int) -> Question[list[str]]:
    """Asked to write its sentences out at length, a model pads them, and the voice is lost."""
    written = _next_lines(len(sentences)), _numbered(sentences)
    return _ask_lines(name, _after_lines(story, _next_lines(count), written), count, enough=1)


def _ask_lines(name: str, messages: list[Message], count: int, enough: int = 0) -> Question[list[str]]:
    told = {line for m in messages if m.role == "assistant" for line in NUMBERED.findall(m.content)}

    def lines_in(text: str) -> list[str]:
        lines = NUMBERED.findall(text) or [s for line in text.splitlines() for s in split_sentences(line)]
        new = [line for line in map(str.strip, lines) if line not in told]
        if len(new) < (enough or count):
            raise ValueError(f"it had fewer than {count} new numbered lines")
        return new[:count]

    text = prose(step_for(name, messages), messages, max_tokens=SENTENCE_TOKENS * max(count, SENTENCES))
    return Question(text.step, text.request, lambda reply: lines_in(text.read(reply)))


def _after_lines(story: SoFar, task: str, *since: tuple[str, str]) -> list[Message]:
    asked = f"{story.context}Write the book's latest sentences, as numbered lines."
    return conversation(SYSTEM, task, [(asked, _numbered(story.latest)), *since])


def _next_lines(count: int, turn: str = "") -> str:
    return f"Write what happens next{turn}, as {count} numbered lines."


def _numbered(sentences: list[str]) -> str:
    return "\n".join(f"{number}. {sentence}" for number, sentence in enumerate(sentences, 1))
