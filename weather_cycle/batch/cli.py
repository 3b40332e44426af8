"""The `weather-cycle` command."""

import json
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from ..core.errors import InputError
from ..core.presets.reader import bundled_presets
from ..core.records.record import Log
from .notes import tell, tell_error
from .options import parse_options

BAD_INPUT = 2
FAILED = 1


def main(arguments: Sequence[str] | None = None, *, use_open_file: bool = False) -> NoReturn:
    """Run a command as the whole work of this process, and exit."""
    # Blender would finish the frame first, or hand back half of one. Writes are atomic.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _claim_stdout()
    sys.exit(run(sys.argv[1:] if arguments is None else arguments, use_open_file=use_open_file))


def run(arguments: Sequence[str], *, use_open_file: bool = False) -> int:
    """Run a command and return its exit status. It replaces the file that Blender has open.

    With `use_open_file`, that file is the scene when the arguments name none.
    """
    try:
        options = parse_options(arguments)
        if options.command == "presets":
            _print_presets()
        elif options.command == "records" and options.records:
            _print_records(options.records)
        else:
            from . import commands  # loads Blender, which help and refusals need not wait for

            commands.run_on_shot(options, use_open_file=use_open_file)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has had enough, as in `state | head`
        _discard(sys.stdout.fileno())
    except (InputError, OSError) as error:
        tell_error(error)
        return BAD_INPUT if isinstance(error, InputError) else FAILED
    return 0


def _print_presets() -> None:
    presets = bundled_presets()
    width = max(len(preset.name) for preset in presets)
    for preset in presets:
        kind = "story" if preset.is_story else "look"
        print(f"{preset.name:{width}}  {kind:5}  {preset.description}")


def _print_records(log: Log) -> None:
    tell(log.notes)
    sys.stdout.writelines(f"{json.dumps(record.as_json())}\n" for record in log.records)


def _claim_stdout() -> None:
    """Keep standard output for Python: Blender's C code chatters on descriptor 1 until it exits."""
    sys.stdout.flush()
    descriptor = sys.stdout.fileno()
    sys.stdout = os.fdopen(os.dup(descriptor), "w", encoding="utf-8", errors="surrogateescape")
    _discard(descriptor)


def _discard(descriptor: int) -> None:
    null = os.open(os.devnull, os.O_WRONLY)
    os.dup2(null, descriptor)
    os.close(null)
