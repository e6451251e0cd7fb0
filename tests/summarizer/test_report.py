"""The HTML pages and GraphML, first as markup and then in Chromium. All studies are fictional."""

import shutil
from dataclasses import replace
from itertools import combinations

import lxml.html
import networkx as nx
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_tools import parse_text, read_document
from summarizer.concepts.model import Concept
from summarizer.options import Length, Options
from summarizer.pipeline import rank
from summarizer.report import render_graphml, render_report, render_topics_report
from summarizer.report.labels import Label, keep_apart
from summarizer.topics.model import Topic, TopicDocument, TopicMap, TopicSentence

MARKUP = "</script><img src=x onerror=alert(1)><!-- &amp; {{ 7 * 7 }} \"'"
DESKTOP, PHONE = {"width": 1366, "height": 800}, {"width": 360, "height": 700}


@pytest.fixture(scope="module")
def ranking(example_article):
    return rank(read_document(example_article), Options())


def texts(summary):
    return [sentence.text for sentence in summary.selected]


def collection(title="Trial", sizes=(3, 2)):
    documents, topics = [], []
    for topic, size in enumerate(sizes):
        members = tuple(range(len(documents), len(documents) + size))
        documents += [
            TopicDocument(f"{n}.txt", f"{title} {n}", topic, n / 10, topic / 3) for n in members
        ]
        finding = TopicSentence(f"{title} ended.", members[0], "a.txt", "Results", 0, 9, 4)
        topics.append(Topic(topic, title, (Concept(title, title),), members, (finding,)))
    return TopicMap(tuple(topics), tuple(documents), failures=(f"{title}: is empty",))


def test_graphml_holds_the_whole_graph(ranking):
    summary = ranking.summary(Length())
    graph = nx.parse_graphml(render_graphml(summary))
    assert nx.utils.edges_equal(graph.edges(data=True), summary.graph.edges(data=True))
    melatonin = graph.nodes["MESH:D008550"]
    assert melatonin["label"] == "Melatonin"
    assert melatonin["theme_label"] == summary.themes[melatonin["theme"]].label


def test_graphml_stays_well_formed(ranking):
    summary = replace(ranking.summary(Length()), title=MARKUP + "\x01")
    assert nx.parse_graphml(render_graphml(summary)).name == MARKUP


def test_page_is_repeatable(ranking):
    assert render_report(ranking, Length()) == render_report(ranking, Length())


@given(st.lists(st.tuples(st.text(max_size=30), st.integers(0, 300), st.integers(0, 99))))
def test_labels_never_overlap_or_leave_the_drawing(wishes):
    placed = keep_apart([Label(text, 12, x, y) for text, x, y in wishes], 400, 200)
    labels = [label for label in placed if label]
    assert bool(labels) == bool(wishes)
    assert all(label.width / 2 <= label.x <= 400 - label.width / 2 for label in labels)
    for a, b in combinations(labels, 2):
        assert 2 * abs(a.x - b.x) >= a.width + b.width or 2 * abs(a.y - b.y) >= a.height + b.height


@pytest.mark.parametrize("sizes", [(1,), (3, 2), (1,) * 40])
def test_topic_map_has_a_dot_for_each_document(sizes):
    page = lxml.html.fromstring(render_topics_report(collection(sizes=sizes)))
    dots = page.xpath("//circle[@class='dot']")
    assert len({(dot.get("cx"), dot.get("cy")) for dot in dots}) == sum(sizes)
    assert all(0 < float(dot.get("cx")) < 760 for dot in dots)


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="browser tests need playwright")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("browser tests need the chromium command")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, tmp_path):
    """Open a page offline. The test fails if it raises an error or asks for any other file."""
    faults, pages = [], []

    def visit(html, viewport=DESKTOP, **options):
        path = tmp_path / "report.html"
        path.write_text(html, encoding="utf-8")
        page = browser.new_page(viewport=viewport, offline=True, **options)
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request))
        page.goto(path.as_uri())
        return page

    yield visit
    for page in pages:
        page.close()
    assert not faults


def shown(page, selector="#summary li a"):
    return page.locator(f"{selector}:visible").all_text_contents()


