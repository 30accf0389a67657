// /// wiremark
// wire_format = "msgpack"
// version = "2.5.302"
// dependencies = ["MessagePack@$version"]
// offers = ["stream", "reuse"]
// threads = "shared"
// logical_types = true
// note = "it writes a struct as an array, without keys"
//
// [types]
// usings = ["MessagePack", "MessagePack.Formatters", "System.Runtime.Serialization"]
// struct = "[MessagePackObject]"
// field = "[Key($index)]"
// enum = "[MessagePackFormatter(typeof(EnumAsStringFormatter<$type>))]"
// open_enum = "[System.ComponentModel.DefaultValue($type.$unknown), MessagePackFormatter(typeof(OpenEnumFormatter<$type>))]"
// symbol = "[EnumMember(Value = $key)]"
// ///
using System.Buffers;
using System.Globalization;
using System.Reflection;
using MessagePack;
using MessagePack.Formatters;
using MessagePack.Resolvers;

class Adapter : ICodec, IStreams, IReuse
{
    static readonly MessagePackSerializerOptions Options = Packing.Options([]);

    // The library keeps a scratch buffer for each thread.
    public byte[] Encode(Root value) => MessagePackSerializer.Serialize(value, Options);

    public Root Decode(byte[] data) => MessagePackSerializer.Deserialize<Root>(data, Options);

    public void EncodeStream(Root value, Stream output) => MessagePackSerializer.Serialize(output, value, Options);

    public Root DecodeStream(Stream input) => MessagePackSerializer.Deserialize<Root>(input, Options);

    public void EncodeReuse(Root value, IBufferWriter<byte> buffer) =>
        MessagePackSerializer.Serialize(buffer, value, Options);
}

static class Packing
{
    public static MessagePackSerializerOptions Options(IEnumerable<IMessagePackFormatter> more)
    {
        // What other languages read. By default a Guid is text, and a date counts days from the year 1.
        StaticCompositeResolver.Instance.Register(
            [new UuidFormatter(), new NullableFormatter<Guid>(), new DateFormatter(), new NullableFormatter<DateOnly>(), .. more],
            [StandardResolver.Instance]);
        // The depth is that of UntrustedData. Its slower hash is left out, as a Dictionary guards string keys itself.
        return new MessagePackSerializerOptions(StaticCompositeResolver.Instance)
            .WithSecurity(MessagePackSecurity.TrustedData.WithMaximumObjectGraphDepth(500));
    }
}

// Reads a symbol that it does not know as the enum's default value.
class OpenEnumFormatter<T> : IMessagePackFormatter<T> where T : struct, Enum
{
    static readonly T Unknown = (T)typeof(T).GetCustomAttribute<System.ComponentModel.DefaultValueAttribute>().Value;

    readonly EnumAsStringFormatter<T> known = new();

    public void Serialize(ref MessagePackWriter writer, T value, MessagePackSerializerOptions options) =>
        known.Serialize(ref writer, value, options);

    public T Deserialize(ref MessagePackReader reader, MessagePackSerializerOptions options)
    {
        try
        {
            return known.Deserialize(ref reader, options);
        }
        catch (ArgumentException)
        {
            return Unknown;
        }
    }
}

class UuidFormatter : IMessagePackFormatter<Guid>
{
    const int Length = 16;

    public void Serialize(ref MessagePackWriter writer, Guid value, MessagePackSerializerOptions options)
    {
        writer.WriteBinHeader(Length);
        value.TryWriteBytes(writer.GetSpan(Length), bigEndian: true, out _);
        writer.Advance(Length);
    }

    public Guid Deserialize(ref MessagePackReader reader, MessagePackSerializerOptions options)
    {
        var bytes = reader.ReadBytes().Value;
        return new(bytes.IsSingleSegment ? bytes.FirstSpan : bytes.ToArray(), bigEndian: true);
    }
}

class DateFormatter : IMessagePackFormatter<DateOnly>
{
    const int Length = 10;

    public void Serialize(ref MessagePackWriter writer, DateOnly value, MessagePackSerializerOptions options)
    {
        writer.WriteStringHeader(Length);
        value.TryFormat(writer.GetSpan(Length), out _, "O");
        writer.Advance(Length);
    }

    public DateOnly Deserialize(ref MessagePackReader reader, MessagePackSerializerOptions options) =>
        DateOnly.ParseExact(reader.ReadString(), "O", CultureInfo.InvariantCulture);
}
