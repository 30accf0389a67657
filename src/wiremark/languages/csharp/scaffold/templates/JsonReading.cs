using System.Reflection;
using System.Text.Json;
using System.Text.Json.Serialization;

// The library would read a time with an offset as local time.
class UtcConverter : JsonConverter<DateTime>
{
    public override void Write(Utf8JsonWriter writer, DateTime value, JsonSerializerOptions options) =>
        writer.WriteStringValue(value);

    public override DateTime Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) =>
        TimeText.Parse(Spelled.Text(ref reader));
}

// For a class whose JSON is just the value of the property that is set. The first that fits is read.
class UnwrappedConverter<T> : JsonConverter<T> where T : class, new()
{
    static readonly PropertyInfo[] Properties = typeof(T).GetProperties();
    static readonly string[] Keys = Array.ConvertAll(
        Properties, each => each.GetCustomAttribute<JsonPropertyNameAttribute>()?.Name ?? each.Name);

    JsonSerializerOptions[]? byProperty;

    // The other form is an object of that property's key alone. It tells apart values that look alike.
    public bool ReadsKey { get; init; }

    public bool WritesKey { get; init; }

    public override void Write(Utf8JsonWriter writer, T value, JsonSerializerOptions options)
    {
        int at = Math.Max(Array.FindIndex(Properties, each => each.GetValue(value) != null), 0);
        if (WritesKey)
        {
            writer.WriteStartObject();
            writer.WritePropertyName(Keys[at]);
        }
        JsonSerializer.Serialize(writer, Properties[at].GetValue(value), Properties[at].PropertyType, OptionsOf(at, options));
        if (WritesKey)
        {
            writer.WriteEndObject();
        }
    }

    public override T Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options)
    {
        var json = JsonElement.ParseValue(ref reader);
        var candidates = Enumerable.Range(0, Properties.Length).Select(at => (At: at, Json: json)).ToList();
        if (ReadsKey && json.ValueKind == JsonValueKind.Object && json.EnumerateObject().ToArray() is [var only]
            && Array.IndexOf(Keys, only.Name) is var keyed and >= 0)
        {
            candidates.Insert(0, (keyed, only.Value));
        }
        for (int tried = 0; ; tried++)
        {
            var (at, held) = candidates[tried];
            try
            {
                var value = new T();
                Properties[at].SetValue(value, held.Deserialize(Properties[at].PropertyType, OptionsOf(at, options)));
                return value;
            }
            catch (Exception error) when (error is JsonException or FormatException && tried + 1 < candidates.Count)
            {
                // The next may take it.
            }
        }
    }

    JsonSerializerOptions OptionsOf(int at, JsonSerializerOptions options) =>
        (byProperty ??= Array.ConvertAll(Properties, each => AsItsAttributesAsk(each, options)))[at];

    static JsonSerializerOptions AsItsAttributesAsk(PropertyInfo property, JsonSerializerOptions options)
    {
        var copy = new JsonSerializerOptions(options);
        copy.NumberHandling = property.GetCustomAttribute<JsonNumberHandlingAttribute>()?.Handling ?? options.NumberHandling;
        if (property.GetCustomAttribute<JsonConverterAttribute>()?.ConverterType is { } converter)
        {
            // That of a list or a map names the converter of its elements.
            var own = converter.IsSubclassOf(typeof(JsonConverterFactory)) ? converter.GenericTypeArguments[0] : converter;
            copy.Converters.Insert(0, (JsonConverter)Activator.CreateInstance(own));
        }
        return copy;
    }
}

// The library would take the codec's map for a list.
class MapConverter<T> : JsonConverter<CustomMap<T>>
{
    public override void Write(Utf8JsonWriter writer, CustomMap<T> value, JsonSerializerOptions options) =>
        JsonSerializer.Serialize(writer, value.ToDictionary(entry => entry.Key, entry => entry.Value), options);

    public override CustomMap<T> Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options)
    {
        var entries = JsonSerializer.Deserialize<Dictionary<string, T>>(ref reader, options);
        var map = new CustomMap<T>(entries.Count);
        foreach (var (key, item) in entries)
        {
            map.Add(key, item);
        }
        return map;
    }
}
