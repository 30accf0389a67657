"""Work on several threads that Ctrl-C stops at once."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import TypeVar

from wiremark.system import children

Item = TypeVar("Item")
Found = TypeVar("Found")


def in_parallel(
    work: Callable[[Item], Found],
    items: Iterable[Item],
    done: Callable[[Item, Found], None],
    threads: int,
) -> None:
    """`done` runs on the caller's thread, as each item finishes."""
    with ThreadPoolExecutor(threads) as pool:
        try:
            jobs = {pool.submit(work, item): item for item in items}
            for job in as_completed(jobs):
                done(jobs[job], job.result())
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            with children.all_ended():
                pool.shutdown()
            raise
