import pytest

from summarizer import summarize

TEXT = (
    "Mean pain scores were significantly lower with yoga than with rest (p = 0.01). "
    "Nine children needed amoxicillin. Two mothers had atrial fibrillation. "
    "One father had a heart attack. The zorblets were counted twice. "
    "We recorded total sleep time (TST) in bed. TST was higher with yoga (p = 0.02)."
)


@pytest.mark.parametrize("method", ["gtc", "lexrank"])
@pytest.mark.parametrize(
    ("focus", "wanted"),
    [
        ("antibiotics", ["amoxicillin"]),
        ("Heart Diseases", ["atrial fibrillation", "heart attack"]),
        ("myocardial infarction", ["heart attack"]),
        ("zorblet counting", ["zorblets"]),
        ("total sleep time", ["We recorded", "TST was higher"]),
    ],
)
def test_focus_finds_synonyms_narrower_concepts_stems_and_abbreviations(method, focus, wanted):
    summary = summarize(TEXT, sentences=len(wanted), focus=focus, method=method)
    assert all(phrase in summary.text for phrase in wanted)
    assert not summary.notices


@pytest.mark.parametrize("focus", ["volcanoes", "of the", ""])
def test_a_focus_without_a_match_gives_the_ordinary_summary(focus):
    summary = summarize(TEXT, focus=focus)
    assert summary.text == summarize(TEXT).text
    assert "nothing matches" in summary.notices[0]
