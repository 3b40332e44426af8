"""What a batch reports to the panel that started it."""

from weather_cycle.batch.cli import run
from weather_cycle.batch.notes import progress_bar, tell
from weather_cycle.core.output.report import REPORT_VARIABLE, Report


def test_progress_notes_and_errors_arrive_whole(tmp_path, monkeypatch):
    seen = Report(tmp_path / "report")
    monkeypatch.setenv(REPORT_VARIABLE, str(seen.path))
    tell(["Étang\nRendering 9/9"])
    tell(["Cycles renders on the CPU."], is_routine=True)
    with progress_bar(5) as advance:
        advance(2)
    assert run(["render", str(tmp_path / "gone.blend"), "--out", str(tmp_path / "out")]) == 2
    with seen.path.open("a") as file:
        file.write('{"frames_done": ')
        file.flush()
        seen.read_on()
        assert (seen.frames_done, seen.frame_count) == (2, 5)
        file.write("3}\n")
    seen.read_on()
    assert seen.frames_done == 3
    assert seen.notes == ["Étang\nRendering 9/9"]
    assert "gone.blend" in seen.error
