// /// wiremark
// wire_format = "json"
// # This file uses the framework's serializer. Name your library from NuGet:
// # version = "1.2.3"
// # dependencies = ["MyLib@$version"]
// # Or from a checkout (a project or a .dll), by a path from this file:
// # dependencies = ["../MyLib/MyLib.csproj"]
// keys = {}
// # Without this, the Guid, DateOnly, decimal, DateTime and enum values of a sample are strings.
// logical_types = true
//
// # The attributes that your library needs on the generated types.
// [types]
// usings = ["System.Text.Json.Serialization"]
// field = "[JsonPropertyName($key)]"
// omitted_field = "[JsonPropertyName($key), JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]"
// enum = "[JsonConverter(typeof(JsonStringEnumConverter<$type>))]"
// symbol = "[JsonStringEnumMemberName($key)]"
// ///
using System.Text.Json;

// `wiremark schema SAMPLE --as csharp` prints Root. Set-up goes in the constructor, untimed.
class Adapter : ICodec
{
    // The default of 64 is less than a record may have.
    readonly JsonSerializerOptions options = new() { MaxDepth = 256 };

    // Call your library in these two.
    public byte[] Encode(Root value) => JsonSerializer.SerializeToUtf8Bytes(value, options);

    public Root Decode(byte[] data) => JsonSerializer.Deserialize<Root>(data, options);
}
