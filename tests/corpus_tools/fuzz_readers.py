"""Fuzz unpacking and the text, XML and JSON readers: any error but InputError is a fault.

pip install atheris; python tests/corpus_tools/fuzz_readers.py SEED_FOLDER -max_total_time=300
"""

import io
import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["corpus_tools"]):
    import corpus_tools.readers.json_records
    import corpus_tools.readers.markdown
    import corpus_tools.readers.records  # noqa: F401
    from corpus_tools import InputError, parse_input
    from corpus_tools.files.unpacking import unpack


def read(data):
    for item in unpack("input", io.BytesIO(data), len(data)):
        with suppress(InputError):
            for document in parse_input(item):
                for sentence in document.sentences:
                    assert sentence.start < sentence.end
                    assert sentence.text == " ".join(sentence.text.split())
                    sentence.text.encode()


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
