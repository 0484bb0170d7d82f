"""Keeps `strew batch` open on a pipe, for one verdict at a time."""

import json
import subprocess
from subprocess import PIPE

with subprocess.Popen(["strew", "batch", "--quiet"], stdin=PIPE, stdout=PIPE, encoding="utf-8") as strew:
    assert strew.stdin and strew.stdout
    for program in ["a=b", "a=c", "a=aa"]:
        print(json.dumps({"level": "basics/replace", "program": program}), file=strew.stdin, flush=True)
        result = json.loads(strew.stdout.readline())
        print(program, result["verdict"], result["passed"])
