"""A feature's tasks as one list, however many files they are in."""

from flowboard.checklists.names import ids_for
from flowboard.layouts.features.folders import typeable
from flowboard.layouts.features.task_lists import ListedTask


def joined(lists: list[list[ListedTask]], folder: str) -> list[ListedTask]:
    """One file's waves follow another's. Where two files use one name, each task's is led by that of its file."""
    lists = [tasks for tasks in lists if tasks]
    if len(lists) < 2:
        return lists[0] if lists else []
    names = [entry.task.name.casefold() for tasks in lists for entry in tasks]
    have_namesakes = len(set(names)) < len(names)
    found: list[ListedTask] = []
    for tasks in lists:
        label = _label(tasks[0].file.removeprefix(f"{folder}/"))
        lead = f"{label}-" if label and have_namesakes else ""
        waves = max((entry.standing.wave for entry in found), default=0)
        batches = max((entry.standing.batch or 0 for entry in found), default=0)
        found += [_moved(_led_by(entry, lead), label, waves, batches) for entry in tasks]
    unique = ids_for([""] * len(found), [entry.task.name for entry in found])
    return [entry._replace(task=entry.task._replace(name=name)) for entry, name in zip(found, unique, strict=True)]


def _label(path: str) -> str:
    """`oven`, for `oven/tasks.md` and for `tasks/oven.md`."""
    parts = [part for part in (path.rpartition(".")[0] or path).split("/") if part.lower() != "tasks"]
    return typeable("-".join(parts)) if parts else ""


def _led_by(entry: ListedTask, lead: str) -> ListedTask:
    task = entry.task._replace(name=lead + entry.task.name)
    return entry._replace(task=task, needs=tuple(lead + name for name in entry.needs))


def _moved(entry: ListedTask, label: str, waves: int, batches: int) -> ListedTask:
    """The task behind so many waves and batches of other files."""
    old = entry.standing
    name = " › ".join(filter(None, (label, old.wave_name)))
    batch = old.batch + batches if old.batch else None
    return entry._replace(standing=old._replace(wave=old.wave + waves, wave_name=name, batch=batch))
