import json


def test_gsd_reads_the_sample_roadmap(gsd_tools, sample):
    ran = gsd_tools(sample, "roadmap", "get-phase", "6")
    assert json.loads(ran.stdout)["phase_name"] == "Offline charts"
