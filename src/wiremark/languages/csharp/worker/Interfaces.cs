using System.Buffers;

namespace Wiremark;

/// <summary>What every adapter implements, but for a direction that its header lacks.</summary>
interface ICodec
{
    byte[] Encode(Root value) => throw new NotSupportedException("the codec has no Encode");

    Root Decode(byte[] data) => throw new NotSupportedException("the codec has no Decode");
}

/// <summary>The offer `own`: a library with types of its own.</summary>
interface IOwnTypes<T> where T : class
{
    T Lift(Root value);

    Root Lower(T own);

    byte[] EncodeOwn(T own);

    T DecodeOwn(byte[] data);
}

/// <summary>The offer `peek`: reading the last field alone.</summary>
interface IPeek
{
    Last Peek(byte[] data);
}

/// <summary>The offer `stream`: one record a stream, which is flushed and left open.</summary>
interface IStreams
{
    void EncodeStream(Root value, Stream output);

    Root DecodeStream(Stream input);
}

/// <summary>The offer `reuse`: encoding into the caller's buffer, which is empty.</summary>
interface IReuse
{
    void EncodeReuse(Root value, IBufferWriter<byte> buffer);
}
