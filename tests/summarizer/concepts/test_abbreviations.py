import pytest

from summarizer.concepts import Abbreviation, link_concepts
from summarizer.vocabulary import open_vocabulary


def abbreviations(*sentences):
    return link_concepts(sentences, open_vocabulary()).abbreviations


@pytest.mark.parametrize(
    ("sentence", "short", "long"),
    [
        ("We saw mitral stenosis (MS) twice.", "MS", "mitral stenosis"),
        ("They rated quality of life (QoL; 0 to 100).", "QoL", "quality of life"),
        ("We took a tall thin tube (TTT).", "TTT", "tall thin tube"),
        ("All had 5-fluorouracil (FU).", "FU", "5-fluorouracil"),
        ("An electrocardiogram [ECG] followed.", "ECG", "electrocardiogram"),
        ("We used the VAS (visual analogue scale).", "VAS", "visual analogue scale"),
        ("Its corrected heart rate (HRc) rose.", "HRc", "corrected heart rate"),
        ("body mass index ( bmi ) rose .", "bmi", "body mass index"),
    ],
)
def test_definitions(sentence, short, long):
    assert abbreviations(sentence) == (Abbreviation(short, long, 0),)


@pytest.mark.parametrize(
    "sentences",
    [
        ("We saw rapid loss.", "Axin (RLA) bound it."),
        ("We saw rapid loss. Axin (RLA) bound it.",),
        ("Findings in groups (Fig. 2) and in vivo (iv) differ.",),
        ("No one left (n = 12).",),
        ("Many were women (women) and __ (blank).",),
    ],
)
def test_other_brackets_define_nothing(sentences):
    assert abbreviations(*sentences) == ()


def test_the_first_definition_stays():
    found = abbreviations("None.", "Mitral stenosis (MS) is rare.", "Multiple sclerosis (MS) too.")
    assert found == (Abbreviation("MS", "Mitral stenosis", 1),)
