"""`python -m addnorm.build.pin NAME` records the pieces of a model that the package leaves out."""

import argparse
import json
import sys

from addnorm.assets.pieces import describe_pieces, pin_file
from addnorm.build.models import ModelError, packed_model
from lessons_py.models import all_models


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m addnorm.build.pin", description=__doc__)
    parser.add_argument("name", choices=[n for n, m in all_models().items() if not m.in_package])
    name = parser.parse_args().name
    try:
        content = packed_model(name)
    except ModelError as error:
        sys.exit(f"Error: {error}")
    pin_file(name).write_text(json.dumps(describe_pieces(name, content), indent=2) + "\n")
    print(f"Wrote {pin_file(name)}")


if __name__ == "__main__":
    main()
