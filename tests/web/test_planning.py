"""Planning, selecting and editing, in Chromium."""

import threading

from playwright.sync_api import expect

from tests.support.graph import unique
from tests.support.inventing import invent_anew
from tests.support.model_server import Fault
from tests.support.waiting import until
from tests.support.workbench import await_drawn, button, click_event, drawn

ENDING = "The lighthouse keeper lets the lamp go out."


def kept(page):
    return [node["event"] for node in drawn(page, ".kept")]


def texts(api, plan):
    return [event["text"] for event in api.get(f"/plans/{plan}").json()["events"]]


def test_a_typed_ending_grows_on_the_page_in_story_order(api, visit, model_server, held_stream):
    going_on = threading.Event()
    model_server.script(None)
    model_server.respond = lambda _: going_on.wait(60) and None
    page = visit("")
    page.get_by_label("The ending").fill(ENDING)
    page.reload()
    expect(page.get_by_label("The ending")).to_have_value(ENDING)
    page.get_by_label("The ending").press("Enter")

    expect(page.locator(".coming li").first).to_be_visible()
    await_drawn(page, ".event", 1)
    held_stream.set()
    until(lambda: 1 < len(drawn(page, ".event")) < 16, 90)
    expect(page.get_by_role("status").filter(has_text="Working back from the ending")).to_be_visible()
    going_on.set()
    nodes = await_drawn(page, ".event", 16)
    await_drawn(page, ".kept", 10)

    plan = api.get(f"/plans/{page.url.partition('id=')[2]}").json()
    assert [node["label"].replace("\n", " ") for node in nodes] == [
        f"{number}. {event['text']}" for number, event in enumerate(plan["events"], 1)
    ]
    assert kept(page) == plan["skeleton"]
    links = page.evaluate(
        """document.querySelector('.canvas')._cyreg.cy.edges().map(link => [
            link.data('kind'), link.style('line-color'),
            link.target().position('y') - link.source().position('y')])"""
    )
    assert all(fall > 0 for _, _, fall in links)
    colours = {kind: colour for kind, colour, _ in links}
    assert len(set(colours.values())) == len(colours) > 1

    # One Ctrl+Z too many must not take back the whole plan.
    expect(button(page, "Undo")).to_be_disabled()


def test_sliders_show_what_selection_would_store_without_asking_the_server(api, visit, stored, ferry):
    plan, twin = stored(ferry), stored(ferry)
    page = visit(f"plan?id={plan}")
    await_drawn(page, ".kept", 5)

    def selected(**choice):
        return api.put(f"/plans/{twin}/skeleton", json=choice).json()["skeleton"]

    held = []
    page.route("**/skeleton", lambda route: held.append(route))
    page.get_by_label("Events in the skeleton").fill("3")
    assert kept(page) == selected(k=3)
    page.get_by_label("Method").select_option("paper")
    for alpha in (1, 0):
        page.get_by_label("Alpha", exact=True).fill(str(alpha))
        assert kept(page) == selected(k=3, alpha=alpha)
    assert selected(k=3, alpha=1) != selected(k=3, alpha=0)

    page.unroute("**/skeleton")
    expect(page.locator(".dials")).to_have_attribute("data-settled", "true")
    assert api.get(f"/plans/{plan}").json()["skeleton"] == selected(k=3, alpha=0)
    page.reload()
    expect(page.get_by_label("Alpha", exact=True)).to_have_value("0")
    await_drawn(page, ".kept", 3)
    assert kept(page) == selected(k=3, alpha=0)


