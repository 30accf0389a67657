// /// wiremark
// wire_format = "json"
// version = "1.4.5"
// dependencies = ["NetJSON@$version"]
// offers = ["peek", "stream"]
// logical_types = true
// note = "it writes null for a key that the sample leaves out, a decimal as a number, and enums as numbers if one is optional"
// unsafe = "its reader walks the text by pointer with no bounds, and loops for ever on some"
// unsupported.date = "it has no form for a DateOnly"
//
// [keys]
// # It refuses a space, escapes nothing in a key, and never returns from one with a brace.
// pattern = '[^\s{}"\\\x00-\x1f]+'
// bare = ["root"]
//
// [types]
// usings = ["NetJSON"]
// field = "[NetJSONProperty($key)]"
// symbol = "[NetJSONProperty($key)]"
// symbol_pattern = '[^"\\\x00-\x1f]+'
// ///
using System.Text;
using NetJSON;
using Json = NetJSON.NetJSON;

class Adapter : ICodec, IPeek, IStreams
{
    // Its reader writes to these, so threads do not share them.
    protected readonly NetJSONSettings settings = new()
    {
        // By default it leaves out zeros and false.
        SkipDefaultValue = false,
        // By default an enum is a number, which is the only way that it can read an optional one.
        UseEnumString = !typeof(Root).Assembly.GetTypes().Where(type => type.Namespace == typeof(Root).Namespace)
            .SelectMany(type => type.GetProperties()).Any(each => HoldsOptionalEnum(each.PropertyType)),
        // Its own ISO format takes a fraction for a count of ticks, so it writes .05 as .500000.
        DateStringFormat = Schema.TimeFormat is { } format && format.EndsWith("'Z'")
            ? format.Replace("'Z'", "K")
            : "yyyy-MM-dd'T'HH:mm:ss.FFFFFFFK",
    };

    public byte[] Encode(Root value) => Encoding.UTF8.GetBytes(Json.Serialize(Schema.Unwrap(value), settings));

    public Root Decode(byte[] data) => Schema.Wrap(Json.Deserialize<Bare>(Encoding.UTF8.GetString(data), settings));

    public Last Peek(byte[] data) => Json.Deserialize<Last>(Encoding.UTF8.GetString(data), settings);

    public void EncodeStream(Root value, Stream output)
    {
        var text = new StreamWriter(output);
        Json.Serialize(Schema.Unwrap(value), text, settings);
        text.Flush();
    }

    // Its method for a reader does the same, but is invalid IL when it is given settings.
    public Root DecodeStream(Stream input) => Schema.Wrap(Json.Deserialize<Bare>(new StreamReader(input).ReadToEnd(), settings));

    static bool HoldsOptionalEnum(Type type) =>
        Nullable.GetUnderlyingType(type)?.IsEnum ?? type.GenericTypeArguments.Any(HoldsOptionalEnum);
}
