import subprocess
import sys

import pytest

import zelig
from zelig.cli.main import COMMANDS
from zelig.cli.tables import print_table


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_and_takes_json(run_zelig, command):
    run = run_zelig(*command.split(), "--help")
    assert run.status == 0
    assert "--json" in run.out


@pytest.mark.parametrize("name", dir(zelig))
def test_every_public_name_exists(name):
    assert getattr(zelig, name)


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "zelig", "--help"]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "identify" in run.stdout
    assert not {"numpy", "cv2", "rich", "PIL"} & set(run.stderr.split())


def test_onnx_runtime_is_told_not_to_report_home_before_it_is_imported(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    script = "import os, zelig; print(os.environ['ORT_DISABLE_TELEMETRY'])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1\n"


@pytest.mark.parametrize(
    "arguments",
    [
        ["frobnicate"],
        ["list", "g.zelig"],
        ["identify", "g.zelig", "a.png"],
        ["enroll", "g.zelig"],
        ["enroll", "g.zelig", "a.png", "--json", "--csv"],
        ["enroll", "g.zelig", "a.png", "--dpi", "0"],
        ["enroll", "g.zelig", "a.png", "--encoder", "missing"],
        ["enroll", "g.zelig", "--labels", "missing.csv"],
        ["enroll", ".", "a.png"],
    ],
)
def test_wrong_usage_exits_with_2_and_creates_nothing(run_zelig, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    run = run_zelig(*arguments)
    assert (run.status, run.out) == (2, "")
    assert "Error" in run.err
    assert not list(tmp_path.iterdir())


def test_tables_align_wide_characters_and_spell_out_escapes(capsys):
    print_table([[{"writer": "王", "n": 1.5}], [{"writer": "\x1b[2J", "n": None}]], lambda: None)
    assert capsys.readouterr().out.splitlines() == [
        "writer       n",
        "王       1.500",
        "\\x1b[2J      -",
    ]
