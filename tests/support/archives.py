"""A project that has shipped twice, as GSD leaves it."""

from flowboard.files.listing import MemoryFiles
from flowboard.layouts.gsd.archive.lifetime import LifeReader
from flowboard.layouts.gsd.board.reader import read
from flowboard.memo import LastAnswers, no_memo

SHIPPED = (
    "# Roadmap: Kiln\n\n## Milestones\n\n"
    "- ✅ **v1.0 Pots** - Phases 1-2 (shipped 2026-03-05)\n"
    "- ✅ **v1.1 Lids** - Phase 3 (shipped 2026-03-12)\n"
)
OPEN = "- 🚧 **v2.0 Shop** - Phase 4 (in progress)\n\n## Phases\n\n### Phase 4: Till\n**Depends on**: Phase 3\n"


def work(folder, done, total=None):
    """The plans of a folder such as `phases/02-glaze`, of which the first `done` have summaries."""
    number = folder.rpartition("/")[2].partition("-")[0]
    plans = {f"{folder}/{number}-{n:02}-PLAN.md": f"# Step {n}\n" for n in range(1, (total or done) + 1)}
    return plans | {f"{folder}/{number}-{n:02}-SUMMARY.md": "# Done\n" for n in range(1, done + 1)}


def kiln():
    """v1.0 has an archived roadmap and archived folders. v1.1 left only its folder, which is still in `phases/`."""
    return {
        "ROADMAP.md": SHIPPED + OPEN,
        "milestones/v1.0-ROADMAP.md": "# Milestone v1.0: Pots\n\n### Phase 1: Clay\n**Goal**: Dig it\n\n"
        "### Phase 2: Glaze\n**Goal**: Make it shine\n**Depends on**: Phase 1\n- [x] 02-01: Mix\n",
        **work("milestones/v1.0-phases/01-clay", 2),
        **work("milestones/v1.0-phases/02-glaze", 1),
        **work("phases/03-screw-lids", 3),
        **work("phases/04-till", 1, 2),
    }


def life(files, reader=None):
    contents = {name: text if isinstance(text, bytes) else text.encode() for name, text in files.items()}
    reader = reader or LifeReader(LastAnswers())
    return reader(MemoryFiles(".planning", contents), contents, lambda held: read(held, no_memo).board)


def write_all(repo, files):
    for name, text in files.items():
        repo.write(text, name)
