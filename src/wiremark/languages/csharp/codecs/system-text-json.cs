// /// wiremark
// wire_format = "json"
// core = true
// usual = true
// offers = ["peek", "stream", "reuse"]
// threads = "shared"
// logical_types = true
// keys.bare = ["root", "mixed"]
//
// [types]
// usings = ["System.Text.Json.Serialization"]
// field = "[JsonPropertyName($key)]"
// omitted_field = "[JsonPropertyName($key), JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]"
// # Converters go on the types: any in the options would turn generated writers off.
// mixed = "[JsonConverter(typeof(MixedConverter<$type>))]"
// enum = "[JsonConverter(typeof(EnumConverter<$type>))]"
// open_enum = "[System.ComponentModel.DefaultValue($type.$unknown), JsonConverter(typeof(OpenEnumConverter<$type>))]"
// symbol = "[JsonStringEnumMemberName($key)]"
// time = "[JsonConverter(typeof(TimeConverter<$spelling>))]"
// time_collection = "[JsonConverter(typeof(ElementsConverter<TimeConverter<$spelling>>))]"
// quoted_decimal = "[JsonNumberHandling(JsonNumberHandling.AllowReadingFromString | JsonNumberHandling.WriteAsString)]"
// # That attribute is refused on a list of lists.
// quoted_decimal_collection = "[JsonConverter(typeof(ElementsConverter<QuotedDecimalConverter>))]"
// ///
using System.Buffers;
using System.Reflection;
using System.Text;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;

class Adapter(JsonSerializerOptions options) : ICodec, IPeek, IStreams, IReuse
{
    // The default of 64 is less than a record may have.
    public const int MaxDepth = 256;

    readonly JsonTypeInfo<Bare> info = (JsonTypeInfo<Bare>)(
        Schema.HasBareRoot ? Spelled.Unwrapped(typeof(Root), typeof(Bare), options) : options.GetTypeInfo(typeof(Root)));
    JsonTypeInfo<Last>? last;
    Utf8JsonWriter? reused;

    public Adapter() : this(Reflecting()) { }

    public byte[] Encode(Root value) => JsonSerializer.SerializeToUtf8Bytes(Schema.Unwrap(value), info);

    public Root Decode(byte[] data) => Schema.Wrap(JsonSerializer.Deserialize(data, info));

    public Last Peek(byte[] data) =>
        JsonSerializer.Deserialize(data, last ??= (JsonTypeInfo<Last>)options.GetTypeInfo(typeof(Last)));

    public void EncodeStream(Root value, Stream output) =>
        JsonSerializer.Serialize(output, Schema.Unwrap(value), info);

    public Root DecodeStream(Stream input) => Schema.Wrap(JsonSerializer.Deserialize(input, info));

    public void EncodeReuse(Root value, IBufferWriter<byte> buffer)
    {
        // The serializer's own writers skip validation too.
        reused ??= new(buffer, new() { SkipValidation = true });
        reused.Reset(buffer);
        JsonSerializer.Serialize(reused, Schema.Unwrap(value), info);
    }

    static JsonSerializerOptions Reflecting()
    {
        var options = new JsonSerializerOptions { MaxDepth = MaxDepth };
        options.MakeReadOnly(populateMissingResolver: true);
        return options;
    }
}

class MixedConverter<T> : JsonConverter<T> where T : IMixed, new()
{
    readonly Alternative?[] alternatives = new Alternative[Enum.GetValues<JsonKind>().Length];

    public override void Write(Utf8JsonWriter writer, T value, JsonSerializerOptions options)
    {
        var (kind, held) = value.Held();
        Of(kind, options).Write(writer, held);
    }

    public override T Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options)
    {
        var kind = reader.TokenType switch
        {
            JsonTokenType.True or JsonTokenType.False => JsonKind.Bool,
            JsonTokenType.String => JsonKind.String,
            JsonTokenType.StartArray => JsonKind.List,
            JsonTokenType.StartObject => JsonKind.Object,
            _ => JsonKind.Number,
        };
        var value = new T();
        value.Hold(kind, Of(kind, options).Read(ref reader));
        return value;
    }

    Alternative Of(JsonKind kind, JsonSerializerOptions options) =>
        alternatives[(int)kind] ??= (Alternative)Activator.CreateInstance(
            typeof(Alternative<>).MakeGenericType(T.TypeOf(kind)), Spelled.Unwrapped(typeof(T), T.TypeOf(kind), options));
}

// Calls a type's converter itself, as a nested Deserialize would scan the value twice.
abstract class Alternative
{
    public abstract void Write(Utf8JsonWriter writer, object held);

    public abstract object Read(ref Utf8JsonReader reader);
}

class Alternative<T>(JsonTypeInfo<T> info) : Alternative
{
    readonly JsonConverter<T> converter = (JsonConverter<T>)info.Converter;

    public override void Write(Utf8JsonWriter writer, object held) => converter.Write(writer, (T)held, info.Options);

    public override object Read(ref Utf8JsonReader reader) => converter.Read(ref reader, typeof(T), info.Options);
}

// The library's converter, unless a symbol is one that it refuses: empty, padded or with a comma.
class EnumConverter<T> : JsonConverterFactory where T : struct, Enum
{
    public override bool CanConvert(Type type) => type == typeof(T);

