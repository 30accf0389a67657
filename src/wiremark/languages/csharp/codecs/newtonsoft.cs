// /// wiremark
// wire_format = "json"
// offers = ["peek", "stream"]
// version = "13.0.3"
// dependencies = ["Newtonsoft.Json@$version"]
// threads = "shared"
// logical_types = true
// keys.bare = ["root", "mixed"]
//
// [types]
// usings = ["Newtonsoft.Json", "Newtonsoft.Json.Converters", "System.Runtime.Serialization"]
// field = "[JsonProperty($key)]"
// omitted_field = "[JsonProperty($key, NullValueHandling = NullValueHandling.Ignore)]"
// mixed = "[JsonConverter(typeof(MixedConverter<$type>))]"
// enum = "[JsonConverter(typeof(StringEnumConverter))]"
// open_enum = "[System.ComponentModel.DefaultValue($type.$unknown), JsonConverter(typeof(OpenEnumConverter<$type>))]"
// symbol = "[EnumMember(Value = $key)]"
// time = "[JsonConverter(typeof(TimeConverter<$spelling>))]"
// time_collection = "[JsonConverter(typeof(ElementsConverter<TimeConverter<$spelling>>))]"
// quoted_decimal = "[JsonConverter(typeof(QuotedDecimalConverter))]"
// quoted_decimal_collection = "[JsonConverter(typeof(ElementsConverter<QuotedDecimalConverter>))]"
// ///
using System.Buffers;
using System.Globalization;
using System.Reflection;
using System.Text;
using Newtonsoft.Json;
using Newtonsoft.Json.Converters;

class Adapter : ICodec, IPeek, IStreams
{
    const int LargeObjectBytes = 85_000;

    [ThreadStatic] static StreamWriter? scratch;

    // Without a pool, every reader and writer allocates its own buffers.
    readonly Pool pool = new();
    readonly JsonSerializer serializer =
        Schema.HasBareRoot ? Serializers.Unwrapped(typeof(Root), typeof(Bare)) ?? Serializers.With() : Serializers.With();

    public byte[] Encode(Root value)
    {
        var text = scratch ??= new(new MemoryStream());
        var bytes = (MemoryStream)text.BaseStream;
        bytes.SetLength(0);
        Write(value, text);
        return bytes.ToArray();
    }

    public Root Decode(byte[] data) => Schema.Wrap(Read<Bare>(Text(data)));

    public Last Peek(byte[] data) => Read<Last>(Text(data));

    public void EncodeStream(Root value, Stream output) => Write(value, new StreamWriter(output));

    public Root DecodeStream(Stream input) => Schema.Wrap(Read<Bare>(new StreamReader(input)));

    // A StreamReader's buffers cost more than a string of a small record. The manual advises a stream
    // where the string would go to the large object heap.
    static TextReader Text(byte[] data) => data.Length * sizeof(char) < LargeObjectBytes
        ? new StringReader(Encoding.UTF8.GetString(data))
        : new StreamReader(new MemoryStream(data));

    void Write(Root value, TextWriter text)
    {
        using var writer = new JsonTextWriter(text) { ArrayPool = pool, CloseOutput = false };
        serializer.Serialize(writer, Schema.Unwrap(value));
        writer.Flush();
    }

    T Read<T>(TextReader text)
    {
        using var reader = new JsonTextReader(text)
        {
            ArrayPool = pool,
            CloseInput = false,
            // A string that looks like a date must stay a string.
            DateParseHandling = DateParseHandling.None,
            // The default of 64 is less than a record may have.
            MaxDepth = 256,
        };
        return serializer.Deserialize<T>(reader);
    }

    class Pool : IArrayPool<char>
    {
        public char[] Rent(int length) => ArrayPool<char>.Shared.Rent(length);

        public void Return(char[] array) => ArrayPool<char>.Shared.Return(array);
    }
}

class MixedConverter<T> : JsonConverter<T> where T : class, IMixed, new()
{
    readonly JsonSerializer?[] byKind = Array.ConvertAll(
        Enum.GetValues<JsonKind>(), kind => Serializers.Unwrapped(typeof(T), T.TypeOf(kind)));

    public override void WriteJson(JsonWriter writer, T value, JsonSerializer serializer)
    {
        var (kind, held) = value.Held();
        (byKind[(int)kind] ?? serializer).Serialize(writer, held);
    }

