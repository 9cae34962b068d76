"""The draft, if there is one, and then the outline: as Markdown, DOCX and EPUB."""

import io
import re
import tempfile
from copy import deepcopy
from html import escape
from pathlib import Path

from backstory.export.outline import outline_of
from backstory.export.text import paragraphs, title_of
from backstory.plan.model import Plan
from backstory.text import one_line

SCENE_BREAK = "* * *"
# Marks that act anywhere, marks that act at the start of a line, and the stop after a list's number.
MARKUP = re.compile(r"[\\`*_\[\]<>&~|$#]|^[-+=]|(?:(?<=^\d)|(?<=^\d\d)|(?<=\d{3}))[.)](?= |$)")
LANGUAGE_TAG = re.compile(r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*")
STYLE = """
h1 { font-size: 1.4em; margin: 2em 0; text-align: center; }
p { margin: 0; } p + p { text-indent: 1.5em; }
hr { border: 0; border-top: 1px solid; margin: 1.5em 40%; }
ol > li { margin-top: 0.6em; } ul { font-size: 0.85em; }
"""


def as_markdown(line: str) -> str:
    return MARKUP.sub(r"\\\g<0>", line)


def to_markdown(plan: Plan) -> str:
    parts = [f"# {as_markdown(title_of(plan))}"]
    if scenes := _scenes(plan):
        parts.append(f"\n\n{SCENE_BREAK}\n\n".join("\n\n".join(map(as_markdown, scene)) for scene in scenes))
    lines = []
    for entry in outline_of(plan).values():
        marker = f"{entry.number}. "
        lines.append(marker + (f"**{as_markdown(entry.text)}**" if entry.kept else as_markdown(entry.text)))
        lines += [f"{' ' * len(marker)}- {as_markdown(need.text)}" for need in entry.needs]
    return "\n\n".join([*parts, "## Outline", "\n".join(lines)]) + "\n"


def to_docx(plan: Plan) -> bytes:
    import docx
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.text.paragraph import Paragraph

    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.language = title_of(plan), _language(plan)
    properties.author = properties.comments = ""
    document.add_heading(title_of(plan), 0)
    # Word's own way to add a paragraph searches the document each time; inserting before a last one doesn't.
    add = (last := document.add_paragraph()).insert_paragraph_before
    scenes = _scenes(plan)
    for number, scene in enumerate(scenes):
        if number:
            add(SCENE_BREAK).alignment = WD_ALIGN_PARAGRAPH.CENTER
        for paragraph in scene:
            add(paragraph)
    add("Outline", "Heading 1").paragraph_format.page_break_before = bool(scenes)
    # Styling a paragraph reads every style in the document, so each kind of line is styled once, and copied.
    kept, other, needed = add("-", "List Number"), add("-", "List Number"), add("-", "List Bullet 2")
    kept.runs[0].bold = True

    def add_like(pattern: Paragraph, text: str) -> None:
        line = deepcopy(pattern._p)
        line.r_lst[0][-1].text = text
        kept._p.addprevious(line)

    for entry in outline_of(plan).values():
        add_like(kept if entry.kept else other, entry.text)
        for need in entry.needs:
            add_like(needed, need.text)
    for pattern in (kept, other, needed):
        document.element.body.remove(pattern._p)
    last.paragraph_format.space_after = 0
    document.save(file := io.BytesIO())
    return file.getvalue()


def to_epub(plan: Plan) -> bytes:
    import mkepub
    from markupsafe import Markup

    # mkepub escapes a title in only some places. Markup is escaped once, in all of them.
    title, language = Markup.escape(title_of(plan)), _language(plan)
    book = mkepub.Book(title, lang=language)
    book.set_stylesheet(STYLE)

    def add_page(heading: str, body: str) -> None:
        page = f'<section lang="{language}" xml:lang="{language}"><h1>{heading}</h1>\n{body}</section>'
        book.add_page(heading, page)

    if scenes := _scenes(plan):
        add_page(title, "\n<hr/>\n".join("\n".join(_tag("p", p) for p in scene) for scene in scenes))
    items = []
    for entry in outline_of(plan).values():
        needs = "".join(_tag("li", need.text) for need in entry.needs)
        event = _tag("strong" if entry.kept else "span", entry.text)
        items.append(f"<li>{event}{needs and f'<ul>{needs}</ul>'}</li>\n")
    add_page("Outline", f"<ol>{''.join(items)}</ol>")
    with book.tempdir, tempfile.TemporaryDirectory() as folder:
        book.save(path := Path(folder, "book.epub"))
        return path.read_bytes()


def _scenes(plan: Plan) -> list[list[str]]:
    return [scene for scene in (paragraphs(scene.text) for scene in plan.scenes) if scene]


def _language(plan: Plan) -> str:
    """A plan file may say anything here, and readers refuse a book whose language is no tag."""
    tag = one_line(plan.language)
    return tag if LANGUAGE_TAG.fullmatch(tag) else "und"


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"