def is_in_view(page, selector):
    return page.locator(selector).evaluate(
        """element => {
            const { x, y, height } = element.getClientRects()[0];
            return element.contains(document.elementFromPoint(x + 3, y + height / 2));
        }"""
    )


@pytest.mark.parametrize(
    "length", [Length(ratio=0.33), Length(words=77), Length(sentences=4), Length(sentences="12%")]
)
def test_slider_gives_what_the_option_that_it_names_would(visit, ranking, length):
    page = visit(render_report(ranking, length))
    assert shown(page) == texts(ranking.summary(length))
    page.press("#slider", "Home")
    seen = []
    while (option := page.text_content("#length-option")) not in seen:
        seen.append(option)
        name, value = option.removeprefix("--").split()
        value = {"ratio": float, "words": int, "sentences": str}[name](value)
        expected = texts(ranking.summary(Length(**{name: value})))
        assert shown(page) == expected == shown(page, "#article .selected")
        page.keyboard.press("ArrowRight")
    assert len(seen) > 8


def test_everything_is_readable_with_scripts_off(visit, ranking):
    page = visit(render_report(ranking, Length()), java_script_enabled=False)
    assert shown(page) == texts(ranking.summary(Length())) == shown(page, "#article .selected")
    assert shown(page, "#article .sentence") == ranking.article.texts
    assert "Melatonin" in shown(page, "svg text")
    assert not page.is_visible("#slider")


def test_legend_filters_by_keyboard(visit, ranking):
    page = visit(render_report(ranking, Length(ratio=0.5)))
    selected = ranking.summary(Length(ratio=0.5)).selected
    page.press("#legend [data-theme='1']", "Space")
    assert shown(page) == [sentence.text for sentence in selected if sentence.theme == 1]
    page.press("#show-all", "Enter")
    assert len(shown(page)) == len(selected)


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_sentence_leads_to_its_context_and_back(visit, ranking, viewport):
    page = visit(render_report(ranking, Length()), viewport)
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    link = page.locator("#summary li a:visible").last
    target = link.get_attribute("href")
    link.press("Enter")
    assert is_in_view(page, target)
    assert page.text_content(":focus") == page.text_content(target) == link.text_content()
    page.keyboard.press("Escape")
    assert page.get_attribute(":focus", "href") == target


def test_concept_shows_its_id_type_and_sentences(visit, ranking):
    page = visit(render_report(ranking, Length()))
    page.click("[data-concept='MESH:D003693']")
    assert page.text_content("#concept-id") == "MESH:D003693"
    assert "(T04" in page.text_content("#concept-type")
    sentences = ranking.summary(Length()).sentences
    expected = [sentence.text for sentence in sentences if "MESH:D003693" in sentence.concepts]
    assert shown(page, "#concept-sentences a") == expected
    page.locator("#concept-sentences a").last.click()
    assert is_in_view(page, ".current")


def test_print_has_the_end_of_the_article_and_no_controls(visit, ranking):
    pdf = pypdfium2.PdfDocument(visit(render_report(ranking, Length(sentences=1))).pdf())
    printed = "".join("".join(page.get_textpage().get_text_range().split()) for page in pdf)
    assert "".join(ranking.article.texts[-1].split()[-3:]) in printed
    assert "Copy" not in printed


@pytest.mark.parametrize("method", ["gtc", "lead"])
def test_articles_text_stays_text(visit, method):
    document = parse_text(f"Aspirin {MARKUP} eased pain. Aspirin (ASA) helped sleep.", MARKUP)
    ranking = rank(replace(document, title=f"={MARKUP}"), Options(method=method))
    page = visit(render_report(ranking, Length(ratio=1)))
    assert page.text_content("h1") == page.title() == f"={MARKUP}"
    assert MARKUP in " ".join(shown(page))
    assert page.locator("img").count() == 0


def test_topics_page_filters_and_leads_to_a_document(visit):
    page = visit(render_topics_report(collection(MARKUP)))
    assert page.locator("img").count() == 0
    page.click("#legend [data-theme='0']")
    assert (page.is_visible("#t0"), page.is_visible("#t1")) == (True, False)
    page.click("svg a[href='#d4']")
    assert is_in_view(page, "#d4")
    assert page.text_content("#d4") == f"{MARKUP} 4 4.txt"
