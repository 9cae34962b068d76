"""The kinds of job. A handler is `handler(run: Run) -> dict`, and may be entered from the top at any time."""

HANDLERS = {
    "plan": "backstory.planning.job:grow",
    "write": "backstory.telling.job:write",
    "outline": "backstory.planning.outline:infer",
    "analyze": "backstory.editing.analyze:analyze_plan",
    "regrow": "backstory.editing.regrow:regrow",
    "import": "backstory.manuscript.job:import_manuscript",
    "continue": "backstory.manuscript.job:continue_manuscript",
    "bridge": "backstory.manuscript.bridge:bridge",
    "eval": "backstory.evaluation.job:evaluate",
}

SHAPE_THE_PLAN = {"plan", "outline", "bridge"}  # such a job's status is its plan's too
