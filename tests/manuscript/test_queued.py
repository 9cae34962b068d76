"""`import`, `continue` and `bridge` on a real worker."""

import json

from backstory.jobs.running import load_job
from tests.support.cluster import Cluster
from tests.support.fake_planning import FakePlanningModel
from tests.support.waiting import until


def test_all_three_run_as_queued_jobs(cli, model_server, sentences, tmp_path):
    (draft := tmp_path / "draft.txt").write_text(" ".join(sentences), encoding="utf-8")
    needs = {"Zoë has the silver locket": None, "Zoë wants peace": None}
    model_server.respond = FakePlanningModel(needs={"Zoë sold the silver locket.": needs})
    with Cluster(tmp_path, model_server.url) as cluster:

        def run(*args):
            return json.loads(cli(*args, "--json", env=cluster.environment).stdout)

        def done(job):
            until(lambda: not load_job(cluster.studio, job["id"]).active, 120)
            return load_job(cluster.studio, job["id"]).result

        importing = run("import", draft, "--queue")
        draft.unlink()  # the worker may be on another machine
        cluster.start_worker()
        book = done(importing)["manuscript"]
        continuing = run("continue", book, "--queue")
        plan = run("bridge", book, "Zoë sold the silver locket.", "--events", 5, "--queue")
        assert len(done(continuing)["suggestions"]) == 3
        assert done(next(job for job in run("jobs") if job["plan"] == plan["id"]))["events"] == 5
        assert any(c.get("citation") for c in run("show", plan["id"])["conditions"])
