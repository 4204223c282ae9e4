"""What a run is measured with."""

import os
import platform
from collections.abc import Iterable, Sequence
from pathlib import Path

import psutil

from scripts.services import Service

from .pages import Json

PERCENTILES = (50, 75, 90, 95, 98, 99, 99.5, 99.9)


def machine() -> Json:
    cpus = Path("/proc/cpuinfo")
    lines = cpus.read_text().splitlines() if cpus.exists() else []
    names = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    return {
        "processor": next(names, platform.machine()),
        "cores": os.cpu_count(),
        "memory_gb": round(psutil.virtual_memory().total / 1e9),
        "python": platform.python_version(),
        # Above zero, other work has had a share of the processor.
        "load_before": round(os.getloadavg()[0], 2),
    }


def processor_seconds(services: Iterable[Service]) -> float:
    """Count each service's own process, and not its children."""
    return sum(sum(psutil.Process(each.process.pid).cpu_times()[:2]) for each in services)


def resident_bytes(services: Iterable[Service]) -> int:
    return sum(psutil.Process(each.process.pid).memory_info().rss for each in services)


def bytes_of_children(service: Service) -> int:
    return sum(child.memory_info().rss for child in psutil.Process(service.process.pid).children())


def spread_in_ms(seconds: Sequence[float]) -> dict[str, float]:
    ordered = sorted(seconds)
    return {f"p{p}": round(1000 * ordered[int(len(ordered) * p / 100)], 1) for p in PERCENTILES}


def stolen_seconds() -> float:
    """Return the processor time that a virtual machine's host has given to others."""
    return float(getattr(psutil.cpu_times(), "steal", 0))
