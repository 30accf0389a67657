// /// wiremark
// wire_format = "avro"
// core = true
// usual = true
// version = "1.12.2"
// dependencies = ["Apache.Avro@$version"]
// offers = ["own", "peek", "stream"]
// idl = "avro"
// unsafe_if_recursive = "it has no limit on nesting, and overflows the stack"
// ///
using Avro.Generic;
using Avro.IO;

class Adapter : Mapped, IPeek, IStreams
{
    // These two look at the schema once, where GenericWriter and GenericReader do for each value.
    readonly GenericDatumWriter<GenericRecord> writer = new(Mapping.Schema_Root);
    readonly GenericDatumReader<GenericRecord> reader;
    readonly MemoryStream bytes = new();
    readonly BinaryEncoder encoder;
    DatumReader<GenericRecord>? peeker;

    public Adapter() : this(Mapping.WriterSchema) { }

    /// <summary>Decodes what was written with another version of the schema, given as its JSON.</summary>
    public Adapter(string writerSchema) : this(Mapping.Parse(writerSchema, new())) { }

    Adapter(Avro.Schema writerSchema)
    {
        reader = new(writerSchema, Mapping.Schema_Root);
        encoder = new(bytes);
    }

    public override byte[] EncodeOwn(GenericRecord own)
    {
        bytes.SetLength(0);
        writer.Write(own, encoder);
        return bytes.ToArray();
    }

    public override GenericRecord DecodeOwn(byte[] data) => reader.Read(null, Decoder(data));

    public Last Peek(byte[] data)
    {
        // GenericDatumReader overflows the stack when it plans to skip a record that holds itself.
        peeker ??= Mapping.IsRecursive
            ? new GenericReader<GenericRecord>(Mapping.Schema_Root, Mapping.Schema_Last)
            : new GenericDatumReader<GenericRecord>(Mapping.Schema_Root, Mapping.Schema_Last);
        return Mapping.LowerLast(peeker.Read(null, Decoder(data)));
    }

    public void EncodeStream(Root value, Stream output) => writer.Write(Lift(value), new BinaryEncoder(output));

    public Root DecodeStream(Stream input) => Lower(reader.Read(null, new BinaryDecoder(input)));

    static BinaryDecoder Decoder(byte[] data) => new(new MemoryStream(data, false));
}