def test_an_event_is_explained_reworded_pinned_regrown_and_put_back(api, visit, stored, ferry):
    plan = stored(ferry)
    original = texts(api, plan)
    page = visit(f"plan?id={plan}")
    await_drawn(page, ".event", 9)
    click_event(page, "e5")
    inspector = page.locator(".inspector")
    for shown in (
        "Piet wants to repay Ines",
        original[3],
        "Ines wants to expose Hale",
        original[8],
        "Near the end",
    ):
        expect(inspector).to_contain_text(shown)

    button(page, "Reword").click()
    page.get_by_label("The event", exact=True).fill("Piet whispered the truth to Ines.")
    page.reload()
    button(page, "Save").click()
    expect(inspector.get_by_role("heading", level=2)).to_have_text("Piet whispered the truth to Ines.")
    button(page, "Pin").click()
    await_drawn(page, ".pin", 1)
    reworded = texts(api, plan)

    click_event(page, "e8")
    button(page, "Regrow").click()
    expect(inspector).not_to_contain_text(original[6])
    regrown = texts(api, plan)
    assert original[6] not in regrown and "Piet whispered the truth to Ines." in regrown

    button(page, "Undo").click()
    expect(inspector).to_contain_text(original[6])
    assert texts(api, plan) == reworded


def test_quick_clicks_in_one_tab_do_not_conflict(api, visit, stored, ferry):
    plan = stored(ferry)
    page = visit(f"plan?id={plan}&event=e7&side=event&view=list")
    both = button(page, "Pin").or_(button(page, "Always in"))
    expect(both).to_have_count(2)
    both.evaluate_all("buttons => buttons.forEach(button => button.click())")
    expect(button(page, "Always in")).to_have_attribute("aria-pressed", "true")
    event = api.get(f"/plans/{plan}").json()["events"][6]
    assert event["pinned"] and event["keep"]


def test_one_of_three_alternatives_is_picked(api, visit, stored, ferry, model_server):
    model_server.respond = invent_anew
    plan = stored(ferry)
    page = visit(f"plan?id={plan}&event=e8&side=event")
    page.get_by_label("Alternatives").select_option("3")
    button(page, "Regrow").click()
    offered = page.locator(".card .block").nth(1).locator("li")
    expect(offered.first).to_be_visible()
    assert texts(api, plan) == [event["text"] for event in ferry["events"]]
    button(page, "Use way 2").click()
    until(lambda: set(offered.all_text_contents()) <= set(texts(api, plan)), 60)


def test_removing_a_cause_marks_a_plot_hole_and_the_keyboard_takes_it_back(api, visit, stored, ferry):
    plan = stored(ferry)
    page = visit(f"plan?id={plan}&view=list")
    page.get_by_role("list", name="Events in story order").get_by_role("button").first.focus()
    for key in ["ArrowDown"] * 6 + ["Enter"]:
        page.keyboard.press(key)
        expect(page.locator(".events [aria-current=true]")).to_be_focused()
    expect(page.locator(".inspector h2")).to_have_text(ferry["events"][6]["text"])
    button(page, "Remove").press("Enter")
    button(page, "Map").press("Enter")

    [mark] = await_drawn(page, ".hole", 1)
    [fault] = api.get(f"/plans/{plan}/check").json()["faults"]
    assert (fault["kind"], fault["events"]) == ("unestablished", [mark["event"]]) and mark["event"] == "e8"
    button(page, "Plot holes 1").press("Enter")
    expect(page.locator(".panel")).to_contain_text("Ines is at the toll house")
    expect(page.locator(".panel")).to_contain_text("#7 (“Ines took the ledger")

    page.keyboard.press("Control+z")
    expect(page.locator(".panel")).to_contain_text("No plot holes found")
    await_drawn(page, ".event", 9)


def test_a_reworded_event_is_analyzed_from_the_plot_holes_panel(api, visit, stored, ferry):
    plan = stored(ferry)
    edit = {"op": "reword", "event": "e6", "text": "Piet hid the strongbox key in Ines's bucket."}
    revision = api.get(f"/plans/{plan}").json()["revision"]
    api.post(f"/plans/{plan}/edits", json={"edit": edit, "revision": revision}).raise_for_status()
    page = visit(f"plan?id={plan}")
    page.get_by_role("button", name="Plot holes").click()
    expect(page.locator(".panel")).to_contain_text("unverified")
    button(page, "Analyze the changed events").click()
    expect(page.locator(".panel")).not_to_contain_text("unverified", timeout=60_000)