    public override JsonConverter CreateConverter(Type type, JsonSerializerOptions options) =>
        SymbolConverter<T>.Symbols.Any(symbol => symbol == "" || symbol != symbol.Trim() || symbol.Contains(','))
            ? new SymbolConverter<T>()
            : new JsonStringEnumConverter<T>().CreateConverter(type, options);
}

// Takes the enum's exact symbols, and no number.
class SymbolConverter<T> : JsonConverter<T> where T : struct, Enum
{
    public static readonly string[] Symbols = Array.ConvertAll(
        Enum.GetNames<T>(), name => typeof(T).GetField(name).GetCustomAttribute<JsonStringEnumMemberNameAttribute>()?.Name ?? name);

    readonly Dictionary<string, T> bySymbol = Symbols.Zip(Enum.GetValues<T>()).ToDictionary();
    readonly Dictionary<T, string> byValue = Enum.GetValues<T>().Zip(Symbols).ToDictionary();

    public override void Write(Utf8JsonWriter writer, T value, JsonSerializerOptions options) =>
        writer.WriteStringValue(byValue[value]);

    public override T Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) =>
        reader.GetString() is { } symbol && bySymbol.TryGetValue(symbol, out var value) ? value : throw new JsonException();
}

// Reads a symbol that it does not know as the enum's default value.
class OpenEnumConverter<T> : JsonConverterFactory where T : struct, Enum
{
    static readonly T Unknown = (T)typeof(T).GetCustomAttribute<System.ComponentModel.DefaultValueAttribute>().Value;

    public override bool CanConvert(Type type) => type == typeof(T);

    public override JsonConverter CreateConverter(Type type, JsonSerializerOptions options) =>
        new Tolerant((JsonConverter<T>)new EnumConverter<T>().CreateConverter(type, options));

    class Tolerant(JsonConverter<T> known) : JsonConverter<T>
    {
        public override void Write(Utf8JsonWriter writer, T value, JsonSerializerOptions options) =>
            known.Write(writer, value, options);

        public override T Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options)
        {
            try
            {
                return known.Read(ref reader, type, options);
            }
            catch (JsonException) when (reader.TokenType == JsonTokenType.String)
            {
                return Unknown;
            }
        }
    }
}

class TimeConverter<T> : JsonConverter<DateTime> where T : struct, ITimeSpelling
{
    public override void Write(Utf8JsonWriter writer, DateTime value, JsonSerializerOptions options)
    {
        Span<byte> text = stackalloc byte[TimeText.MostBytes + 2];
        Spelled.WriteQuoted(writer, text, TimeText.Print<T>(value, text[1..]));
    }

    public override DateTime Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) =>
        TimeText.Parse(Spelled.Text(ref reader));
}

class QuotedDecimalConverter : JsonConverter<decimal>
{
    public override void Write(Utf8JsonWriter writer, decimal value, JsonSerializerOptions options)
    {
        Span<byte> text = stackalloc byte[DecimalText.MostBytes + 2];
        Spelled.WriteQuoted(writer, text, DecimalText.Print(value, text[1..]));
    }

    public override decimal Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) =>
        DecimalText.Parse(Spelled.Text(ref reader));
}

// The library's own converters of lists and maps, with another for the values inside them.
class ElementsConverter<TElement> : JsonConverterFactory where TElement : JsonConverter, new()
{
    // With one instance, all these options are equal, and so share their metadata.
    static readonly TElement Element = new();

    public override bool CanConvert(Type type) => type.IsClass;

    public override JsonConverter CreateConverter(Type type, JsonSerializerOptions options) =>
        (JsonConverter)Activator.CreateInstance(
            typeof(Inner<>).MakeGenericType(typeof(TElement), type), Spelled.With(Element, options).GetTypeInfo(type));

    class Inner<T>(JsonTypeInfo<T> info) : JsonConverter<T>
    {
        readonly JsonConverter<T> converter = (JsonConverter<T>)info.Converter;

        public override void Write(Utf8JsonWriter writer, T value, JsonSerializerOptions options) =>
            converter.Write(writer, value, info.Options);

        public override T Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) =>
            converter.Read(ref reader, type, info.Options);
    }
}

static class Spelled
{
    // The text starts at the second byte. Nothing in it needs an escape, though a + would get one.
    public static void WriteQuoted(Utf8JsonWriter writer, Span<byte> text, int length)
    {
        text[0] = text[length + 1] = (byte)'"';
        writer.WriteRawValue(text[..(length + 2)], skipInputValidation: true);
    }

    public static ReadOnlySpan<byte> Text(scoped ref Utf8JsonReader reader) =>
        reader is { TokenType: JsonTokenType.String, ValueIsEscaped: false, HasValueSequence: false }
            ? reader.ValueSpan
            : Encoding.UTF8.GetBytes(reader.GetString() ?? "");

    // For a value that is written without its wrapper, as the wrapper's property asks.
    public static JsonTypeInfo Unwrapped(Type wrapper, Type held, JsonSerializerOptions options)
    {
        // Only a list or a map can have an attribute there, so this is an ElementsConverter.
        if (Wrappers.Attribute<JsonConverterAttribute>(wrapper, held)?.ConverterType.GenericTypeArguments is [var element])
        {
            options = With((JsonConverter)Activator.CreateInstance(element), options);
        }
        return options.GetTypeInfo(held);
    }

    public static JsonSerializerOptions With(JsonConverter converter, JsonSerializerOptions options)
    {
        var copy = new JsonSerializerOptions(options);
        copy.Converters.Insert(0, converter);
        copy.MakeReadOnly();
        return copy;
    }
}
