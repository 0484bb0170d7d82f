"""Holds ray_batch.py against one run of the `strew` on PATH, with Ray started on this machine."""

import gzip
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import ray

import ray_batch

# Kept as text, since a result repeats a record's fields as they were written.
GOOD = [
    '{"id": "ਊ上\u2028😀", "level": "basics/replace", "program": "a=b", "heat": 1.50}',
    '{"id": "\\u00e9", "level": "basics/replace", "program": "a=c", "tags": [1,  "]"]}',
] * 3
BAD = '{"level": "basics/absent", "program": "a=b"}'
LINES = "\n".join([*GOOD[:2], "[1]", "", "not JSON", *GOOD[2:], BAD]) + "\n"
CSV = ["--format", "csv"]


class RayBatch(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        ray.init(address="local", num_cpus=2, include_dashboard=False)
        cls.addClassCleanup(ray.shutdown)

    def save(self, records: bytes) -> tuple[Path, Path]:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "records").write_bytes(records)
        return folder / "records", folder / "shards"

    def check(self, saved: bytes, flags: list[str], *, shards: int, lines: int, status: int) -> None:
        records, folder = self.save(saved)
        whole = subprocess.run(["strew", "batch", records, *flags], capture_output=True, check=False)
        self.assertEqual(ray_batch.judge_all(records, folder, flags, shard_records=2), status)
        parts = [path.read_bytes() for path in sorted(folder.iterdir())]
        self.assertEqual(b"".join(parts), whole.stdout)
        self.assertEqual((len(parts), whole.stdout.count(b"\n"), whole.returncode), (shards, lines, status))

    def test_every_encoding_and_line_end(self) -> None:
        for encoding in ["utf-8", "utf-16-le", "utf-16-be"]:
            for mark in ["", "\ufeff"]:
                for end in ["\n", "\r\n", "\r", "\r\r\n"]:
                    with self.subTest(encoding=encoding, mark=mark, end=end):
                        self.check((mark + LINES.replace("\n", end)).encode(encoding), [], shards=4, lines=9, status=2)

    def test_broken_text_spoils_only_its_record(self) -> None:
        text = "\n".join([*GOOD, '{"id": "\udce9"}', *GOOD])
        for saved in [text.encode(errors="surrogateescape"), text.encode("utf-16", "surrogatepass")]:
            self.check(saved, [], shards=7, lines=13, status=2)

    def test_gzip(self) -> None:
        self.check(gzip.compress(LINES.encode("utf-16")), [], shards=4, lines=9, status=2)

    def test_an_array(self) -> None:
        records = [*GOOD, BAD]
        parsed = [json.loads(record) for record in records]
        layouts = {
            "one line": f"[{', '.join(records)}]",
            "far apart": "\n[\n" + ("," + "\n" * 50_000).join(records) + "\n]\n",
            "indented": json.dumps(parsed, indent=2),
            "no brackets": "\n".join(json.dumps(record, indent=2) for record in parsed),
        }
        for name, text in layouts.items():
            with self.subTest(name):
                self.check(text.encode(), [], shards=4, lines=7, status=2)
        self.check(layouts["one line"][:-9].encode(), [], shards=4, lines=7, status=2)

    def test_csv_has_one_header(self) -> None:
        self.check("\n".join(GOOD).encode(), CSV, shards=3, lines=7, status=0)
        self.check(b"", CSV, shards=1, lines=1, status=0)

    def test_csv_has_one_byte_order_mark(self) -> None:
        self.check(LINES.encode(), [*CSV, "--bom"], shards=4, lines=10, status=2)

    def test_the_script_sums_up_every_shard_and_exits_2_when_nothing_could_be_judged(self) -> None:
        count = ray_batch.SHARD_RECORDS + 1
        command = [sys.executable, ray_batch.__file__, *map(str, self.save(f"{BAD}\n".encode() * count)), *CSV]
        ran = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(ran.returncode, 2, ran.stderr)
        self.assertIn(f"{count:,} judge_error", ran.stdout)


if __name__ == "__main__":
    unittest.main()
