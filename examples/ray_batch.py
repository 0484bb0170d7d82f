"""Judges a file of records on Ray: each task runs `strew batch` on a shard, and `strew summarize` merges them.

usage: python ray_batch.py RECORDS OUTPUT_FOLDER [FLAG FOR BATCH...]

Every worker needs `strew` on its PATH, and any packs that the records name. With RAY_ADDRESS unset, Ray starts on
this machine. Joined in order of name, the shards' results are byte for byte those of one `strew batch`.
"""

import itertools
import subprocess
import sys
from collections import deque
from pathlib import Path

import ray

SHARD_LINES = 20_000
SHARDS_IN_FLIGHT = 64


@ray.remote(num_cpus=1)
def judge(records: bytes, lines_before: int, flags: list[str]) -> bytes:
    # Blank lines are skipped but counted, so a bad record is reported at its line in the whole file.
    shard = b"\n" * lines_before + records
    ran = subprocess.run(["strew", "batch", "--jobs", "1", *flags], input=shard, capture_output=True, check=False)
    # Status 2 with this message means only that some results are `judge_error`s.
    if ran.returncode != 0 and b"could not be judged" not in ran.stderr:
        raise RuntimeError(ran.stderr.decode())
    return ran.stdout


def main(records: Path, folder: Path, flags: list[str]) -> None:
    folder.mkdir(parents=True)
    paths: list[Path] = []
    pending: deque[tuple[Path, ray.ObjectRef[bytes]]] = deque()

    def collect(down_to: int) -> None:
        while len(pending) > down_to:
            path, results = pending.popleft()
            path.write_bytes(ray.get(results))

    with records.open("rb") as lines:
        while shard := b"".join(itertools.islice(lines, SHARD_LINES)):
            task = judge.remote(shard, len(paths) * SHARD_LINES, flags)
            paths.append(folder / f"results-{len(paths):06}.jsonl")
            pending.append((paths[-1], task))
            collect(SHARDS_IN_FLIGHT)
    collect(0)
    subprocess.run(["strew", "summarize", *paths], check=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
