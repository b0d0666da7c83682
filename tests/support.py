"""What several test modules share."""

import json
from pathlib import Path

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
KNOWN = json.loads((DATA / "known-answers.json").read_text())
VECTORS = json.loads((DATA / "shuffle-vectors.json").read_text())
