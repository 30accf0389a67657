// /// wiremark
// wire_format = "msgpack"
// version = "1.0.1"
// dependencies = ["MsgPack.Cli@$version"]
// offers = ["stream"]
// threads = "shared"
// logical_types = true
// unsafe = "deep nesting overflows its stack, and a huge count can hang it; it has no limit to set"
// note = "it writes a struct as an array, without keys, which is the library's default"
//
// [types]
// usings = ["MsgPack.Serialization", "System.Runtime.Serialization"]
// field = "[MessagePackMember($index)]"
// symbol = "[EnumMember(Value = $key)]"
// ///
using System.Reflection;
using System.Runtime.Serialization;
using MsgPack;
using MsgPack.Serialization;

class Adapter : ICodec, IStreams
{
    readonly MessagePackSerializer<Root> root = Packing.Context(SerializationMethod.Array).GetSerializer<Root>();

    public byte[] Encode(Root value) => Packing.ToBytes(root, value);

    public Root Decode(byte[] data) => root.UnpackSingleObject(data);

    public void EncodeStream(Root value, Stream output) => root.Pack(output, value);

    public Root DecodeStream(Stream input) => root.Unpack(input);
}

static class Packing
{
    [ThreadStatic] static byte[]? scratch;

    public static IEnumerable<Type> PlainTypes => typeof(Root).Assembly.GetTypes().Where(type => type.Namespace == typeof(Root).Namespace);

    public static SerializationContext Context(SerializationMethod method)
    {
        var context = new SerializationContext { SerializationMethod = method };
        context.Serializers.RegisterOverride(new UuidSerializer(context));
        context.Serializers.RegisterOverride(new DateSerializer(context));
        foreach (var type in PlainTypes.Where(type => type.IsEnum))
        {
            Register(context, typeof(SymbolSerializer<>), type);
        }
        foreach (var type in PlainTypes.Where(type => type.IsClass && type.GetProperties() is []))
        {
            Register(context, typeof(EmptySerializer<>), type);
        }
        return context;
    }

    public static void Register(SerializationContext context, Type serializer, Type type) =>
        typeof(SerializerRepository).GetMethod(nameof(SerializerRepository.RegisterOverride)).MakeGenericMethod(type)
            .Invoke(context.Serializers, [Activator.CreateInstance(serializer.MakeGenericType(type), context)]);

    // PackSingleObject would grow a new buffer from 256 bytes.
    public static byte[] ToBytes<T>(MessagePackSerializer<T> serializer, T value)
    {
        var packer = Packer.Create(scratch ?? new byte[256], true, PackerCompatibilityOptions.None);
        serializer.PackTo(packer, value);
        scratch = packer.GetFinalBuffer();
        return packer.GetResultBytes().ToArray();
    }
}

// It refuses a class with no members.
class EmptySerializer<T>(SerializationContext context) : MessagePackSerializer<T>(context) where T : new()
{
    protected override void PackToCore(Packer packer, T value) =>
        _ = OwnerContext.SerializationMethod == SerializationMethod.Map ? packer.PackMapHeader(0) : packer.PackArrayHeader(0);

    protected override T UnpackFromCore(Unpacker unpacker)
    {
        // Disposing of it skips the members that a later version has added.
        using var members = unpacker.ReadSubtree();
        return new();
    }
}

// Its own has the first three numbers little-endian, which other languages would misread.
class UuidSerializer(SerializationContext context) : MessagePackSerializer<Guid>(context)
{
    protected override void PackToCore(Packer packer, Guid value) => packer.PackBinary(value.ToByteArray(bigEndian: true));

    protected override Guid UnpackFromCore(Unpacker unpacker) => new(unpacker.LastReadData.AsBinary(), bigEndian: true);
}

// It is older than DateOnly.
class DateSerializer(SerializationContext context) : MessagePackSerializer<DateOnly>(context)
{
    protected override void PackToCore(Packer packer, DateOnly value) => packer.PackString(value.ToString("O"));

    protected override DateOnly UnpackFromCore(Unpacker unpacker) => DateOnly.ParseExact(unpacker.LastReadData.AsString(), "O");
}

// Its own writes the identifier, and has no attribute for another name.
class SymbolSerializer<T>(SerializationContext context) : MessagePackSerializer<T>(context) where T : struct, Enum
{
    static readonly Dictionary<T, string> Symbols = Enum.GetValues<T>().ToDictionary(
        value => value, value => typeof(T).GetField(value.ToString()).GetCustomAttribute<EnumMemberAttribute>().Value);
    static readonly Dictionary<string, T> Values = Symbols.ToDictionary(each => each.Value, each => each.Key);

    protected override void PackToCore(Packer packer, T value) => packer.PackString(Symbols[value]);

    protected override T UnpackFromCore(Unpacker unpacker) => Values[unpacker.LastReadData.AsString()];
}
