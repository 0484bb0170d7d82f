"""The tests run against the installed package, in a folder and a home of their own."""

import json
import os
import sysconfig

import pytest

# The libraries read these as they are imported. No test reports usage, or calls on a model hub.
os.environ.update(
    HF_HUB_DISABLE_TELEMETRY="1",
    HF_HUB_OFFLINE="1",
    RAY_USAGE_STATS_ENABLED="0",
    # In spite of its name, this keeps Ray to the loopback address on Linux too.
    RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",
    UV_PYTHON_DOWNLOADS="never",
    WANDB_MODE="disabled",
    PATH=sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"],
)
os.environ.pop("RAY_ADDRESS", None)


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    # Without this file, Ray asks the clouds' metadata servers where it is, even with its statistics off.
    (folder / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    with pytest.MonkeyPatch.context() as patch:
        for name in "HOME", "STREW_HOME", "HF_HOME", "XDG_DATA_HOME":
            patch.setenv(name, str(folder))
        yield folder


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write_pack(tmp_path):
    """Writes the pack `mine`, with a level for each stem and its Lua, and returns the folder that holds it."""

    def write(**levels):
        pack = tmp_path / "shelf" / "mine"
        pack.mkdir(parents=True, exist_ok=True)
        for stem, lua in levels.items():
            (pack / f"{stem}.lua").write_text(lua)
        listed = [{"name": stem, "description": "Find out.", "luaFile": f"{stem}.lua"} for stem in levels]
        (pack / "pack.json").write_text(json.dumps({"id": "mine", "name": "Mine", "description": "", "levels": listed}))
        return pack.parent

    return write
