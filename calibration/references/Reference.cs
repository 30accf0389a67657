using System.Diagnostics;
using System.Runtime;
using System.Runtime.CompilerServices;

// A codec as a plain Stopwatch loop would time it. Prints the mean nanoseconds per call.
static class Reference
{
    static readonly TimeSpan LeastWarmUp = TimeSpan.FromSeconds(1), MostWarmUp = TimeSpan.FromSeconds(10);
    // Longer than the 100 ms that the runtime waits before it promotes a method.
    static readonly TimeSpan Quiet = TimeSpan.FromSeconds(0.4);
    static readonly TimeSpan Measured = TimeSpan.FromSeconds(1.2);

    // Results are stored here, or an inlined codec could keep them on the stack.
    public static object kept;

    static void Main(string[] arguments)
    {
        ICodec codec = new Adapter();
        var input = new FloorInput(File.ReadAllBytes(Environment.GetEnvironmentVariable("RECORD")));
        Root value = Floor.Read(ref input);
        byte[] data = codec.Encode(value);
        Action<int> batch = arguments[0] == "encode"
            ? calls => Encode(codec, value, calls)
            : calls => Decode(codec, data, calls);

        int size = WarmUp(batch);
        long total = 0;
        var watch = Stopwatch.StartNew();
        for (; watch.Elapsed < Measured; total += size)
        {
            batch(size);
        }
        Console.WriteLine(watch.Elapsed.TotalNanoseconds / total);
    }

    // Runs until the JIT has compiled nothing for a while. Returns the calls that take about 1 ms.
    static int WarmUp(Action<int> batch)
    {
        var (watch, quiet) = (Stopwatch.StartNew(), Stopwatch.StartNew());
        long compiled = 0;
        int size = 1;
        while (watch.Elapsed < LeastWarmUp || quiet.Elapsed < Quiet)
        {
            var before = watch.Elapsed;
            batch(size);
            size = (watch.Elapsed - before).TotalMilliseconds < 1 ? size * 2 : Math.Max(size - size / 4, 1);
            if (JitInfo.GetCompiledMethodCount() is var count && count != compiled)
            {
                compiled = count;
                quiet.Restart();
            }
            if (watch.Elapsed > MostWarmUp)
            {
                throw new TimeoutException("the JIT is still compiling");
            }
        }
        return size;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Encode(ICodec codec, Root value, int calls)
    {
        while (calls-- > 0)
        {
            kept = codec.Encode(value);
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Decode(ICodec codec, byte[] data, int calls)
    {
        while (calls-- > 0)
        {
            kept = codec.Decode(data);
        }
    }
}
