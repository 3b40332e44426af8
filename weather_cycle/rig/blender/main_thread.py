"""A render from the window calls its handlers on a thread from which editing the file is unsafe."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue

import bpy

_POLL_S = 0.1
_PATIENCE_S = 10.0  # the main thread may itself be waiting for the render, as when Blender quits
_jobs: SimpleQueue[tuple[Callable[[], None], Future[None]]] = SimpleQueue()


def on_main_thread(work: Callable[[], None]) -> None:
    """Returns once the work is done, or if the main thread never took it up."""
    if threading.current_thread() is threading.main_thread():
        work()
        return
    outcome: Future[None] = Future()
    _jobs.put((work, outcome))
    wait([outcome], _PATIENCE_S)
    if not outcome.cancel():
        outcome.result()


def start_listening() -> None:
    bpy.app.timers.register(_do_jobs, persistent=True)


def stop_listening() -> None:
    if bpy.app.timers.is_registered(_do_jobs):
        bpy.app.timers.unregister(_do_jobs)


def _do_jobs() -> float:
    while not _jobs.empty():
        work, outcome = _jobs.get()
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(work())
            except Exception as error:  # raised again on the thread that asked
                outcome.set_exception(error)
    return _POLL_S
