"""The reader of saved web pages. The study that they describe is fictional."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_tools import InputError, SectionKind, read_document
from corpus_tools.readers import html

ABSTRACT = (
    "Night cramps are common, and in this fictional trial zebrafenib made them rarer by half."
)
AIM = (
    "We asked whether zebrafenib prevents night cramps in older adults who live in their own homes."
)
FINDING = (
    "Cramps fell from six to three a week with zebrafenib, and did not change with the placebo."
)
NOISE = (
    "Our readers also enjoyed these other articles, which have nothing to do with the present one."
)
SECTIONS = f"<h2>Introduction</h2><p>{AIM}</p><h2>Results</h2><p>{FINDING}</p>"


@pytest.fixture
def read(tmp_path):
    def read(body, head="", encoding="utf-8", end="</body></html>"):
        path = tmp_path / "page.html"
        path.write_bytes(
            f"<!doctype html><html><head>{head}</head><body>{body}{end}".encode(encoding)
        )
        return read_document(path)

    return read


def texts(document):
    return [sentence.text for sentence in document.sentences]


@pytest.mark.parametrize(
    "article",
    [
        f"<h2>Abstract</h2><p>{ABSTRACT}</p>{SECTIONS}",
        f"<div class='articleAbstract'>{ABSTRACT}</div><div>{SECTIONS}</div>",
        f"<section><h2>Abstract</h2><h3>Results</h3><p>{ABSTRACT}</p></section>{SECTIONS}",
        f"<b>Abstract</b><br><br>{ABSTRACT}<p><b>Introduction</b><p>{AIM}"
        f"<p><b>Results</b><p>{FINDING}",
        f"<table><tr><td><p id='abstract'>{ABSTRACT}</p>{SECTIONS}</td></tr></table>",
        f"<div class='has-sidebar'><p class='abstract'>{ABSTRACT}</p>"
        "<div class='title'>Introduction</div>"
        f"<div>{AIM}</div><div class='title'>Results</div><div hidden>{FINDING}</div></div>",
    ],
    ids=["flat", "class", "structured", "bold headings", "layout table", "only divs"],
)
def test_article_is_found_in_any_markup(read, article):
    document = read(
        f"<nav><p>{NOISE}</p></nav><main><h1>Zebrafenib for cramps</h1><p>A. Author</p>{article}"
        f"<h2>References</h2><ol><li>Author A. Cramps are not rare. 2019.</li></ol></main>"
        f"<div><p>{NOISE}</p></div><script>let x = '{NOISE}'</script>"
    )
    assert (document.title, document.abstract) == ("Zebrafenib for cramps", (ABSTRACT,))
    assert texts(document) == [AIM, FINDING]
    assert document.sections[-1].kind is SectionKind.RESULTS


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (
            "<sup>18</sup>F-FDG uptake rose in 10<sup>6</sup> cells.",
            "¹⁸F-FDG uptake rose in 10⁶ cells.",
        ),
        ("Doses differed.<table><tr><td>12</td><td>5</td></tr></table>", "Doses differed."),
        ("Risk fell<sup><a href='#B1'>1</a>,<a href='#B2'>2</a></sup>.", "Risk fell."),
        ("Risk fell [<a href='#ref-CR7'>7</a>].", "Risk fell."),
        ("See Figure <a class='reference' href='#F1'>1</a> for it.", "See Figure 1 for it."),
        ("Risk<span class='tooltip'>Author A. 2019.</span> fell.", "Risk fell."),
        ("Risk fell.<div class='fig-inline'><p>Cramps were counted.</p></div>", "Risk fell."),
        ("Use &lt;/script&gt; as text.", "Use </script> as text."),
    ],
)
def test_inline_markup(read, markup, expected):
    assert texts(read(f"{SECTIONS}<p>{markup}</p>"))[2:] == [expected]


def test_subsection_counts_as_its_section(read):
    last = read(f"<h2>Methods</h2><h3>Assays</h3><p>{AIM}</p>").sections[-1]
    assert (last.kind, last.subheading) == (SectionKind.METHODS, "Assays")


def test_digests_and_peer_reviews_are_not_body(read):
    page = (
        f"<div class='executive-summary'><p>{NOISE}</p></div>{SECTIONS}"
        f"<div class='sub-article'><h2>Comments</h2><p>{NOISE}</p></div>"
    )
    assert texts(read(page)) == [AIM, FINDING]


def test_section_is_kept_whatever_its_class_or_id_suggests(read):
    page = (
        f"<div class='nav-target'><h2>Methods</h2><p>{AIM}</p></div>"
        f"<div id='social-support'><h2>Social support</h2><p>{ABSTRACT}</p></div>"
        f"<div><h2>Results</h2><p>{FINDING}</p></div>"
        f"<div id='comments'><h2>Comments</h2><p>{NOISE}</p></div>"
    )
    assert texts(read(page)) == [AIM, ABSTRACT, FINDING]


def test_page_saved_with_its_pictures(read):
    picture = f"<img src='data:image/png;base64,{'A' * 11_000_000}'>"
    assert texts(read(picture + SECTIONS)) == [AIM, FINDING]


def test_long_section_does_not_hide_the_others(read):
    long = f"<div><h2>What we saw</h2><p>{FINDING * 9}</p></div>"
    assert texts(read(f"<div><h2>Why</h2><p>{AIM}</p></div>{long}"))[0] == AIM


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_declared_title(read, encoding):
    head = "<meta name='citation_title' content='Sjögren’s &lt;i&gt;cramps&lt;/i&gt;'>"
    document = read(f"{SECTIONS}<p>The dose was 5 µg ± 1.</p>", head, encoding)
    assert (document.title, texts(document)[-1]) == ("Sjögren’s cramps", "The dose was 5 µg ± 1.")


@pytest.mark.parametrize(
    ("body", "end", "cause"),
    [
        (f"<div>{SECTIONS}<p>It was", "", "truncated"),
        ("<div>" * 300 + AIM, "</html>", "nested deeper"),
        ("<br>" * 1_000_001, "</html>", "more HTML tags"),
        ("<nav><a href='/'>Sign in</a></nav>", "</html>", "no body text"),
    ],
    ids=["truncated", "deep", "huge", "empty"],
)
def test_unusable_page_is_named_with_the_cause(read, body, end, cause):
    with pytest.raises(InputError, match=rf"page\.html: .*{cause}"):
        read(body, end=end)


TAGS = ["p", "div", "h1", "h2", "sup", "b", "li", "table", "msup", "a href='#B1'", "p id=abstract"]
TOKENS = [*(f"<{tag}>" for tag in TAGS), *(f"</{tag}>" for tag in TAGS), "<br>", "Abstract", AIM]


@given(st.lists(st.sampled_from(TOKENS), max_size=40))
def test_tag_soup_is_read_or_refused_and_repeats_nothing(tokens):
    with contextlib.suppress(InputError):
        blocks = html.read("".join(tokens).encode())
        assert sum(block.text.count(AIM) for block in blocks) <= tokens.count(AIM)
