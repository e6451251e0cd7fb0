import json

import pytest
from markdown_it import MarkdownIt

from corpus_tools import parse_text, read_document
from summarizer.options import Length, Options
from summarizer.pipeline import rank
from summarizer.render.formats import Style, render
from summarizer.render.markdown import escape
from summarizer.render.text import wrap


@pytest.fixture(scope="module")
def ranking(example_article):
    return rank(read_document(example_article), Options())


def test_json_is_one_line_whose_parts_agree(ranking):
    line = render(ranking, Length(), Style("json"))
    record = json.loads(line)
    assert line.count("\n") == 1
    selected = [sentence["text"] for sentence in record["sentences"] if sentence["selected"]]
    assert record["summary"].splitlines() == selected
    assert {c for s in record["sentences"] for c in s["concepts"]} == set(record["concepts"])
    assert {c for t in record["themes"] for c in t["concepts"]} <= set(record["concepts"])
    assert {s["theme"] for s in record["sentences"]} <= {None, *range(len(record["themes"]))}
    assert record["concepts"]["MESH:D008550"]["name"] == "Melatonin"


def test_a_pipe_gets_the_sentences_alone(ranking):
    assert render(ranking, Length(), Style()) == ranking.summary(Length()).text + "\n"


def test_a_terminal_gets_wrapped_sections_and_themes(ranking):
    lines = render(ranking, Length(), Style(themes=True, width=50)).splitlines()
    assert max(map(len, lines)) <= 50
    assert {"Results", "Themes"} <= set(lines)


@pytest.mark.parametrize("style", [Style(width=80), Style("markdown")])
def test_cut_definitions_follow_the_summary(style):
    document = parse_text("We measured total sleep time (TST) in bed. Mean TST rose by an hour.")
    output = render(rank(document, Options(focus="rose")), Length(sentences=1), style)
    assert output.endswith("TST: total sleep time\n")


def test_a_terminal_gets_no_control_characters_from_the_article():
    assert "\x1b" not in wrap("Pain \x1b[2J fell.", 80)


@pytest.mark.parametrize(
    "text",
    [
        "</script><b>x</b> <!-- y --> <1@example.org>",
        "*a* _b_ `c` [d](e) ![f](g) ~~h~~ a\\*",
        "# a #",
        "12. Pain fell",
        "2019) was dry",
        "- a",
        "> a",
        "&amp; p < 0.05",
    ],
)
def test_markdown_shows_the_text_as_it_is(text):
    tokens = MarkdownIt().enable("strikethrough").parse(escape(text))
    assert [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]
    assert [(child.type, child.content) for child in tokens[1].children] == [("text", text)]
