"""The task set `strew-taskset` for verifiers' v1 interface, which finds task sets only in top-level packages."""

import asyncio
from collections.abc import Iterator

import verifiers.v1 as vf
from verifiers.v1.harnesses.null import NullHarness

import strew

# A harness that is listed here is the default one. With a shell, a model could ask strew for the solution.
__all__ = ["NullHarness", "StrewConfig", "StrewData", "StrewTask", "StrewTaskConfig", "StrewTaskset"]


class StrewData(vf.TaskData):
    """A generated task, whose `id` is its `task_id`."""

    id: str
    kind: str
    family: str
    difficulty: int


class StrewTaskConfig(vf.TaskConfig):
    """How a reply is rewarded."""

    partial_credit: bool = False
    """Whether a failing program gets its partial credit, and not 0."""


class StrewTask(vf.Task[StrewData, vf.State, StrewTaskConfig]):
    """Rewards the last reply with `strew.score`."""

    @property
    def key(self) -> str:
        return self.data.id

    @vf.reward(weight=1.0)
    async def judged(self, trace: vf.Trace[StrewData]) -> float:
        credit = self.config.partial_credit
        return float(await asyncio.to_thread(strew.score, trace.last_reply, self.data.id, partial_credit=credit))

    async def validate(self, runtime: vf.Runtime) -> bool:
        """Whether the task's own solution is accepted."""
        return await asyncio.to_thread(strew.score, strew.task(self.data.id)["solution"], self.data.id) == 1.0


class StrewConfig(vf.TasksetConfig):
    """Arguments of `strew.tasks`."""

    count: int = 1000
    seed: int = 0
    split: str = "train"
    difficulty: int | None = None
    kind: str | None = None
    dialect: str | None = None
    task: StrewTaskConfig = StrewTaskConfig()


class StrewTaskset(vf.Taskset[StrewTask, StrewConfig]):
    """Generated tasks, each made when it is asked for."""

    def load(self) -> Iterator[StrewTask]:
        query = self.config.model_dump(include={"seed", "split", "difficulty", "kind", "dialect"})
        for index in range(self.config.count):
            (row,) = strew.tasks(count=1, start=index, **query)
            yield StrewTask(StrewData.model_validate({**row, "id": row["task_id"]}), self.config.task)
