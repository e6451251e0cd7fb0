"""Build a generated UMLS release of real size: `python -m benchmarks.umls_build [--scale 0.05]`.

At scale 1 it has 10 million atoms and 40 million relations, and needs 6 GB of temporary disk.
"""

import argparse
import random
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from summarizer.concepts import link_concepts
from summarizer.vocabulary import open_vocabulary

CONCEPTS, ATOMS, RELATIONS = 3_300_000, 10_000_000, 40_000_000
BUILD = "import sys; from summarizer.vocabulary.cli import main; sys.exit(main())"


def write_release(folder: Path, scale: float) -> str:
    """Write a release that no filter thins, with random links and some cycles. Return a name."""
    rng = random.Random(0)
    n_concepts = round(CONCEPTS * scale)
    syllables = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aeiou"]
    words = ["".join(rng.choices(syllables, k=rng.randint(3, 5))) for _ in range(500_000)]
    with (folder / "MRCONSO.RRF").open("w") as file:
        n_atoms = round(ATOMS * scale)
        for atom in range(n_atoms):
            # Squaring makes some words far commoner than others.
            picks = (int(rng.random() ** 2 * len(words)) for _ in range(rng.randint(1, 7)))
            name = " ".join(words[pick] for pick in picks)
            file.write(
                f"C{atom * n_concepts // n_atoms:07}|ENG|{'PSS'[atom % 3]}|L{atom}|PF|S{atom}|Y"
                f"|A{atom}|||D{atom}|MSH|PT|D{atom}|{name}|0|N||\n"
            )
    with (folder / "MRSTY.RRF").open("w") as file:
        file.writelines(f"C{i:07}|T047|B2|Disease or Syndrome|AT{i}||\n" for i in range(n_concepts))
    with (folder / "MRREL.RRF").open("w") as file:
        for pair in range(round(RELATIONS * scale) // 2):
            first, second = (int(rng.random() * n_concepts) for _ in range(2))
            there, back = ("PAR", "CHD") if pair % 3 == 0 else ("RO", "RO")
            if there == "PAR" and pair % 3000:
                second = int(first * rng.random() / 3)
            for a, kind, b in ((first, there, second), (second, back, first)):
                file.write(f"C{a:07}|A{a}|SCUI|{kind}|C{b:07}|A{b}|SCUI||R{pair}||MSH|MSH|||N||\n")
    return name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1.0)
    scale = parser.parse_args().scale
    with TemporaryDirectory() as folder:
        name = write_release(Path(folder), scale)
        output = Path(folder) / "umls.vocab"
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", BUILD, "--umls", folder, "-o", output], check=True)
        minutes = (time.perf_counter() - start) / 60
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        start = time.perf_counter()
        vocabulary = open_vocabulary(output)
        ms = 1000 * (time.perf_counter() - start)
        if not link_concepts([name], vocabulary).mentions:
            raise SystemExit(f"the built vocabulary does not find its own name {name!r}")
        print("| Atoms | Relations | Minutes | CPU minutes | Peak GB | File GB | Opens in ms |")
        print("|---|---|---|---|---|---|---|")
        print(
            f"| {ATOMS * scale:,.0f} | {RELATIONS * scale:,.0f} | {minutes:.1f} "
            f"| {(usage.ru_utime + usage.ru_stime) / 60:.1f} | {usage.ru_maxrss * 1024 / 1e9:.1f} "
            f"| {output.stat().st_size / 1e9:.2f} | {ms:.1f} |"
        )


if __name__ == "__main__":
    main()
