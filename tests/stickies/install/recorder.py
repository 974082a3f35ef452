"""Append this run's arguments and input to a log, and answer as `stickies hook session-start` does."""

import json
import sys

log, exit_code, *argv = sys.argv[1:]
given = json.loads(sys.stdin.read() or "{}")
with open(log, "a") as file:
    print(json.dumps({"argv": argv, "input": given}), file=file)
if argv[-1] == "session-start":
    print(json.dumps({"hookSpecificOutput": {"additionalContext": f"digest at {given.get('source')}"}}))
sys.exit(int(exit_code))
