"""C#: the SDK's compiler builds each schema by itself, which is far quicker than MSBuild."""

import json
import re
from dataclasses import replace
from pathlib import Path

from wiremark.data.model import Scalar, Schema
from wiremark.languages.codec import UNANNOTATED, Codec, Header
from wiremark.languages.csharp.emit.contracts import contracts_file
from wiremark.languages.csharp.emit.floor import floor_class
from wiremark.languages.csharp.emit.plain import CSharpTypes
from wiremark.languages.csharp.emit.scalars import has_room_for
from wiremark.languages.csharp.emit.support import support_file
from wiremark.languages.csharp.toolchain import nuget
from wiremark.languages.csharp.toolchain.dotnet import COMPILER_FLAGS, DOTNET, FRAMEWORK, Sdk
from wiremark.languages.csharp.toolchain.local import CSharpCheckouts, add_checkouts
from wiremark.languages.holding import held_schema
from wiremark.languages.language import Build, Language, Launch, Role, generators
from wiremark.system.tools import Installed

_WORKER = "worker.dll"
_SETTINGS = [
    # On one CPU the runtime would wait ten times as long before it optimises anything.
    "DOTNET_TC_DelaySingleProcMultiplier=1",
    # No result may depend on the machine's ICU, or on there being one.
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
    # A killed worker would leave its debugger's pipes and socket behind.
    "DOTNET_EnableDiagnostics=0",
]


class CSharp(Language):
    name = "csharp"
    extension = ".cs"
    toolchain = (DOTNET,)
    checkout_rules = CSharpCheckouts()
    # Hot code is compiled twice more, each time after a pause of 100 ms or more that looks steady.
    least_warm_seconds = 0.6
    start_seconds = 1

    def can_hold(self, logical: Scalar) -> bool:
        return has_room_for(logical)

    def held_schema(self, schema: Schema, header: Header = UNANNOTATED) -> Schema:
        if not header.idl or header.keys:
            return super().held_schema(schema, header)
        # What has no room in its usual type is a string here, but must keep its type in the IDL.
        return held_schema(
            schema, header, lambda each: replace(each, held_as_text=not self.can_hold(each))
        )

    def plain_types(self, schema: Schema, json_codec: Codec) -> str:
        # Loaded only when it is needed, with its parser.
        from wiremark.languages.csharp.scaffold.standalone import standalone_types

        return standalone_types(schema, json_codec)

    def sources(self, schema: Schema, codec: Codec) -> dict[str, str]:
        types = CSharpTypes(schema, codec.header)
        files = self._adapter_sources(codec, "codec", "base")
        if codec.partner:
            partners = self._adapter_sources(codec.partner, "partner", "partner/base")
            for name, source in partners.items():
                files[name] = f"namespace Partner; {source}"
        if types.settings.proto_members:
            files["Contracts.cs"] = contracts_file(types, types.namespace)
        return files | {
            "Plain.cs": types.file(),
            "Floor.cs": floor_class(types),
            # Not Schema.cs, which protoc writes for schema.proto.
            "Support.cs": support_file(types),
        }

    def _adapter_sources(self, codec: Codec, own: Role, base: Role) -> dict[str, str]:
        files = {self.copy_name(codec, own): codec.source}
        if codec.base_source:
            files[self.copy_name(codec, base)] = re.sub(r"\bAdapter\b", "Base", codec.base_source)
        return files

    def fetch(self, codec: Codec, toolchain: Installed, folder: Path) -> None:
        sdk, packages = Sdk(toolchain), nuget.versions(codec.registry_dependencies)
        runtime = sdk.runtime(packages.pop(FRAMEWORK, None))
        nuget.fetch(packages, sdk, runtime, folder)
        add_checkouts(codec, sdk, runtime, folder)

    def compile(self, build: Build) -> None:
        sdk = Sdk(build.toolchain)
        runtime = sdk.runtime(_runtime_release(build.codec))
        for library in build.dependencies.glob("lib/*"):
            (build.folder / library.name).symlink_to(library)
        analyzers = [sdk.generator(name, runtime) for name in generators(build.codec)]
        sdk.compile(
            build.folder / _WORKER,
            runtime,
            libraries=sorted(build.dependencies.glob("lib/*.dll")),
            analyzers=[*analyzers, *sorted(build.dependencies.glob("analyzers/*.dll"))],
            environment=build.codec.header.build_environment,
        )
        framework = {"name": FRAMEWORK, "version": f"{runtime.major}.0.0"}
        (build.folder / _WORKER).with_suffix(".runtimeconfig.json").write_text(
            json.dumps({"runtimeOptions": {"framework": framework}})
        )

    def launch(self, build: Build, data_bytes: int) -> Launch:
        runtime = Sdk(build.toolchain).runtime(_runtime_release(build.codec))
        settings = [*_SETTINGS, *build.codec.header.runtime_flags]
        command = [*settings, str(runtime.host), str(build.folder / _WORKER)]
        return Launch(command, [*COMPILER_FLAGS, *settings])


def _runtime_release(codec: Codec) -> str | None:
    return nuget.versions(codec.registry_dependencies).get(FRAMEWORK)


LANGUAGE = CSharp(Path(__file__).parent)
