"""How deadly is it? Exact odds (`lab.odds`), simulation (`lab.simulation`, `lab.jobs`) and charts (`lab.charts`)."""
