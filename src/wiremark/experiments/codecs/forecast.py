"""About how long a run will take, before anything is built."""

from collections.abc import Sequence

from wiremark.experiments.codecs.benchmark import Job
from wiremark.languages.catalog import languages
from wiremark.results.model import Settings
from wiremark.timing.slices import slices_for

# Of the candidates of `choose`, about so many are finalists.
_FINALISTS = 0.7


def measuring_seconds(jobs: Sequence[Job], settings: Settings) -> float:
    def seconds(job: Job) -> float:
        language = languages()[job.codec.language]
        count = sum(map(job.codec.header.has, job.operations))
        slices = count * slices_for(language.share_of_slices, settings.slices)
        return count and language.start_seconds + slices * settings.slice_ns / 1e9

    reference = len({job.unit for job in jobs}) * settings.slices * settings.slice_ns / 1e9
    rounds = 1 + _FINALISTS * settings.rounds if settings.choice else settings.rounds
    return rounds * (sum(map(seconds, jobs)) + reference)


def building_seconds(jobs: Sequence[Job]) -> float:
    """With the libraries already fetched."""
    return sum(languages()[job.codec.language].build_seconds for job in jobs)
