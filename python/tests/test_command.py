"""The `strew` command that the package installs."""

import os
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from subprocess import PIPE

import strew
from support import ROOT, UPPER_LUA, command


def shell(line):
    ran = subprocess.run(line, shell=True, capture_output=True, text=True, check=False)
    return ran.returncode, ran.stdout + ran.stderr


def test_the_package_and_the_crate_have_one_version():
    assert shell("strew --version") == shell(f"{sys.executable} -m strew -V") == (0, f"strew {strew.__version__}\n")
    assert version("strew") == strew.__version__


def test_it_has_the_binarys_exit_statuses():
    statuses = [shell(f"echo {program} | strew -l replace - --no-save")[0] for program in ("a=b", "a=c")]
    assert statuses == [0, 1]
    assert [shell(f"strew {arguments}")[0] for arguments in ("run absent.txt a", "--absent")] == [2, 2]


def test_it_takes_names_that_are_not_text_and_streams_that_close():
    name = os.fsdecode(b"\xff.txt")
    Path(name).write_text("a=b")
    assert subprocess.check_output(["strew", "run", name, "aa"]) == b"bb\n"
    assert shell("strew tasks --count 1000000 | head -c 1") == (0, "{")
    assert shell("""echo '{"level": "replace", "program": "a=b"}' | strew batch -o out.jsonl >&- 2>&-""") == (0, "")
    assert len(Path("out.jsonl").read_text().splitlines()) == 1


def test_it_runs_the_lua_of_a_pack_on_disk(write_pack):
    records = [{"level": "mine/upper", "program": "a=A"}]
    assert command("batch", "--packs", write_pack(upper=UPPER_LUA), records=records)[0]["passed"]


def test_ctrl_c_ends_it_without_a_traceback():
    # A shell has its background jobs ignore the signal, and they hand that down.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(["strew", "batch"], stdin=PIPE, stdout=PIPE, stderr=PIPE) as batch:
        batch.stdin.write(b'{"level": "replace", "program": "a=b"}\n')
        batch.stdin.flush()
        assert b"accepted" in batch.stdout.readline()
        batch.send_signal(signal.SIGINT)
        assert (batch.wait(60), batch.stderr.read()) == (-signal.SIGINT, b"")


def test_the_example_of_a_pipe():
    printed = subprocess.check_output([sys.executable, ROOT / "examples/pipe.py"], text=True)
    assert printed == "a=b accepted True\na=c wrong_answer False\na=aa step_limit False\n"
