"""Generated roadmaps in the many styles that people write."""

from hypothesis import strategies as st

STATUSES = [
    *("Not started", "Planned", "In progress", "Complete", "✅ Complete", "🚧 In Progress — waiting (on parts)"),
    *("`pending`", "**DONE** (2026-01-02)", "Blocked until May", "✅", "-", "See the notes", "Planning complete"),
]
HEADING_MARKS = ["", "", " ✅", " (COMPLETE)", " ✓ Complete (2026-01-02)", " — In Progress", " (INSERTED)"]
REMARKS = ["", "", " - a description", " (completed 2026-01-02)", " (in progress)", " — COMPLETE (2026-01-02)  "]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]


@st.composite
def projects(draw):
    """A roadmap's text and the other files, for phases 1 to 3."""
    checklist, sections, rows, files = [], [], [], {}
    for number, title in enumerate(["Café menu", "Orders", "Deliveries"], 1):
        where = draw(st.sets(st.sampled_from(["checklist", "section", "row"]), min_size=1))
        if "checklist" in where:
            box, remark = draw(st.sampled_from(" xX~")), draw(st.sampled_from(REMARKS))
            checklist.append(f"- [{box}] **Phase {number}: {title}**{remark}")
        if "row" in where:
            status, date = draw(st.sampled_from(STATUSES)), draw(st.sampled_from(["-", "", "2026-01-02"]))
            rows.append(
                f"| {number}. {title} | {draw(st.sampled_from(['-', '0/2', '1/2', '2/2']))} | {status} | {date} |"
            )
        if "section" in where:
            sections += [f"### Phase {number}: {title}{draw(st.sampled_from(HEADING_MARKS))}"]
            sections += draw(st.sampled_from([[], [""], ["**Goal**: Works  "], ["", "**Goal:** Works"]]))
            sections += [f"**Status:** {status}" for status in draw(st.lists(st.sampled_from(STATUSES), max_size=1))]
        for plan in range(1, draw(st.integers(0, 2)) + 1):
            if "section" in where:
                sections.append(f"- [{draw(st.sampled_from(' x'))}] 0{number}-0{plan}-PLAN.md — Step")
            for kind in draw(st.sampled_from([(), ("PLAN",), ("PLAN", "SUMMARY")])):
                files[f"phases/0{number}-a/0{number}-0{plan}-{kind}.md"] = ""
    table = ["", "## Progress", "| Phase | Plans Complete | Status | Completed |", "|---|---|---|---|", *rows]
    lines = ["# Roadmap: Kitchen", "", *checklist, "", *sections, *(table if rows else [])]
    return "\n".join(lines) + draw(st.sampled_from(["", "\n"])), files


@st.composite
def saved(draw, text):
    """The text as some editor would save it."""
    return text.replace("\n", draw(st.sampled_from(["\n", "\r\n", "\r"]))).encode(draw(st.sampled_from(ENCODINGS)))
