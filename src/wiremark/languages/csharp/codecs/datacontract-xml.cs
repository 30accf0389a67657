// /// wiremark
// wire_format = "xml"
// offers = ["peek", "stream"]
// logical_types = true
//
// [keys]
// # XML names, in the alphabets that every edition of XML allows.
// pattern = '(?![0-9.-])[0-9.A-Za-z_À-ÖØ-öø-ÿΑ-ΡΣ-Ωα-ωА-я一-龥-]+'
//
// [types]
// usings = ["System.Runtime.Serialization"]
// # The names that it would choose itself. They are on the wire, so a scaffold must keep them.
// struct = '[DataContract(Name = $measured_name, Namespace = "http://schemas.datacontract.org/2004/07/Plain")]'
// field = "[DataMember(Name = $key, Order = $position)]"
// omitted_field = "[DataMember(Name = $key, Order = $position, EmitDefaultValue = false)]"
// enum = '[DataContract(Name = $measured_name, Namespace = "http://schemas.datacontract.org/2004/07/Plain")]'
// symbol = "[EnumMember(Value = $key)]"
// symbol_pattern = '(?s).+'
// ///
using System.Runtime.Serialization;
using System.Text;
using System.Xml;

// One reader and one writer are set to each message in turn, as WCF does with its own.
class Adapter : ICodec, IPeek, IStreams
{
    // The default quotas stop at 32 levels and at strings of 8,192 characters. With no limit on the
    // depth, nested elements overflow the stack. A level of a map takes two.
    protected static readonly XmlDictionaryReaderQuotas Quotas = new()
    {
        MaxDepth = 512,
        MaxStringContentLength = int.MaxValue,
        MaxArrayLength = int.MaxValue,
        MaxBytesPerRead = int.MaxValue,
        MaxNameTableCharCount = int.MaxValue,
    };

    readonly DataContractSerializer serializer = new(typeof(Root));
    readonly DataContractSerializer last = new(typeof(Last));
    readonly MemoryStream bytes = new();
    protected XmlDictionaryWriter? writer;
    protected XmlDictionaryReader? reader;

    public byte[] Encode(Root value)
    {
        bytes.SetLength(0);
        EncodeStream(value, bytes);
        return bytes.ToArray();
    }

    public Root Decode(byte[] data) => Read(Reader(data));

    public virtual Last Peek(byte[] data) => (Last)last.ReadObject(Reader(data), verifyObjectName: false);

    public void EncodeStream(Root value, Stream output)
    {
        Write(Writer(output), value);
        writer.Flush();
    }

    public Root DecodeStream(Stream input) => Read(Reader(input));

    protected virtual void Write(XmlDictionaryWriter to, Root value) => serializer.WriteObject(to, value);

    protected virtual Root Read(XmlDictionaryReader from) => (Root)serializer.ReadObject(from);

    protected virtual XmlDictionaryWriter Writer(Stream output)
    {
        (writer as IXmlTextWriterInitializer)?.SetOutput(output, Encoding.UTF8, false);
        return writer ??= XmlDictionaryWriter.CreateTextWriter(output, Encoding.UTF8, false);
    }

    protected virtual XmlDictionaryReader Reader(byte[] data)
    {
        (reader as IXmlTextReaderInitializer)?.SetInput(data, 0, data.Length, null, Quotas, null);
        return reader ??= XmlDictionaryReader.CreateTextReader(data, Quotas);
    }

    protected virtual XmlDictionaryReader Reader(Stream input)
    {
        (reader as IXmlTextReaderInitializer)?.SetInput(input, null, Quotas, null);
        return reader ??= XmlDictionaryReader.CreateTextReader(input, Quotas);
    }
}
