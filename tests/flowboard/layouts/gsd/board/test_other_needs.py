"""A plan's need of something that is not at hand is kept, and is never taken for one of its neighbours."""

from stickies.api import read_board

ROADMAP = "### Phase 3: Glaze\n"


def second_plan(make_project, prefix, need):
    files = {f"{prefix}-01-PLAN.md": "# Mix\n", f"{prefix}-02-PLAN.md": f"---\ndepends_on: [{need}]\n---\n"}
    project = make_project(ROADMAP, {f"phases/03-glaze/{name}": text for name, text in files.items()})
    return read_board(project).phases[0].plans[1]


def test_a_plan_of_an_earlier_phase_is_not_the_one_with_its_number_here(make_project):
    plan = second_plan(make_project, "03", "01-01")
    assert (plan.depends_on, plan.waiting_on, plan.other_needs) == ((), (), ("01-01",))


def test_files_that_kept_an_old_number_still_find_each_other(make_project):
    plan = second_plan(make_project, "07", "07-01")
    assert (plan.depends_on, plan.other_needs) == (("03-01",), ())
