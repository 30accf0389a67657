"""For each language, a small library in a checkout and a codec that uses it.

Each library puts the word TAG before a text. `inner`, where there is one, is a neighbour that the
library needs, and holds that word.
"""

import json
from dataclasses import dataclass

from wiremark.languages.catalog import languages

_POM = """<project xmlns="http://maven.apache.org/POM/4.0.0"><modelVersion>4.0.0</modelVersion>
{}</project>"""
_COORDINATES = "<groupId>test</groupId><artifactId>{}</artifactId><version>1.0</version>"
_PARENT = f"<parent>{_COORDINATES.format('all')}</parent>"
_PLUGINS = "".join(
    f"<plugin><artifactId>maven-{name}-plugin</artifactId><version>{version}</version></plugin>"
    for name, version in [("compiler", "3.16.0"), ("jar", "3.5.1"), ("resources", "3.5.0")]
)
_CSPROJ = """<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>{}</ItemGroup></Project>"""


@dataclass
class Project:
    dependencies: list[str]
    files: dict[str, str]
    # What its own build would leave there.
    products: list[str]
    codec: str


PROJECTS = {
    "python": Project(
        ["../my lib"],
        {
            "pyproject.toml": '[project]\nname = "seal"\nversion = "1.0"\n',
            "src/seal/__init__.py": 'def seal(text):\n    return ("TAG" + text).encode()\n',
        },
        ["build/lib/seal/__init__.py", "src/seal.egg-info/PKG-INFO", "src/seal/__pycache__/x.pyc"],
        """from seal import seal
encode = lambda value: seal(value["text"])
decode = lambda data: {"text": data[3:].decode()}
""",
    ),
    "node": Project(
        ["file:../my lib/seal"],
        {
            "seal/package.json": """{"name": "seal", "version": "1.0.0", "main": "dist/seal.js",
                "scripts": {"build": "mkdir -p dist && cp seal.js dist"},
                "dependencies": {"inner": "file:../inner"}}""",
            "seal/.gitignore": "dist\n",
            "seal/seal.js": 'exports.seal = (text) => Buffer.from(require("inner") + text);\n',
            "inner/package.json": '{"name": "inner", "version": "1.0.0"}',
            "inner/index.js": 'module.exports = "TAG";\n',
        },
        ["seal/node_modules/other/index.js"],
        """const { seal } = require("seal");
exports.encode = (value) => seal(value.text);
exports.decode = (data) => ({ text: data.toString("utf8", 3) });
""",
    ),
    "go": Project(
        ["example.com/seal/v2 => ../my lib"],
        {
            "go.mod": "module example.com/seal/v2\n\ngo 1.24\n",
            "seal.go": 'package seal\n\nfunc Seal(s string) []byte { return []byte("TAG" + s) }\n',
        },
        ["seal.go~"],
        """package main
import "example.com/seal/v2"
type codec struct{}
func (*codec) Encode(root *Root) ([]byte, error) { return seal.Seal(root.Text), nil }
func (*codec) Decode(data []byte) (*Root, error) { return &Root{Text: string(data[3:])}, nil }
""",
    ),
    "rust": Project(
        ['seal = { path = "../my lib/seal", features = ["on"] }'],
        {
            "Cargo.toml": """[workspace]
                members = ["seal", "inner"]
                package.edition = "2021"
                dependencies.inner.path = "inner"
            """,
            "seal/Cargo.toml": """features.on = []
                dependencies.inner.workspace = true
                package = { name = "seal", version = "1.0.0", edition.workspace = true }
            """,
            "seal/src/lib.rs": """#[cfg(feature = "on")]
                pub fn seal(text: &str) -> Vec<u8> { format!("{}{text}", inner::WORD).into() }
            """,
            "inner/Cargo.toml": 'package = { name = "inner", version = "1.0.0" }\n',
            "inner/src/lib.rs": 'pub const WORD: &str = "TAG";\n',
        },
        ["target/release/libseal.rlib"],
        """use crate::{Result, Root};
#[derive(Default)]
pub struct Adapter;
impl Adapter {
    pub fn encode(&mut self, root: &Root) -> Result<Vec<u8>> { Ok(seal::seal(&root.f0)) }
    pub fn decode(&mut self, data: &[u8]) -> Result<Root> {
        Ok(Root { f0: String::from_utf8(data[3..].to_vec())? })
    }
}
""",
    ),
    "java": Project(
        ["../my lib/seal"],
        {
            "pom.xml": _POM.format(
                f"""{_COORDINATES.format("all")}<packaging>pom</packaging>
                <modules><module>seal</module><module>inner</module></modules>
                <properties><maven.compiler.release>17</maven.compiler.release></properties>
                <build><plugins>{_PLUGINS}</plugins></build>"""
            ),
            "seal/pom.xml": _POM.format(
                f"""{_PARENT}<artifactId>seal</artifactId>
                <dependencies><dependency>{_COORDINATES.format("inner")}</dependency>
                </dependencies>"""
            ),
            "seal/src/main/java/seal/Seal.java": """package seal;
                public class Seal {
                  public static byte[] seal(String s) { return (Inner.word() + s).getBytes(); }
                }""",
            "inner/pom.xml": _POM.format(f"{_PARENT}<artifactId>inner</artifactId>"),
            "inner/src/main/java/seal/Inner.java": """package seal;
                public class Inner { public static String word() { return "TAG"; } }""",
        },
        ["seal/target/seal.jar"],
        """import plain.Root;
class Adapter implements wiremark.Codec {
  public byte[] encode(Root value) { return seal.Seal.seal(value.text); }
  public Root decode(byte[] data) {
    var root = new Root();
    root.text = new String(data).substring(3);
    return root;
  }
}
""",
    ),
    "csharp": Project(
        ["../my lib/Seal/Seal.csproj"],
        {
            "Directory.Build.props": """<Project><PropertyGroup>
                <TargetFramework>net10.0</TargetFramework>
                </PropertyGroup></Project>""",
            "Seal/Seal.csproj": _CSPROJ.format(
                r'<ProjectReference Include="..\Inner\Inner.csproj" />'
            ),
            "Seal/Seal.cs": """public static class Seal {
                public static byte[] Of(string s) =>
                    System.Text.Encoding.UTF8.GetBytes(Inner.W + s);
                }""",
            "Inner/Inner.csproj": _CSPROJ.format(""),
            "Inner/Inner.cs": """#if !DEBUG
                public static class Inner { public static string W => "TAG"; }
                #endif
            """,
        },
        ["Seal/obj/Debug/Made.cs", "Seal/bin/Debug/Seal.dll"],
        """class Adapter : ICodec
{
    public byte[] Encode(Root value) => Seal.Of(value.Text);
    public Root Decode(byte[] data) =>
        new() { Text = System.Text.Encoding.UTF8.GetString(data[3..]) };
}
""",
    ),
    "cpp": Project(
        ["../my lib", "../my lib/src/*.c*"],
        {
            "include/seal.h": "#include <string>\nstd::string seal(const std::string&);\n",
            "src/seal.cpp": """#include "seal.h"
                extern "C" const char* word(void);
                std::string seal(const std::string& text) { return word() + text; }
            """,
            "src/word.c": '#include "word.h"\nconst char* word(void) { return WORD; }\n',
            "src/word.h": '#define WORD "TAG"\n',
        },
        ["build/CMakeCache.txt", "src/seal.o"],
        """#include <seal.h>
#include "codec.h"
struct Adapter {
  std::string encode(const Root& root) { return seal(root.text); }
  Root decode(const std::string& data) { return {data.substr(3)}; }
};
""",
    ),
}


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def write_codec(folder, language, name, code="", **header):
    mark = "#" if language == "python" else "//"
    settings = [f"{key} = {json.dumps(value)}" for key, value in header.items()]
    lines = "".join(f"{mark} {line}\n" for line in ["/// wiremark", *settings, "///"])
    file = f"{name}{languages()[language].extension}"
    write_files(folder, {file: lines + code})
    return folder / file
