"""Tasks as data sets of Hugging Face's `datasets`, in the columns that trainers read."""

from collections.abc import Iterable
from typing import Any

from datasets import Dataset

from ._types import Task

__all__ = ["for_trl", "for_verl"]


def for_trl(tasks: Iterable[Task], *, chat: bool = True) -> Dataset:
    """A row a task, with the tasks' fields as columns. `strew.reward` reads `task_id`.

    The prompt is a chat of one message, or plain text for a model that has no chat template.
    """
    return _dataset([{**task, "prompt": _chat(task) if chat else task["prompt"]} for task in tasks])


def for_verl(tasks: Iterable[Task]) -> Dataset:
    """A row a task, for `to_parquet`. `strew.compute_score` reads `reward_model.ground_truth`."""
    return _dataset([_verl_row(index, task) for index, task in enumerate(tasks)])


def _verl_row(index: int, task: Task) -> dict[str, Any]:
    return {
        "data_source": "strew",
        "prompt": _chat(task),
        "ability": "string rewriting",
        "reward_model": {"style": "rule", "ground_truth": task["task_id"]},
        "extra_info": {"index": index, **{name: value for name, value in task.items() if name != "prompt"}},
    }


def _chat(task: Task) -> list[dict[str, str]]:
    return [{"role": "user", "content": task["prompt"]}]


def _dataset(rows: list[dict[str, Any]]) -> Dataset:
    # `from_list` would keep only the first row's fields, and a pack's level has fewer than a generated task.
    names = dict.fromkeys(name for row in rows for name in row)
    return Dataset.from_dict({name: [row.get(name) for row in rows] for name in names})
