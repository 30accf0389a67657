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

    JsonSerializerOptions[]? byProperty;

    public override void Write(Utf8JsonWriter writer, T value, JsonSerializerOptions options)
    {
        int at = Math.Max(Array.FindIndex(Properties, each => each.GetValue(value) != null), 0);
        JsonSerializer.Serialize(writer, Properties[at].GetValue(value), Properties[at].PropertyType, OptionsOf(at, options));
    }

    public override T Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options)
    {
        using var document = JsonDocument.ParseValue(ref reader);
        var value = new T();
        for (int at = 0; ; at++)
        {
            try
            {
                Properties[at].SetValue(value, document.Deserialize(Properties[at].PropertyType, OptionsOf(at, options)));
                return value;
            }
            catch (Exception error) when (error is JsonException or FormatException && at + 1 < Properties.Length)
            {
                // The next property may take it.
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
