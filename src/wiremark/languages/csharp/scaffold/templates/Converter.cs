using System.Buffers.Binary;
using System.Text;
using LibraryNamespace;

if (args is not ["encode" or "decode"])
{
    Console.Error.WriteLine("Give encode or decode. Either reads standard input and writes standard output.");
    return 2;
}

var codec = new Adapter();
var utf8 = new UTF8Encoding(encoderShouldEmitUTF8Identifier: false, throwOnInvalidBytes: true);
using var input = new BufferedStream(Console.OpenStandardInput());
using var output = new BufferedStream(Console.OpenStandardOutput());
bool encodes = args[0] == "encode";
long position = 1;
try
{
    if (encodes)
    {
        EncodeLines();
    }
    else
    {
        DecodeRecords();
    }
    return 0;
}
catch (Exception error)
{
    Console.Error.WriteLine($"{(encodes ? "line" : "record")} {position}: {error.Message}");
    return 1;
}

void EncodeLines()
{
    // Latin-1 keeps every byte, so bad UTF-8 is found on its own line and not while reading ahead.
    using var lines = new StreamReader(input, Encoding.Latin1, detectEncodingFromByteOrderMarks: false, leaveOpen: true);
    Span<byte> prefix = stackalloc byte[sizeof(uint)];
    for (; lines.ReadLine() is { } line; position++)
    {
        string json = utf8.GetString(Encoding.Latin1.GetBytes(line)).TrimStart('\uFEFF');
        if (!string.IsNullOrWhiteSpace(json))
        {
            byte[] data = codec.Encode(RecordJson.FromJson(json));
            BinaryPrimitives.WriteInt32BigEndian(prefix, data.Length);
            output.Write(prefix);
            output.Write(data);
        }
    }
}

void DecodeRecords()
{
    Span<byte> prefix = stackalloc byte[sizeof(uint)];
    for (; input.Read(prefix[..1]) > 0; position++)
    {
        input.ReadExactly(prefix[1..]);
        uint length = BinaryPrimitives.ReadUInt32BigEndian(prefix);
        var data = length <= Array.MaxLength ? new byte[length] : throw new InvalidDataException($"a length of {length} is too large");
        input.ReadExactly(data);
        output.Write(utf8.GetBytes(RecordJson.ToJson(codec.Decode(data)) + "\n"));
    }
}
