import json

import pytest

from formal import benchmark, terminal
from formal.numerics.benchmark import Speedup


def test_measures_a_copy_from_cold(make_project, monkeypatch, capsys):
    files = {"Demo/Quick.lean": "def one := 1", "Demo.lean": "import Demo.Quick\n#eval IO.sleep 50"}
    root = make_project(files)
    speedup = Speedup(name="new", seconds=1.0, baseline="old", baseline_seconds=4.0)
    values = []
    monkeypatch.setattr(benchmark.library, "library_root", lambda: root)
    monkeypatch.setattr(benchmark.library, "speedups", lambda: [speedup])
    monkeypatch.setattr(benchmark.library, "IMPORTS", ["Demo"])
    monkeypatch.setattr(
        benchmark.library, "run_checks", lambda s, **_: values.append(s.evaluate("one"))
    )

    figures = benchmark.measure()

    report = json.loads(json.dumps(figures.to_json()))
    assert (report["module_count"], report["speedups"][0]["ratio"], values) == (2, 4, [1])
    assert report["slowest_module"] in ("Demo", "Demo.Quick")
    assert report["build_ratio"] == pytest.approx(figures.build_seconds / figures.replay_seconds)
    assert report["peak_bytes"] > 0
    assert not (root / ".lake" / "build").exists()
    terminal.show_benchmark(figures)
    assert "4 times as fast as old" in capsys.readouterr().out
