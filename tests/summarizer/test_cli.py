import json
import os
import subprocess
import sys

import pytest

from summarizer import summarize

LAUNCH = "import sys; from summarizer.cli import main; status = main(); "


def run(*arguments, stdin=b"", after="sys.exit(status)", **environment):
    command = [sys.executable, "-c", LAUNCH + after, *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, env=os.environ | environment)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.fixture(autouse=True, scope="module")
def _compiled():
    summarize("Aspirin eased pain.")


def test_the_command_stdin_and_the_function_agree(example_article):
    expected = (0, summarize(example_article, ratio=0.3).text + "\n", "")
    assert run(example_article, "--ratio", "0.3", PYTHONHASHSEED="1") == expected
    assert run("-", stdin=example_article.read_bytes(), PYTHONHASHSEED="2") == expected


def test_the_command_imports_no_heavy_library(example_article):
    heavy = {"sklearn", "spacy", "scipy", "numba", "networkx", "nltk"}
    _, _, loaded = run(example_article, after=f"sys.exit(str({heavy} & sys.modules.keys()))")
    assert loaded.strip() == "set()"


@pytest.mark.parametrize("content", [None, b"", b" \n", bytes(range(256)) * 9])
def test_a_bad_file_gets_one_line(tmp_path, content):
    path = tmp_path / "bad.txt"
    if content is not None:
        path.write_bytes(content)
    status, output, message = run(path)
    assert (status, output, message.count("\n")) == (1, "", 1)
    assert "bad.txt" in message


@pytest.mark.parametrize(
    "option", ["--ratio=30", "--words=0", "--sentences=x", "--theme-count=x", "--seed=-1"]
)
def test_a_bad_option_gets_one_line(example_article, option):
    status, _, message = run(example_article, option)
    assert (status, message.count("\n")) == (2, 1)
    assert option.partition("=")[0] in message


def test_a_bad_model_gets_one_line(example_article):
    status, _, message = run(example_article, "--model", example_article)
    assert (status, message.count("\n")) == (1, 1)
    assert "not a model" in message


def test_an_unmatched_focus_is_reported_but_succeeds(example_article):
    status, output, message = run(example_article, "--focus", "volcanoes", "--format", "json")
    assert (status, json.loads(output)["summary"]) == (0, summarize(example_article).text)
    assert "nothing matches" in message


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_has_colour_unless_no_color_is_set(example_article, no_color):
    reader, terminal = os.openpty()
    command = [sys.executable, "-c", LAUNCH, example_article, "--words", "60"]
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run(command, stdout=terminal, env=environment, check=True)
    shown = os.read(reader, 10_000).decode()
    os.close(reader)
    os.close(terminal)
    assert "• " in shown
    assert ("\x1b[" in shown) == (not no_color)
