"""Judges a file of records on Ray: each task runs `strew batch` on a shard, and `strew summarize` merges them.

usage: python ray_batch.py RECORDS OUTPUT_FOLDER [FLAG FOR BATCH...]

Every worker needs the Python package, and any packs that the records name, but nothing on its PATH. With RAY_ADDRESS
unset, Ray starts on this machine. Joined in order of name, the shards' results are byte for byte those of one
`strew batch`, and the exit status is the same: 2 if any result is a `judge_error`.

For records that are in Python already, `ray.remote(strew.judge_many)` is all that it takes: see docs/python.md.
"""

import shutil
import subprocess
import sys
from collections import deque
from pathlib import Path

import ray

from shards import Shard, read_shards

SHARD_RECORDS = 20_000
SHARDS_IN_FLIGHT = 64


def strew_command(*arguments: str) -> list[str]:
    """The package's own command, for the Python of whichever machine calls this."""
    return [sys.executable, "-m", "strew", *arguments]


@ray.remote(num_cpus=1)
def judge(shard: Shard, flags: list[str]) -> subprocess.CompletedProcess[bytes]:
    command = strew_command("batch", "--quiet", "--jobs", "1", *flags)
    return subprocess.run(command, input=shard.in_place(), capture_output=True, check=False)


def judge_all(records: Path, folder: Path, flags: list[str], shard_records: int = SHARD_RECORDS) -> int:
    """Writes a file of results a shard, and returns the exit status."""
    shards = read_shards(records, shard_records)
    pending = deque([judge.remote(next(shards), flags)])
    folder.mkdir(parents=True)
    number = status = 0
    while pending:
        while len(pending) < SHARDS_IN_FLIGHT and (shard := next(shards, None)):
            pending.append(judge.remote(shard, flags))
        ran = ray.get(pending.popleft())
        # With this message, a failure means only that some results are `judge_error`s.
        if ran.returncode != 0 and b"could not be judged" not in ran.stderr:
            raise ChildProcessError(f"strew batch failed on shard {number}:\n{ran.stderr.decode()}")
        is_csv = ran.stdout[:1] not in (b"{", b"")
        results = ran.stdout.partition(b"\n")[2] if is_csv and number > 0 else ran.stdout
        (folder / f"results-{number:06}.{'csv' if is_csv else 'jsonl'}").write_bytes(results)
        number, status = number + 1, max(status, ran.returncode)
    return status


def summarize(folder: Path) -> int:
    # The shards go in as one stream, since only the first has a CSV header.
    with subprocess.Popen(strew_command("summarize", "-"), stdin=subprocess.PIPE) as strew:
        assert strew.stdin
        for path in sorted(folder.iterdir()):
            with path.open("rb") as results:
                shutil.copyfileobj(results, strew.stdin)
    return strew.returncode


def main(arguments: list[str]) -> int:
    flags = arguments[2:]
    if len(arguments) < 2 or any(flag.startswith(("-o", "--output")) for flag in flags):
        print(__doc__, file=sys.stderr)
        return 2
    records, folder = Path(arguments[0]), Path(arguments[1])
    try:
        status = judge_all(records, folder, flags)
        return summarize(folder) or status
    except OSError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
