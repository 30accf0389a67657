"""A scaffold's solution and project files."""

from collections.abc import Mapping
from pathlib import PurePosixPath

from wiremark.codegen.source_text import indent, join_blocks
from wiremark.languages.csharp.scaffold.naming import ProjectNames

_RECORDS = '<None Update="records.jsonl" CopyToOutputDirectory="PreserveNewest" />'
_RUN_AS_TEST = [
    "<!-- The test is a plain program, so that it needs no package. `dotnet test` runs it. -->",
    '<Target Name="RunRoundTrip" AfterTargets="VSTest">',
    """  <CallTarget Targets="Build" Condition="'$(VSTestNoBuild)' != 'true'" />""",
    '  <Exec Command="&quot;$(DOTNET_HOST_PATH)&quot; &quot;$(TargetPath)&quot;" />',
    "</Target>",
]


def project_files(
    names: ProjectNames, framework: str, packages: Mapping[str, str], *, is_unsafe: bool
) -> dict[str, str]:
    shared = _properties(
        TargetFramework=framework,
        ImplicitUsings="enable",
        Nullable="annotations",
        Optimize="true",
        InvariantGlobalization="true",
        UseAppHost="false",
    )
    pins = [
        f'<PackageReference Include="{name}" Version="[{it}]" />' for name, it in packages.items()
    ]
    library = [_properties(AllowUnsafeBlocks="true") if is_unsafe else [], _items(pins)]
    reference = f'<ProjectReference Include="../../{_project_file(names.library)}" />'
    program = _properties(OutputType="Exe")
    projects = {
        names.library: library,
        names.converter: [program, _items([reference])],
        names.tests: [program, _items([reference, _RECORDS]), _RUN_AS_TEST],
    }
    listed = [f'<Project Path="{_project_file(folder)}" />' for folder in projects]
    return {
        ".gitignore": "bin/\nobj/\n",
        f"{names.namespace}.slnx": _document("Solution", [listed]),
        "Directory.Build.props": _document("Project", [shared]),
        **{
            _project_file(folder): _document("Project", groups, ' Sdk="Microsoft.NET.Sdk"')
            for folder, groups in projects.items()
        },
    }


def _project_file(folder: str) -> str:
    return f"{folder}/{PurePosixPath(folder).name}.csproj"


def _properties(**values: str) -> list[str]:
    lines = [f"  <{name}>{value}</{name}>" for name, value in values.items()]
    return ["<PropertyGroup>", *lines, "</PropertyGroup>"]


def _items(lines: list[str]) -> list[str]:
    return ["<ItemGroup>", *indent(lines, "  "), "</ItemGroup>"] if lines else []


def _document(tag: str, groups: list[list[str]], attributes: str = "") -> str:
    return "\n".join([f"<{tag}{attributes}>", *indent(join_blocks(groups), "  "), f"</{tag}>\n"])