def test_two_tabs_never_silently_overwrite_each_other(api, visit, stored, ferry):
    plan = stored(ferry)
    following, cut_off, first = (visit(f"plan?id={plan}&event=e2&side=event&view=list") for _ in range(3))
    cut_off.route("**/api/events*", lambda route: route.abort())
    cut_off.reload()
    for tab, text in ((following, "Piet lied."), (cut_off, "Piet fled."), (first, "Piet wept.")):
        button(tab, "Reword").click()
        tab.get_by_label("The event", exact=True).fill(text)
    button(first, "Save").click()
    expect(first.locator(".inspector h2")).to_have_text("Piet wept.")

    # One tab hears of the change, and the other learns of it only from the server's refusal.
    expect(following.locator(".clash")).to_contain_text("Piet wept.")
    following.get_by_label("The event", exact=True).press("Enter")
    button(cut_off, "Save").click()
    expect(cut_off.locator(".clash")).to_contain_text("Piet wept.")
    expect(cut_off.get_by_label("The event", exact=True)).to_have_value("Piet fled.")
    assert texts(api, plan)[1] == "Piet wept."

    button(following, "Replace it with mine").click()
    expect(first.locator(".inspector h2")).to_have_text("Piet lied.")


def test_a_failed_job_says_why_and_is_resumed_and_cancelled_from_the_jobs_page(api, visit, model_server):
    model_server.respond = lambda _: Fault(401, "That key was revoked")
    job = api.post("/plans", json={"ending": f"{unique('Ana won')}.", "events": 4}).json()
    page = visit(f"plan?id={job['plan']}")
    expect(page.get_by_role("alert")).to_contain_text("That key was revoked")

    going_on = threading.Event()
    model_server.respond = lambda _: going_on.wait(60) and None
    page.get_by_role("link", name="Jobs").click()
    row = page.locator(".job", has_text=job["id"])
    for order, status in (("Resume", "running"), ("Cancel", "cancelled")):
        button(row, order).click()
        expect(row.locator(".badge")).to_have_text(status)
    going_on.set()
    button(row, "Resume").click()
    expect(row.locator(".badge")).to_have_text("done")
    usage = api.get(f"/jobs/{job['id']}").json()["usage"]
    expect(row).to_contain_text(f"{usage['prompt_tokens'] + usage['completion_tokens']:,} tokens")


def test_two_hundred_events_open_at_a_size_that_can_be_read(visit, stored):
    events = [{"id": f"e{n}", "text": f"Mara opened door number {n} of the hall."} for n in range(200)]
    links = [
        {"id": f"c{n}", "kind": "how", "text": "It is open", "established_by": f"e{n}", "enables": [f"e{to}"]}
        for n in range(199)
        for to in [min(n + 1 + n % 3, 199)]
    ]
    page = visit(f"plan?id={stored({'format': 1, 'events': events, 'conditions': links})}")
    for view in ("Timeline", "Map"):
        button(page, view).click()
        await_drawn(page, ".event", 200)
        page.get_by_label("Find an event").fill("number 150 ")
        page.keyboard.press("Enter")
        await_drawn(page, ".chosen[event = 'e150']", 1)
        font, in_view, overlaps = page.evaluate(
            """() => {
                const cy = document.querySelector('.canvas')._cyreg.cy;
                const { y1, y2 } = cy.$('.chosen').renderedBoundingBox();
                const boxes = cy.$('.event').map(node => node.boundingBox({ includeUnderlays: false }));
                const meet = (a, b) => a !== b && a.x1 < b.x2 && b.x1 < a.x2 && a.y1 < b.y2 && b.y1 < a.y2;
                const overlaps = boxes.filter(a => boxes.some(b => meet(a, b))).length;
                return [14 * cy.zoom(), y1 >= 0 && y2 <= cy.height(), overlaps];
            }"""
        )
        assert font >= 9.5 and in_view and overlaps == 0
