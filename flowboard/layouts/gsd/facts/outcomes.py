"""What the status of a summary, a verification or an acceptance test amounts to. Its leading phrase decides."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal, TypeVar

from flowboard.patterns import verbose

SummaryOutcome = Literal["finished", "unfinished", "dropped", "unknown"]
VerificationOutcome = Literal["passed", "gaps_found", "human_needed", "unknown"]
TestOutcome = Literal["passed", "failed", "pending", "set aside", "unknown"]

_Outcome = TypeVar("_Outcome", bound=str)

_GOOD = (
    "complete, completed, done, finished, pass, passed, passing, approved, accepted, verified, success, successful, "
    "succeeded, shipped, executed, implemented, delivered, merged, resolved, fixed, closed, ok, confirmed, "
    "code complete, all complete, all passed, fully complete, human verified, human approved"
)
_SET_ASIDE = "superseded, skipped, skip, cancelled, canceled, abandoned, obsolete, dropped, descoped, deferred, waived"

_TROUBLE = "needed|failing|failed|awaiting|blocked|partial|partially|reverted|not yet"
_NO_TROUBLE = verbose(
    r"""\b (?: no | 0 | zero | without ) (?: [ ][\w-]+ ){1,2}       # no follow-up needed
    | \b gaps?[ ] (?: clos | resolv | fix | accept ) \w+             # after gap closure
    """
)
_BOXES = verbose(r"^\W{0,4}? (?: \[[ xX]\] | [☐☑☒⬜] )  # [ ] Pass [x] Fail")
_TICKED = verbose(r"(?: \[[xX]\] | [☑☒] ) (?P<words>[^\[☐☑☒]*)")
_UNFILLED = verbose(
    r"[-_—–.?⏳ ]+ | \W* pass (?: [ ]? (?:/|\||or) [ ]? (?:fail|issue|skip|blocked) )+ \W*  # PASS / FAIL", re.I
)

# The longest phrase that fits wins, so "checkpoint approved" is finished although "checkpoint" is not.
_SUMMARIES: dict[SummaryOutcome, str] = {
    "finished": f"{_GOOD}, checkpoint approved, checkpoint passed, checkpoint resolved, checkpoint complete",
    "unfinished": "blocked, halted, paused, partial, partially, partly, mostly, failed, fail, failure, incomplete, "
    "in progress, inprogress, wip, checkpoint, at checkpoint, awaiting, waiting, pending, stopped, aborted, "
    "interrupted, unfinished, not, needs, on hold, stalled, draft, started, executing, ongoing, human needed, "
    "human verification needed, human verification pending, gaps found, error, reverted, rolled back, todo",
    "dropped": _SET_ASIDE,
}
_VERIFICATIONS: dict[VerificationOutcome, str] = {
    "passed": f"{_GOOD}, gaps closed, gaps resolved, gaps fixed, gaps accepted",
    "gaps_found": "gaps, gap, failed, fail, partial, partially, incomplete, blocked, issues, not",
    "human_needed": "human, needs, pending, awaiting, manual",
}
_TESTS: dict[TestOutcome, str] = {
    "passed": f"{_GOOD}, yes, issue fixed, issue resolved, fail fixed, failed fixed",
    "failed": "issue, issues, fail, failed, failure, partial, bug, broken, "
    "error, not working, did not, does not, diagnosed, open",
    "pending": "pending, blocked, awaiting, untested, not tested, not run, todo, tbd",
    "set aside": f"{_SET_ASIDE}, n a, na, not applicable, cannot reproduce, wontfix, wont fix, won t fix, "
    "out of scope, by design, not a bug, acknowledged, duplicate",
}


@lru_cache(maxsize=256)
def summary_outcome(status: str) -> SummaryOutcome:
    """What a summary's status amounts to. One without a status is finished, as it is for GSD."""
    if not status.strip():
        return "finished"
    outcome = _outcome(status, _SUMMARIES) or "unknown"
    if outcome == "finished" and _goes_on_with(status, _TROUBLE):
        return "unfinished"
    return outcome


@lru_cache(maxsize=256)
def verification_outcome(status: str) -> VerificationOutcome:
    """Which of GSD's three statuses a verification has, in GSD's words or a person's own."""
    outcome = _outcome(status, _VERIFICATIONS) or "unknown"
    if outcome == "passed" and _goes_on_with(status, "pending|awaiting|human needed|needs human"):
        return "human_needed"
    return "gaps_found" if outcome == "passed" and _goes_on_with(status, f"gaps?|{_TROUBLE}") else outcome


@lru_cache(maxsize=256)
def result_outcome(result: str) -> TestOutcome:
    """The result of one acceptance test, or the status of its gap."""
    if _BOXES.search(result) or _UNFILLED.fullmatch(result):
        ticked = _TICKED.search(result)
        return result_outcome(ticked["words"].strip() or "pass") if ticked else "pending"
    if by_words := _outcome(result, _TESTS):
        return by_words
    if result.startswith(tuple("✅✓✔")):
        return "passed"
    return "failed" if result.startswith(tuple("❌✗✘")) else "unknown"


def _goes_on_with(status: str, trouble: str) -> bool:
    """Whether a good beginning is taken back, as in "complete (2/5 tasks)" or "implemented but failing"."""
    said = _NO_TROUBLE.sub(" ", status[:200].lower().replace("_", " "))
    share = re.search(r"\b(\d{1,4}) ?(?:/|of) ?(\d{1,4}) (?:tasks|plans|steps)", said)
    return bool(re.search(rf"\b(?:{trouble})\b", said) or (share and int(share[1]) < int(share[2])))


def _outcome(status: str, phrases: dict[_Outcome, str]) -> _Outcome | None:
    said = " ".join(re.findall(r"[^\W_]+", status[:200].lower())) + " "
    fitting = [
        (len(phrase), outcome)
        for outcome, listed in phrases.items()
        for phrase in listed.split(", ")
        if said.startswith(phrase + " ")
    ]
    return max(fitting)[1] if fitting else None