    public override T? ReadJson(JsonReader reader, Type type, T existing, bool exists, JsonSerializer serializer)
    {
        if (reader.TokenType == JsonToken.Null)
        {
            return null;
        }
        var kind = reader.TokenType switch
        {
            JsonToken.Boolean => JsonKind.Bool,
            JsonToken.String => JsonKind.String,
            JsonToken.StartArray => JsonKind.List,
            JsonToken.StartObject => JsonKind.Object,
            _ => JsonKind.Number,
        };
        var (value, held) = (new T(), T.TypeOf(kind));
        // From a token that is already read, Deserialize takes empty bytes for null.
        value.Hold(kind, held == typeof(byte[])
            ? Convert.FromBase64String((string)reader.Value)
            : (byKind[(int)kind] ?? serializer).Deserialize(reader, held));
        return value;
    }
}

// Reads a symbol that it does not know as the enum's default value.
class OpenEnumConverter<T> : StringEnumConverter where T : struct, Enum
{
    static readonly T Unknown = (T)typeof(T).GetCustomAttribute<System.ComponentModel.DefaultValueAttribute>().Value;

    public override object? ReadJson(JsonReader reader, Type type, object existing, JsonSerializer serializer)
    {
        try
        {
            return base.ReadJson(reader, type, existing, serializer);
        }
        catch (JsonSerializationException) when (reader.TokenType == JsonToken.String)
        {
            return Unknown;
        }
    }
}

// JsonConverter<T> would take no T? as well.
abstract class TextConverter<T> : JsonConverter where T : struct
{
    public override bool CanConvert(Type type) => type == typeof(T) || type == typeof(T?);

    public override void WriteJson(JsonWriter writer, object value, JsonSerializer serializer) =>
        writer.WriteValue(Print((T)value));

    public override object? ReadJson(JsonReader reader, Type type, object existing, JsonSerializer serializer) =>
        reader.TokenType switch
        {
            JsonToken.String => Parse((string)reader.Value),
            JsonToken.Null when type == typeof(T?) => null,
            var other => throw new JsonSerializationException($"expected a string, not {other}"),
        };

    protected abstract string Print(T value);

    protected abstract T Parse(string text);
}

// IsoDateTimeConverter takes a format string, which cannot drop zeros in groups.
class TimeConverter<T> : TextConverter<DateTime> where T : struct, ITimeSpelling
{
    protected override string Print(DateTime value)
    {
        Span<byte> text = stackalloc byte[TimeText.MostBytes];
        return Encoding.ASCII.GetString(text[..TimeText.Print<T>(value, text)]);
    }

    protected override DateTime Parse(string text)
    {
        Span<byte> bytes = text.Length <= TimeText.MostBytes ? stackalloc byte[TimeText.MostBytes] : new byte[text.Length];
        return TimeText.Parse(bytes[..Encoding.ASCII.GetBytes(text, bytes)]);
    }
}

class QuotedDecimalConverter : TextConverter<decimal>
{
    protected override string Print(decimal value) => value.ToString(CultureInfo.InvariantCulture);

    protected override decimal Parse(string text) => decimal.Parse(text, NumberStyles.Float, CultureInfo.InvariantCulture);
}

// For the values inside lists and maps of any depth, where ItemConverterType reaches one level.
class ElementsConverter<TElement> : JsonConverter where TElement : JsonConverter, new()
{
    readonly JsonSerializer inner = Serializers.With(new TElement());

    public override bool CanConvert(Type type) => type.IsClass;

    public override void WriteJson(JsonWriter writer, object value, JsonSerializer serializer) => inner.Serialize(writer, value);

    public override object? ReadJson(JsonReader reader, Type type, object existing, JsonSerializer serializer) =>
        inner.Deserialize(reader, type);
}

static class Serializers
{
    public static JsonSerializer With(JsonConverter? converter = null)
    {
        // $id, $ref and $type are keys like any other.
        var serializer = new JsonSerializer { MetadataPropertyHandling = MetadataPropertyHandling.Ignore };
        if (converter != null)
        {
            serializer.Converters.Add(converter);
        }
        return serializer;
    }

    // For a value that is written without its wrapper, if the wrapper's property has a converter.
    public static JsonSerializer? Unwrapped(Type wrapper, Type? held) =>
        Wrappers.Attribute<JsonConverterAttribute>(wrapper, held) is { } attribute
            ? With((JsonConverter)Activator.CreateInstance(attribute.ConverterType))
            : null;
}
