// /// wiremark
// # For its reader and writer of XML, which unlike XmlWriter's can be reused and take any character.
// extends = "datacontract-xml"
// logical_types = true
//
// [types]
// usings = ["System.Xml.Serialization"]
// struct = "[XmlType($measured_name)]"
// field = "[XmlElement($key)]"
// omitted_field = ""
// collection_field = "[XmlArray($key)]"
// enum = "[XmlType($measured_name)]"
// symbol = "[XmlEnum($key)]"
// fills_collections = true
// map = "XmlMap<$element>"
// ///
using System.Collections;
using System.Xml;
using System.Xml.Serialization;

class Adapter : Base
{
    readonly XmlSerializer serializer = new(typeof(Root));
    XmlSerializer? last;

    public override Last Peek(byte[] data) =>
        (Last)(last ??= new(typeof(Last), new XmlRootAttribute("Root"))).Deserialize(Reader(data));

    protected override void Write(XmlDictionaryWriter to, Root value) => serializer.Serialize(to, value);

    protected override Root Read(XmlDictionaryReader from) => (Root)serializer.Deserialize(from);
}

// XmlSerializer refuses a Dictionary, but takes a collection of pairs that is backed by one.
public sealed class XmlMap<T>(int capacity) : IEnumerable<XmlPair<T>>
{
    readonly Dictionary<string, T> entries = new(capacity);

    public XmlMap() : this(0) { }

    public int Count => entries.Count;

    public void Add(string key, T value) => entries.Add(key, value);

    public void Add(XmlPair<T> pair) => entries.Add(pair.Key, pair.Value);

    public IEnumerator<XmlPair<T>> GetEnumerator()
    {
        foreach (var (key, value) in entries)
        {
            yield return new() { Key = key, Value = value };
        }
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

public sealed class XmlPair<T>
{
    public string Key;
    public T Value;
}
