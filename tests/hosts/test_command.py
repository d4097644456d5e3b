"""The installed command, and ./run."""

import shutil
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from playground.command import COMMANDS, main
from playground.hosts.streamlit import internals
from tests.browser.driver import ROOT


def test_the_user_s_config_wins_and_our_defaults_fill_the_rest(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "installed")
    configs = {
        "home": "[server]\nmaxUploadSize = 7\n[theme]\nbaseFontSize = 17",
        "project": '[theme]\nbaseFontSize = 18\n[client]\ntoolbarMode = "developer"',
    }
    for folder, text in configs.items():
        (tmp_path / folder / ".streamlit").mkdir(parents=True)
        (tmp_path / folder / ".streamlit/config.toml").write_text(text)
    wanted = {
        "server.maxUploadSize": 7,
        "theme.baseFontSize": 18,
        "client.toolbarMode": "minimal",
        "theme.baseRadius": "1px",
        "server.address": "127.0.0.1",
        "browser.gatherUsageStats": False,
        "client.showErrorDetails": "none",
    }
    program = f"""
import streamlit, streamlit.web.bootstrap, playground.command
streamlit.web.bootstrap.run_asgi_app = lambda *_: print({{name: streamlit.get_option(name) for name in {wanted}}})
playground.command.main()
"""
    environment = {
        "HOME": tmp_path / "home",
        "PYTHONPATH": tmp_path / "installed",
        "STREAMLIT_CLIENT_TOOLBAR_MODE": "minimal",
    }
    command = [sys.executable, "-c", program, "--theme.baseRadius=1px"]
    printed = subprocess.check_output(
        command, cwd=tmp_path / "project", env=environment, text=True, timeout=60
    )
    assert printed.strip() == str(wanted)


def test_an_unknown_command_is_named():
    done = subprocess.run(
        [sys.executable, "-m", "playground.command", "dance"], cwd=ROOT, capture_output=True
    )
    assert done.returncode == 1
    assert b"no command 'dance'" in done.stderr


def test_help_names_every_command(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["logistic-playground", "--help"])
    main()
    assert COMMANDS.keys() <= set(capsys.readouterr().out.split())


def test_a_renamed_internal_stops_the_start(monkeypatch):
    monkeypatch.delattr(internals.net_util, "get_external_ip")
    with pytest.raises(RuntimeError, match=r"net_util\.get_external_ip"):
        internals.stay_offline()


# Answers as Python 3.MINOR would, and makes a .venv whose `streamlit` says which Python that is.
PYTHON = """#!/bin/sh
case "$1" in
-V) echo Python 3.MINOR ;;
-P) echo "$PWD: $*" ;;
-c) exec REAL -c "import sys; sys.version_info = (3, MINOR); $2" ;;
-m) [ "$3" != --clear ] || rm -r .venv
    mkdir -p .venv/bin && cp "$0" .venv/bin/python
    echo '#!/bin/sh' > .venv/bin/pip
    printf '#!/bin/sh\\necho started on 3.MINOR' > .venv/bin/streamlit
    chmod +x .venv/bin/* ;;
esac
"""


@pytest.fixture
def clone(tmp_path):
    """A machine whose python3 is 3.9, as macOS supplies."""
    (tmp_path / "bin").mkdir()
    for tool in ("dirname", "seq", "cmp", "cp", "rm", "mkdir", "chmod"):
        (tmp_path / "bin" / tool).symlink_to(shutil.which(tool))
    for name in ("run", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    add_python(tmp_path, "python3", 9)
    return tmp_path


def add_python(clone, name, minor):
    (path := clone / "bin" / name).write_text(
        PYTHON.replace("MINOR", str(minor)).replace("REAL", sys.executable)
    )
    path.chmod(0o755)


def started(clone, **environment):
    done = subprocess.run(
        [clone / "run"], env={"PATH": clone / "bin", **environment}, capture_output=True, text=True
    )
    return done.returncode, done.stdout + done.stderr


def test_run_refuses_an_old_python_and_then_finds_a_new_one(clone):
    code, said = started(clone)
    assert code == 1
    assert "needs Python 3.11 or newer, and python3 is Python 3.9" in said
    assert not (clone / ".venv").exists()
    add_python(clone, "python3.12", 12)
    assert started(clone, PYTHON="python3")[0] == 1
    assert started(clone)[1].endswith("started on 3.12\n")


def test_run_passes_a_command_on_from_where_it_was_called(clone):
    add_python(clone, "python3.12", 12)
    command = ["../run", "check", "my course"]
    said = subprocess.check_output(command, cwd=clone / "bin", env={"PATH": clone / "bin"}, text=True)
    assert said.endswith(f"{clone / 'bin'}: -P -m playground.command check my course\n")


def test_run_recovers_from_a_venv_of_an_old_python(clone):
    subprocess.run([clone / "bin/python3", "-m", "venv", ".venv"], cwd=clone, check=True)
    (stale := clone / ".venv/installed-page").write_bytes((ROOT / "pyproject.toml").read_bytes())
    add_python(clone, "python3.11", 11)
    said = started(clone)[1]
    assert "Installing into .venv" in said
    assert said.endswith("started on 3.11\n")
    assert stale.exists()
