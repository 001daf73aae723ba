"""Zelig's speed and memory: python -m benchmarks [PART...]. See docs/performance.md."""

import argparse
import os
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.inputs import KINDS, Inputs
from benchmarks.ways import FEATURES, WAYS
from zelig.cores import count_cores

PARTS = ("start", "enrolment", "baseline", "features", "website", "large_gallery", "kills")


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; or all")
    parser.add_argument(
        "--data",
        type=Path,
        default=os.environ.get("ZELIG_DATA", "../shared/data"),
        help="the folder that holds iam/ and iam-pages/; without them, pages are synthetic",
    )
    parser.add_argument("--keep", type=Path, help="keep the inputs here for the next run (6 GB)")
    for name, choices in (("features", FEATURES), ("ways", WAYS), ("inputs", KINDS)):
        parser.add_argument(f"--{name}", nargs="+", choices=choices, default=list(choices))
    parser.add_argument("--vectors", type=int, default=1_000_000, help="in the large gallery")
    parser.add_argument("--kills", type=int, default=50)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}; choose from {', '.join(PARTS)}")

    with tempfile.TemporaryDirectory() as scratch:
        inputs = Inputs(options.data.absolute(), Path(options.keep or scratch).absolute())
        inputs.folder.mkdir(parents=True, exist_ok=True)
        print(f"# {count_cores()} cores, {'IAM' if inputs.real else 'synthetic'} handwriting")
        for part in options.parts or PARTS:
            import_module(f"benchmarks.{part}").run(inputs, options)


if __name__ == "__main__":
    main()
