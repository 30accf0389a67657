// /// wiremark
// extends = "datacontract-xml"
// wire_format = "json"
// logical_types = true
// note = "it writes an enum or a decimal as a number, and bytes as a list of numbers"
//
// [keys]
// # __type is its own, and it reads _x0020_ and the like as XML's escapes.
// pattern = '(?s)(?!__type$|.*_[xX][0-9A-Fa-f]{4}).+'
// bare = ["root"]
// ///
using System.Globalization;
using System.Runtime.Serialization.Json;
using System.Text;
using System.Xml;

class Adapter : Base
{
    static readonly DataContractJsonSerializerSettings Settings = new()
    {
        // By default a map is a list of pairs, and a time is "/Date(milliseconds)/".
        UseSimpleDictionaryFormat = true,
        // It takes one format for all times.
        DateTimeFormat = Schema.TimeFormat is null
            ? new("yyyy-MM-dd'T'HH:mm:ss.FFFFFFFK")
            : new(Schema.TimeFormat) { DateTimeStyles = DateTimeStyles.AssumeUniversal | DateTimeStyles.AdjustToUniversal },
    };

    readonly DataContractJsonSerializer serializer = new(typeof(Bare), Settings);
    readonly DataContractJsonSerializer last = new(typeof(Last), Settings);

    public override Last Peek(byte[] data) => (Last)last.ReadObject(Reader(data));

    protected override void Write(XmlDictionaryWriter to, Root value) => serializer.WriteObject(to, Schema.Unwrap(value));

    protected override Root Read(XmlDictionaryReader from) => Schema.Wrap((Bare)serializer.ReadObject(from));

    protected override XmlDictionaryWriter Writer(Stream output)
    {
        (writer as IXmlJsonWriterInitializer)?.SetOutput(output, Encoding.UTF8, false);
        return writer ??= JsonReaderWriterFactory.CreateJsonWriter(output, Encoding.UTF8, false);
    }

    protected override XmlDictionaryReader Reader(byte[] data)
    {
        (reader as IXmlJsonReaderInitializer)?.SetInput(data, 0, data.Length, null, Quotas, null);
        return reader ??= JsonReaderWriterFactory.CreateJsonReader(data, Quotas);
    }

    protected override XmlDictionaryReader Reader(Stream input)
    {
        (reader as IXmlJsonReaderInitializer)?.SetInput(input, null, Quotas, null);
        return reader ??= JsonReaderWriterFactory.CreateJsonReader(input, Quotas);
    }
}
