using System.Collections;
using System.Reflection;
using LibraryNamespace;

// Each record must come back the same from the codec, and from JSON.
var codec = new Adapter();
string[] lines = File.ReadAllLines(Path.Combine(AppContext.BaseDirectory, "records.jsonl"));
int failures = 0;
foreach (var (index, line) in lines.Index())
{
    var record = RecordJson.FromJson(line);
    var problems = Differences("decoded", record, codec.Decode(codec.Encode(record)))
        .Concat(Differences("json", record, RecordJson.FromJson(RecordJson.ToJson(record))));
    foreach (string problem in problems)
    {
        // MSBuild shows a line of this form as an error.
        Console.WriteLine($"records.jsonl({index + 1}): error: {problem}");
        failures++;
    }
}
Console.WriteLine($"Round trip of {lines.Length} records: {failures} differences");
return failures == 0 && lines.Length > 0 ? 0 : 1;

static IEnumerable<string> Differences(string path, object? expected, object? actual)
{
    if (expected is null || actual is null || expected is IFormattable or string or bool)
    {
        return Schema.LosesEmpty ? Unlike(path, OrNull(expected), OrNull(actual)) : Unlike(path, expected, actual);
    }
    if (expected is IEnumerable items)
    {
        object?[] before = [.. items], after = [.. (IEnumerable)actual];
        return before.Length == after.Length
            ? before.SelectMany((item, index) => Differences($"{path}[{index}]", item, after[index]))
            : Unlike($"{path}.Count", before.Length, after.Length);
    }
    const BindingFlags members = BindingFlags.Public | BindingFlags.Instance;
    var type = expected.GetType();
    return
    [
        .. type.GetProperties(members).SelectMany(each => Differences($"{path}.{each.Name}", each.GetValue(expected), each.GetValue(actual))),
        .. type.GetFields(members).SelectMany(each => Differences($"{path}.{each.Name}", each.GetValue(expected), each.GetValue(actual))),
    ];
}

static string[] Unlike(string path, object? expected, object? actual) =>
    Equals(expected, actual) ? [] : [$"{path} is {actual ?? "null"}, not {expected ?? "null"}"];

// The format cannot tell an empty list or map from a missing one.
static object? OrNull(object? value) =>
    value is IEnumerable items and not (string or byte[]) && !items.GetEnumerator().MoveNext() ? null : value;
