import re
import shutil
import subprocess
import sys

import docx
import pytest

import backstory
from backstory.api import _shared_studio
from tests.support.graph import EXAMPLES


@pytest.fixture
def ferry(studio):
    return backstory.load(EXAMPLES / "ferry.json", studio=studio)


def test_the_documented_examples_run(settings, pytestconfig, tmp_path, monkeypatch):
    page = (pytestconfig.rootpath / "docs/python.md").read_text()
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    _shared_studio.cache_clear()
    names = {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, names)
    story = backstory.load(names["story"].id)
    assert names["chain"][-1]["text"] == "The ledger is destroyed"
    assert (len(story.events), len(story.skeleton)) == (6, 4)
    assert 160 <= len(story.draft.split()) <= 240
    assert story.draft.split("\n")[0] in [
        paragraph.text for paragraph in docx.Document("pie.docx").paragraphs
    ]
    assert all(f"`{name}" in page or f"({name}(" in page for name in backstory.__all__)


def test_importing_the_package_loads_none_of_it():
    code = (
        "import backstory, sys; print([m for m in sys.modules if m.startswith(('backstory.', 'pydantic'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_a_notebook_shows_a_picture(ferry):
    assert ferry._repr_svg_().startswith("<svg")
    assert "Piet told Ines" in ferry._repr_svg_()


def test_an_edit_stores_the_plan_and_can_be_undone(ferry):
    text = ferry.events[2].text
    ferry.edit("reword", event="e3", text="Hale seized the oars.")
    assert backstory.load(ferry.id, studio=ferry.studio).events[2].text == "Hale seized the oars."
    ferry.undo()
    assert ferry.events[2].text == text


def test_bad_input_is_an_input_error_and_stores_nothing(ferry):
    for call in (
        lambda: ferry.write(order="sideways"),
        lambda: ferry.write(words=1),
        lambda: ferry.edit("explode"),
        lambda: ferry.export("pdf"),
        lambda: backstory.grow("", studio=ferry.studio),
        lambda: backstory.load("p-none", studio=ferry.studio),
    ):
        with pytest.raises(backstory.InputError):
            call()
    assert ferry.id is None


def test_analysis_verifies_an_edited_event(studio):
    story = backstory.grow("Ana won the pie contest.", events=3, studio=studio)
    story.edit("reword", event=story.events[0].id, text="Ben sold the oven.")
    assert story.events[0].effects_unverified
    story.analyze()
    assert not story.events[0].effects_unverified
