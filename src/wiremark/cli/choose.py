"""wiremark choose"""

from wiremark.cli import flags, terms
from wiremark.cli.drawing import write_page
from wiremark.cli.progress import shown_progress
from wiremark.cli.session import print_plans, print_results, require_a_measurement, say_where
from wiremark.errors import BuildError
from wiremark.execution.choosing import chosen
from wiremark.report.layout import printable
from wiremark.request.inputs import Inputs
from wiremark.request.next_step import scaffold_command
from wiremark.request.project import with_project
from wiremark.request.request import Request
from wiremark.request.terms import question_for_report
from wiremark.results.terms import Terms


def choose(
    samples: flags.Samples = None,
    writers: terms.Writers = None,
    readers: terms.Readers = None,
    languages: terms.BothRoles = None,
    rate: terms.Rate = None,
    transport: terms.Transport = None,
    bandwidth: terms.Bandwidth = None,
    baselines: terms.Baselines = None,
    baseline_compression: terms.BaselineCompression = None,
    compression: terms.Compression = None,
    batched: terms.Batched = False,
    reads: terms.Reads = None,
    wire_format: terms.WireFormat = None,
    own_types: terms.OwnTypes = False,
    allow: terms.Allow = None,
    shapes: flags.Shapes = None,
    select: flags.Select = None,
    schema_file: flags.SchemaFile = None,
    type_name: flags.TypeName = None,
    encoding: flags.Encoding = None,
    header: flags.Header = None,
    infer: flags.Infer = None,
    include: flags.Include = None,
    bytes_as: flags.BytesAs = None,
    project: flags.Project = None,
    codecs: flags.Codecs = None,
    codec_paths: flags.CodecPaths = None,
    output: flags.Output = None,
    keep_bytes: flags.KeepBytes = False,
    keep_values: flags.KeepValues = False,
    redact: flags.Redact = False,
    seed: flags.OptionalSeed = None,
    timeout: flags.Timeout = None,
    effort: flags.OptionalEffort = None,
) -> None:
    """Find one format, a library for each language and a compression for the whole system."""
    request = Request(
        command="choose",
        inputs=Inputs(
            samples,
            shapes,
            select,
            schema_file,
            type_name,
            encoding,
            header,
            infer,
            include,
            bytes_as,
        ).if_given(),
        terms=terms.typed(
            languages,
            writers=writers,
            readers=readers,
            baselines=baselines,
            baseline_compression=baseline_compression,
            bandwidth=bandwidth,
            rate=rate,
            transport=transport,
            compression=compression,
            batched=batched,
            reads=reads,
            wire_format=wire_format,
            own_types=own_types,
            allow=allow,
        ),
        codecs=codecs or (),
        codec_paths=codec_paths or (),
        keep_bytes=keep_bytes,
        keep_values=keep_values,
        redact=redact,
        seed=seed,
        timeout=timeout,
        effort=effort,
    )
    request = with_project(request, project)
    with shown_progress() as progress, chosen(request, output, progress) as (results, folder):
        question = question_for_report(results, Terms())
        page = write_page(results, folder, question)
    decided = print_plans(results, question) if question.writers else []
    if not question.writers:
        print_results(results, ())
    say_where(results, folder, page)
    require_a_measurement(results)
    names = [each.name for each in results.datasets]
    for decision in decided:
        if best := decision.best:
            where = f"wire/{decision.dataset}" if names[1:] else "wire"
            place, method = names.index(decision.dataset), best.setup.compression
            apart = f" ({method} is for your producer or transport to turn on)" if method else ""
            print(f"\nTo write the best plan's schema and code{apart}:")
            print(printable(scaffold_command(request, place, best.setup.codecs.values(), where)))
    if not (decided and all(each.best for each in decided)):
        raise BuildError("no plan was found")
