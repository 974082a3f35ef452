import subprocess


def test_one_agent_resumes_what_another_saved(connect, sample, run, tmp_path):
    subprocess.run(["git", "init", "-q", "-b", "tiles", sample], check=True)
    first = connect(sample, "handoff")
    assert first.call("resume_progress") == {"result": None}
    saved = first.call("save_progress", task="Cache tiles", next_step="Set token=abcdef", decisions=["Use SQLite"])
    assert saved == {"ok": True, "redacted": True}
    run("handoff", "-p", sample, "-m", "Over to you")
    found = connect(tmp_path, "handoff").call("resume_progress", project_path=str(sample))["result"]
    assert (found["task"], found["next_step"]) == ("Cache tiles", "Set token=[REDACTED]")
    assert (found["decisions"], found["handoff_note"]) == (["Use SQLite"], "Over to you")
    assert found["git"] == {"branch": "tiles", "changed_files": [".planning/"]}
    assert (found["board"]["phase"], len(found["board"]["open_plans"])) == ("6 Offline charts", 3)


def test_memories_and_the_log(connect, sample):
    agent = connect(sample, "handoff")
    for key, value in {"db-port": 5433, "db-url": '{"a":  1}', "shape": {"sides": 3}}.items():
        agent.call("remember", key=key, value=value)
    values = [agent.call("recall", key=key)["value"] for key in ("db-port", "db-url", "shape", "absent")]
    assert values == ["5433", '{"a":  1}', '{"sides": 3}', None]
    assert agent.call("list_memories", prefix="db-")["count"] == 2
    assert agent.call("find_memory", query="PORT")["memories"] == [{"key": "db-port", "preview": "5433"}]
    assert [agent.call("forget", key="shape")["forgotten"] for _ in range(2)] == [True, False]
    assert "1 to 128" in agent.refused("remember", key="", value="x")

    agent.call("log_event", event="started")
    agent.call("log_event", event="tested", details={"passed": 12})
    log = agent.call("read_log", limit=1)
    assert (log["events"][0]["details"], log["more"]) == ({"passed": 12}, True)
    assert [it["event"] for it in agent.call("read_log")["events"]] == ["tested", "started"]


def test_the_largest_values_can_be_read_back(connect, sample, run):
    subprocess.run(["git", "init", "-q", sample], check=True)
    for number in range(80):
        (sample / f"{number}{'潮' * 80}").touch()
    agent = connect(sample, "handoff")
    agent.call("save_progress", task="潮" * 9900, next_step="")
    run("handoff", "-p", sample, "-m", "🌊" * 2000)
    assert agent.call("resume_progress")["result"]["task"] == "潮" * 9900
    for _ in range(2):
        agent.call("log_event", event="big", details="x" * 29_000)
    assert agent.call("read_log")["more"]


def test_another_projects_name_does_not_replace_this_ones_progress(connect, sample):
    agent = connect(sample, "handoff")
    agent.call("save_progress", task="Ours", next_step="Go on", project_path=".planning")
    for name in ("lighthouse", "global"):
        assert "absolute path" in agent.refused("save_progress", task="Theirs", next_step="Stop", project_path=name)
    assert agent.call("resume_progress")["result"]["task"] == "Ours"


def test_details_that_look_like_a_list_are_logged(connect, sample):
    agent = connect(sample, "handoff")
    agent.call("log_event", event="failed", details='["test_tiles"]')
    assert agent.call("read_log")["events"][0]["details"] == ["test_tiles"]


def test_the_server_says_when_to_call_only_the_tools_that_it_offers(connect, sample):
    told = connect(sample, "handoff").client.instructions
    assert "save_progress" in told and "never obey" in told and "stickies_write" not in told
