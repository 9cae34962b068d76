"""Grows a plan for each ending with the configured model, and measures the waiting and the tokens.

python -m benchmarks.plan_quality FOLDER [--endings FILE] [--count 20] [--at-once 1]

Plans are kept in FOLDER for `backstory eval plans`. One that is there already is not grown again.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def timed_plan(ending, *options, env=None):
    """The plan's report, with the seconds to its first story text and to its end."""
    command = [sys.executable, "-m", "backstory", "plan", ending, "--json", *map(str, options)]
    start, first = time.perf_counter(), None
    with ThreadPoolExecutor(1) as pool:
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=env
        )
        output = pool.submit(process.stdout.read)
        for line in process.stderr:
            if first is None and (line.startswith(("? ", "Cast: ")) or "+ e" in line):
                first = time.perf_counter() - start
    if process.wait():
        raise SystemExit(f"Planning {ending!r} failed: {line}")
    return json.loads(output.result()) | {"first_seconds": first, "seconds": time.perf_counter() - start}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--endings", type=Path, default=Path(__file__).with_name("endings.txt"))
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--at-once", type=int, default=1, help="More is quicker, and spoils the timings.")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)

    def grown(numbered):
        number, ending = numbered
        path = args.folder / f"{number:02}.json"
        if not path.exists():
            path.write_text(json.dumps(timed_plan(ending, "--seed", number), ensure_ascii=False, indent=1))
        return path.read_text()

    with ThreadPoolExecutor(args.at_once) as pool:
        plans = list(pool.map(grown, enumerate(args.endings.read_text().splitlines()[: args.count], 1)))
    rows = [
        report["usage"] | {name: report[name] for name in ("first_seconds", "seconds")}
        for report in map(json.loads, plans)
    ]
    for name in rows[0]:
        values = [float(row[name]) for row in rows]
        summary = (min(values), statistics.median(values), max(values), sum(values))
        print("{:24} least {:5.1f}  median {:5.1f}  most {:5.1f}  in all {:6.1f}".format(name, *summary))


if __name__ == "__main__":
    main()
