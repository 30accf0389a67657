namespace Wiremark;

enum JsonKind { Bool, Number, String, List, Object }

/// <summary>A value of mixed kinds, for a codec that writes just the alternative it holds.</summary>
interface IMixed
{
    (JsonKind Kind, object Value) Held();

    void Hold(JsonKind kind, object held);

    /// <summary>The type of the alternative of this kind, or null if there is none.</summary>
    static abstract Type? TypeOf(JsonKind kind);
}
