"""Manuscripts and worlds, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.fake_text import PLACES, THINGS
from tests.support.graph import EXAMPLES, unique
from tests.support.workbench import await_drawn, button


def chapter(number, hero):
    sentences = (f"That day {hero} carried the {t} to the {p}." for t, p in zip(THINGS, PLACES, strict=False))
    text = f"Chapter {number}\n\n{' '.join(sentences)}\n"
    return {"name": f"chapter {number}.txt", "mimeType": "text/plain", "buffer": text.encode("utf-16")}


def test_chapters_are_uploaded_outlined_continued_and_bridged(api, visit):
    page = visit("manuscripts")
    upload = page.locator("input[type=file]")
    upload.set_input_files({"name": "scan.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.7"})
    expect(page.get_by_role("alert")).to_contain_text("PDF")

    page.get_by_label("World", exact=True).fill(unique("Chapters"))
    upload.set_input_files([chapter(10, "Greta"), chapter(2, "Zoë")])
    expect(page.locator(".chapter summary .story")).to_have_text(["Chapter 2", "Chapter 10"])
    book = api.get(f"/manuscripts/{page.url.partition('id=')[2]}", params={"sentences": True}).json()
    last = page.locator(".chapter .block").last
    expect(last).to_contain_text(book["blocks"][-1]["summary"][0])
    button(last, "Read all").click()
    expect(last).to_contain_text(" ".join(book["blocks"][-1]["sentences"]))

    button(page, "Suggest").click()
    expect(page.locator(".suggestion")).to_have_count(3)

    page.get_by_label("The ending").fill("Greta gave the compass back.")
    page.get_by_text("Size, premise and more").click()
    page.get_by_label("Events", exact=True).fill("5")
    button(page, "Build the bridge").click()
    await_drawn(page, ".kept", 5)
    page.get_by_role("link", name="Its manuscript").click()
    expect(page.get_by_role("link", name="Greta gave the compass back.")).to_be_visible()


def test_a_world_is_made_filled_and_shows_an_arc(api, visit, stored, ferry):
    name = unique("Saltmarsh")
    page = visit("worlds")
    page.get_by_label("The world's name").fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_text("No stories yet")).to_be_visible()
    plan = stored(ferry, world=name)
    page.locator("input[type=file]").set_input_files(EXAMPLES / "saltmarsh.yaml")
    expect(button(page, "Ines Varga")).to_be_visible()

    page.get_by_label("A fact", exact=True).fill("Piet is dead")
    page.keyboard.press("Enter")
    expect(button(page, "Remove: Piet is dead")).to_be_visible()
    button(page, "Check for plot holes").click()
    expect(page.locator(".notice.failed").first).to_contain_text("Piet")
    button(page, "Remove: Piet is dead").click()
    button(page, "Make canon").click()
    expect(button(page, "Retract")).to_be_visible()

    button(page, "Ines Varga").click()
    hers = [event["text"] for event in ferry["events"] if "Ines" in event["involves"]]
    expect(page.locator(".arc a")).to_have_text(hers)
    expect(page.locator(".arc li").nth(2)).to_contain_text("Now Ines wants to expose Hale")
    page.get_by_text("Edit, merge or remove").click()
    page.get_by_label("Other names").fill("Ines, Nessa")
    button(page.locator(".card"), "Save").click()
    expect(page.get_by_text("Also Ines, Nessa")).to_be_visible()

    world = api.get("/world", params={"world": name}).json()
    assert [each["id"] for each in world["canon"]] == [plan]
    assert "Piet is dead" not in [fact["text"] for fact in world["facts"]]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_page_is_wider_than_a_phone(visit, stored, ferry, scheme):
    world = unique("W" * 60)
    plan = f"plan?id={stored(ferry, world=world)}"
    page = visit("")
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme=scheme)
    places = [
        "plans",
        plan,
        f"{plan}&side=event&event=e5",
        "worlds",
        f"world?world={world}",
        "manuscripts",
        "jobs",
    ]
    for place in places:
        page.evaluate("place => { location.hash = `#/${place}` }", place)
        expect(page.locator("h1")).to_be_visible()
        expect(page.locator(".loading")).to_have_count(0)
        assert page.locator("main").evaluate("main => main.scrollWidth") == 360, place
    paper = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
    assert (int(paper) < 128) == (scheme == "dark")
