"""Tasks for a model to solve."""

from . import _native
from ._cache import folders, packs_in
from ._types import Folders, Task


def tasks(
    count: int | None = None,
    seed: int | None = None,
    split: str | None = None,
    *,
    difficulty: int | None = None,
    kind: str | None = None,
    dialect: str | None = None,
    start: int | None = None,
    solutions: bool = False,
    pack: str | None = None,
    packs: Folders = None,
) -> list[Task]:
    """Lists generated tasks, or a pack's levels, as `strew tasks` does. The same arguments give the same tasks.

    >>> len(tasks(count=3, split="test", difficulty=2))
    3

    Args:
        count: How many, if not 100.
        seed: Chooses the tasks; 0 by default.
        split: "train", the default, or "test". They have no task in common, under any seeds.
        difficulty: From 1 to 5; by default, all five.
        kind: "describe" for tasks in words, or "infer" for tasks that give only examples; by default, both.
        dialect: The notation that answers are written in, if not "stringer".
        start: How many of the seed's tasks to pass over. That takes no time.
        solutions: Gives each task a `solution`.
        pack: Lists this pack's levels. The arguments before `solutions` must then be left out.
        packs: Folders of packs to load, beside those that the command finds.
    """
    query = {
        "count": count,
        "seed": seed,
        "split": split,
        "difficulty": difficulty,
        "kind": kind,
        "dialect": dialect,
        "start": start,
    }
    if pack is None:
        return _native.generated_tasks({**query, "solutions": solutions})
    if given := [name for name, value in query.items() if value is not None]:
        raise ValueError(f"{given[0]} is for generated tasks, and cannot be given with pack")
    return packs_in(folders(packs)).tasks(pack, solutions)


def task(task_id: str, *, packs: Folders = None) -> Task:
    """The task with this id, or the level with this name, with its solution if it has one.

    >>> task("replace")["task_id"]
    'basics/replace'
    """
    return packs_in(folders(packs)).task(task_id)
