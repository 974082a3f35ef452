"""A feature as the board has it: in its column, with its papers and its tasks."""

import re
from dataclasses import replace
from typing import NamedTuple

from flowboard.checklists.titles import tidy
from flowboard.files.listing import Files, path_of
from flowboard.layouts.features.folders import FeatureFolder
from flowboard.layouts.features.papers import Makeup
from flowboard.layouts.features.task_lists import ListedTask
from flowboard.layouts.features.texts import Description
from flowboard.layouts.features.traits import ARCHIVED_RULE, TASKS_RULE
from flowboard.model import Document, Evidence, Phase, Plan, Verdict
from flowboard.rules.tasks import by_tasks, with_needs
from flowboard.traits import Traits


class Feature(NamedTuple):
    """All that was read of one feature. A `wrapper` is a folder of others, which its tool lists but cannot work on."""

    id: str
    folder: FeatureFolder
    makeup: Makeup
    about: Description
    tasks: list[ListedTask]
    parents: list[ListedTask]
    is_wrapper: bool


def card_of(feature: Feature, files: Files, traits: Traits) -> Phase:
    """The card, as yet without the cards that it depends on."""
    folder, about = feature.folder, feature.about
    file, plans = _main_file(feature, files), _plans(feature)
    uncounted = [*(entry for entry in feature.tasks if not entry.task.counts), *feature.parents]
    former_title = about.placeholder or (_title(folder.name) if not about.title and folder.words != folder.name else "")
    return Phase(
        id=feature.id,
        title=about.title or _title(folder.words),
        verdict=_verdict(feature, file),
        traits=traits,
        file=file,
        folder=path_of(files, folder.path),
        group=folder.category or None,
        goal=about.goal,
        plans=plans,
        plans_done=sum(plan.done for plan in plans),
        plans_total=len(plans),
        blocked=feature.is_wrapper,
        completed=folder.date,
        is_archived=folder.archived,
        has_status=bool(feature.tasks) or folder.archived or not feature.makeup.task_lists,
        papers=() if feature.is_wrapper else feature.makeup.papers,
        uncounted=tuple(it.task.uncounted(feature.id, it.part_of) for it in uncounted),
        documents=tuple(
            Document(kind=name.removesuffix(".md").upper(), path=path_of(files, path))
            for name, path in sorted(folder.files.items(), key=lambda file: "/" in file[0])
        ),
        former_ids=(feature.id.casefold(),) if former_title else (),
        former_title=former_title,
    )


def _title(name: str) -> str:
    spaced = tidy(re.sub(r"[-_]+", " ", name))
    return spaced[:1].upper() + spaced[1:]


def _main_file(feature: Feature, files: Files) -> str:
    """Its task list, else its description, else any of its documents, and its folder where that is empty."""
    if feature.makeup.task_lists:
        return path_of(files, feature.makeup.task_lists[0])
    names = sorted(feature.folder.files.values(), key=lambda name: (not name.lower().endswith(".md"), name.count("/")))
    return feature.about.path or path_of(files, [*names, feature.folder.path][0])


def _verdict(feature: Feature, file: str) -> Verdict:
    column, reason = by_tasks([entry.task for entry in feature.tasks])
    if feature.is_wrapper:
        reason = "It only holds other folders, which its tool does not look into"
    elif not feature.tasks and feature.makeup.task_lists:
        reason = f"Its {file.rpartition('/')[2]} has no boxes, so it has no status recorded"
    elif not feature.tasks:
        reason = f"It has no {feature.makeup.awaited} yet"
    of_tasks = [entry.task.evidence(feature.id, entry.file) for entry in feature.tasks]
    evidence = of_tasks or [Evidence(file=file, line=1, says=reason)]
    if feature.folder.archived:
        archived = Evidence(file=file, line=1, says="Its folder is in the archive", kind="mark")
        return Verdict(column="done", rule=ARCHIVED_RULE, reason="It is archived", evidence=(archived, *evidence))
    return Verdict(column=column, rule=TASKS_RULE, reason=reason, evidence=tuple(evidence))


def _plans(feature: Feature) -> tuple[Plan, ...]:
    """The tasks that count. One group of the author's makes no waves."""
    has_waves = len({entry.standing.wave for entry in feature.tasks}) > 1
    plans = (
        replace(
            entry.task.plan(feature.id, entry.file),
            wave=entry.standing.wave if has_waves else None,
            wave_name=entry.standing.wave_name if has_waves else "",
            group=entry.standing.group,
            batch=entry.standing.batch,
            requirements=entry.requirements,
            description=entry.description,
        )
        for entry in feature.tasks
        if entry.task.counts
    )
    return with_needs(feature.id, plans, {entry.task.name: entry.needs for entry in feature.tasks if entry.needs})
