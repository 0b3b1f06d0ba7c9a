// Each line of input names a unit and gives its arguments. Each line of output is its answer.
using System;
using System.Text;
using static Codecs;

static class Driver
{
    static string[] words;
    static int taken;
    static readonly StringBuilder output = new StringBuilder();

    static ulong next() => ulong.Parse(words[taken++]);
    static long next_long() => unchecked((long)next());
    static float next_float() => BitConverter.Int32BitsToSingle(unchecked((int)next()));
    static void show(ulong n) => output.Append(' ').Append(n);
    static void show_long(long n) => show(unchecked((ulong)n));
    static void show_float(float x) => show(float.IsNaN(x) ? 0x7FC00000 : unchecked((uint)BitConverter.SingleToInt32Bits(x)));

    // Anything allocated between these two spoils the answer.
    static long allocated;
    static void start() => allocated = GC.GetAllocatedBytesForCurrentThread();
    static void stop()
    {
        if (GC.GetAllocatedBytesForCurrentThread() != allocated) output.Append(" allocated");
    }

GLUE

    static void Main()
    {
        Action[] jobs = {JOBS};
        start();
        stop(); // their own first calls allocate
        output.Clear();
        for (string line; (line = Console.ReadLine()) != null; output.Append('\n'))
        {
            words = line.Split(' ');
            taken = 0;
            jobs[next()]();
        }
        Console.Write(output);
    }
}
