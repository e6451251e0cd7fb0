import sqlite3
from contextlib import closing

import pytest

from corpus_tools import Input, InputError
from corpus_tools.runs.corpus import map_documents
from corpus_tools.runs.journal import Journal, JournalError


@pytest.fixture
def stopped(tmp_path):
    path = tmp_path / "run.journal"
    with pytest.raises(KeyboardInterrupt), Journal(path, {"words": 50}) as journal:
        journal.put("a", ["one", 0.1])
        raise KeyboardInterrupt
    return path


def test_a_stopped_run_keeps_its_results_and_a_finished_one_leaves_nothing(stopped):
    with Journal(stopped, {"words": 50}) as journal:
        assert (journal.get("a"), journal.get("b")) == (["one", 0.1], None)
    assert not list(stopped.parent.iterdir())


def test_other_settings_are_refused_and_lose_nothing(stopped):
    with pytest.raises(JournalError, match="words was 50, now 60"):
        Journal(stopped, {"words": 60})
    with Journal(stopped, {"words": 50}) as journal:
        assert len(journal) == 1


def test_a_second_run_is_kept_out(stopped):
    with Journal(stopped, {"words": 50}), pytest.raises(JournalError, match="another run"):
        Journal(stopped, {"words": 50})


def test_a_later_format_is_refused(stopped):
    with closing(sqlite3.connect(stopped)) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(JournalError, match="newer release"):
        Journal(stopped, {"words": 50})


def test_another_file_of_that_name_is_left_alone(tmp_path):
    diary = tmp_path / "run.journal"
    diary.write_text("Dear diary\n" * 50)
    with pytest.raises(OSError, match="not a database"):
        Journal(diary, {})
    assert diary.read_text() == "Dear diary\n" * 50


def test_only_new_changed_and_failed_inputs_run_again(tmp_path):
    seen = []

    def first_sentence(document):
        seen.append(document.source)
        if document.source == "bad":
            raise RuntimeError("broken")
        return document.sentences[0].text

    def run(**texts):
        inputs = [Input(name, text.encode()) for name, text in texts.items()]
        return list(map_documents(first_sentence, inputs, journal=journal))

    with Journal(tmp_path / "run.journal", {}) as journal:
        run(same="Pain fell.", edited="None died.", bad="Cost rose.")
        seen.clear()
        *results, failure = run(new="All slept.", same="Pain fell.", edited="One died.", bad="No.")
    assert results == ["All slept.", "Pain fell.", "One died."]
    assert isinstance(failure, InputError)
    assert seen == ["new", "edited", "bad"]
