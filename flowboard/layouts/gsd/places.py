"""GSD's folders, and the files in them that are read. The statusline loads this, so it imports nothing."""

PLANNING = ".planning"
ROADMAP = "ROADMAP.md"
FLOW = ".flow"
# Ours, and the Node program's.
SNAPSHOTS = ("snapshot.json", "board.json")

_PHASES = ("phases", "milestones/*-phases", "milestones/*/phases")

# The patterns of each source, below the planning folder.
CONFIG = ("config.json",)
STATE = ("state.md",)
PHASE_LIST = ("roadmap.md",)
PHASE_WORK = tuple(f"{phases}/*/{file}" for phases in _PHASES for file in ("*.md", "*/*.md", "plans/*/*.md"))
VERIFICATIONS = tuple(f"{phases}/*/*verification.md" for phases in _PHASES)
ACCEPTANCE_TESTS = ("phases/*/*uat.md",)
PAUSES = ("handoff.json", ".continue-here.md", "phases/*/.continue-here.md")
TODOS = ("todos/pending/*.md",)
DEBUG_SESSIONS = ("debug/*.md",)
# Where closed ones go. They are listed only for a write, so that none is overwritten.
CLOSED_ITEMS = ("todos/completed/*.md", "debug/resolved/*.md")
DEFERRALS = ("deferred-items.md", "phases/*/*deferred-items.md")
QUICK_TASKS = ("quick/*/*plan.md", "quick/*/*summary.md")
# Read only to compare two states. Those of a shipped milestone may have been archived with it.
QUICK_SUMMARIES = ("quick/*/*summary.md", "milestones/*-quick/*/*summary.md")
LOOSE_ENDS = (*STATE, *TODOS, *DEBUG_SESSIONS, *PAUSES, *DEFERRALS, *QUICK_TASKS)
REQUIREMENTS = ("requirements.md",)
ARCHIVES = ("milestones.md", "milestones/*-roadmap.md", "milestones/*/roadmap.md")
# GSD gives a new phase a folder with only this in it. It holds the phase's number, and goes when the phase does.
EMPTY_FOLDERS = ("phases/*/.gitkeep",)

# Those that decide cards, columns and plans. The reports of a phase are among its work.
LEAN_INPUTS = (*CONFIG, *STATE, *PHASE_LIST, *PHASE_WORK, *ARCHIVES)
INPUTS = (*LEAN_INPUTS, *LOOSE_ENDS, *REQUIREMENTS, *EMPTY_FOLDERS)


def workstream_of(folder: str) -> str:
    """The name of the workstream that a planning folder is, or nothing."""
    return folder.partition("/workstreams/")[2]


def archived_milestone(name: str) -> str:
    """The milestone whose archived roadmap a file is, in lower case, or nothing."""
    folder, _, rest = name.lower().partition("/")
    written, ending = rest[:-11], rest[-11:]
    is_one = folder == "milestones" and ending in ("-roadmap.md", "/roadmap.md") and "/" not in written
    return written if is_one else ""


def has_archives(names: list[str]) -> bool:
    """Whether any of these planning files tells of a shipped milestone."""
    return any(name.lower().startswith(("milestones/", "milestones.md")) for name in names)
