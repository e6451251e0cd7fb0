import pytest

from corpus_tools import parse_text

SQUARE = "A rose [1]. B rose [2]. C rose [3]. D rose [4]. E rose [5]. F rose [6].\n\n"
ROUND = SQUARE.replace("[", "(").replace("]", ")")
FLATTENED = "Aa rose.1 Bb rose.2 Cc rose.3 Dd rose.4 Ee rose.5 Ff rose.6\n\n"
RAISED = "Aa rose.¹ Bb rose.² Cc rose.³ Dd rose.⁴ Ee rose.⁵ Ff rose.⁶\n\n"


def last_paragraph(text):
    return parse_text(text).sections[-1].paragraphs[-1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Risk fell.12,13 Cost rose.", ["Risk fell.", "Cost rose."]),
        ("Risk fell.¹²,¹³ Cost rose.", ["Risk fell.", "Cost rose."]),
        ("Risk fell [1, 3–5]. Cost rose.[6] So it is.", ["Risk fell.", "Cost rose.", "So it is."]),
        ("Risk fell [1], [2], and cost rose.", ["Risk fell, and cost rose."]),
        (
            "Okoro et al. [4] saw it, as did Lind et al. [5].",
            ["Okoro et al. saw it, as did Lind et al."],
        ),
        ("It fell in type 2 diabetes [1, 2] in 2005 [3].", ["It fell in type 2 diabetes in 2005."]),
        (ROUND + "Risk fell (7, 8), then rose.", ["Risk fell, then rose."]),
        (FLATTENED + "Earlier studies7 agree.", ["Earlier studies agree."]),
        (RAISED + "Earlier studies⁷ agree.", ["Earlier studies agree."]),
    ],
)
def test_markers_are_removed(text, expected):
    assert [sentence.text for sentence in last_paragraph(text)] == expected


@pytest.mark.parametrize("style", ["", SQUARE, ROUND, FLATTENED, RAISED])
@pytest.mark.parametrize(
    "text",
    [
        "The pH was 7.4",
        "The ratio was 2 [95% CI 1, 3].",
        "The ratio was 2 (95% CI [1, 3]).",
        "Stay was a median 5 [2-7] days.",
        "Stay was 5 days [2-7].",
        "Stay was 5 (2-7) days.",
        "Mean age was 45 [7] years, and mean weight was 70 (9).",
        "Scores lie in [0, 1].",
        "It was significant (F[1, 24] = 5.1; F(1, 24) = 5.1).",
        "We aimed to (1) count and (2) weigh them.",
        "We dosed [3H]thymidine, [14]C and benzo[4]pyrene.",
        "We saw ¹⁸F-FDG in 10⁶ cells per mm², with Ca²⁺ and R² high.",
        "Volume was length × width².",
        "See Fig.2 And Nav1.5 Or p53 and caspase3 at week12.",
        "We enrolled 1,200 adults.",
    ],
)
def test_the_authors_numbers_stay(style, text):
    assert " ".join(sentence.text for sentence in last_paragraph(style + text)) == text


def test_markers_are_counted_and_lie_within_the_offsets():
    text = "Risk fell [1, 2] and rose.[3] Cost rose."
    first, second = parse_text(text).sentences
    assert (first.citations, second.citations) == (2, 0)
    assert text[first.start : first.end] == "Risk fell [1, 2] and rose.[3]"
