using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using Limber.Native;
using UnityEngine;

namespace Limber.Tests
{
    /// <summary>Runs each public method of the classes named ...Checks in a scene of its own.</summary>
    static class Program
    {
        public static string Sources;

        // check SOURCES [PART_OF_NAME], or bench MOTION.limber COUNT
        static int Main(string[] arguments)
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            if (arguments[0] == "bench") return Bench.Run(arguments[1], int.Parse(arguments[2]));
            Sources = arguments[1];
            MethodInfo[] checks = Assembly.GetExecutingAssembly().GetTypes().Where(type => type.Name.EndsWith("Checks"))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(check => arguments.Length < 3 || check.Name.Contains(arguments[2])).ToArray();
            int failed = checks.Count(check => !Passes(check));
            Console.WriteLine($"{checks.Length - failed} of {checks.Length} passed");
            return failed == 0 && checks.Length > 0 ? 0 : 1;
        }

        static bool Passes(MethodInfo check)
        {
            Avatars.Motion.Load();
            int open = Handle.OpenCount;
            var clock = System.Diagnostics.Stopwatch.StartNew();
            try
            {
                check.Invoke(null, null);
                Player.UnloadScene();
                Expect.That(Debug.Faults.Count == 0, string.Join("\n", Debug.Faults));
                Expect.That(Handle.OpenCount <= open, $"{Handle.OpenCount - open} handles are left open");
                Console.WriteLine($"ok     {check.Name} ({clock.ElapsedMilliseconds} ms)");
                return true;
            }
            catch (Exception error)
            {
                Console.WriteLine($"FAILED {check.Name}: {error.InnerException ?? error}");
                Player.UnloadScene();
                Debug.Faults.Clear();
                return false;
            }
        }

        public static void Play(float seconds, Action afterFrame = null, int rate = 60)
        {
            for (int frame = Mathf.RoundToInt(seconds * rate); frame > 0; --frame)
            {
                Player.Step(1f / rate);
                afterFrame?.Invoke();
            }
        }
    }

    static class Expect
    {
        public static void That(bool holds, string otherwise)
        {
            if (!holds) throw new Exception(otherwise);
        }

        public static void Near(float actual, float expected, float within)
        {
            if (!(Math.Abs(actual - expected) <= within)) throw new Exception($"{actual} is not within {within} of {expected}");
        }

        public static void Near(Vector3 actual, Vector3 expected, float within)
        {
            if (!((actual - expected).magnitude <= within)) throw new Exception($"{actual} is not within {within} of {expected}");
        }

        /// <summary>The console has one error or warning, which is then cleared.</summary>
        public static void Logged(string part)
        {
            That(Debug.Faults.Count == 1 && Debug.Faults[0].Contains(part), $"'{part}' is not [{string.Join(", ", Debug.Faults)}]");
            Debug.Faults.Clear();
        }

        public static void NoGarbage(float seconds)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            Program.Play(seconds);
            long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
            GC.KeepAlive(new byte[8]);
            That(GC.GetAllocatedBytesForCurrentThread() > before, "allocations cannot be counted here");
            That(bytes == 0, $"{bytes} bytes were allocated");
        }
    }

    /// <summary>What answers.cpp has written.</summary>
    sealed class Answers : BinaryReader
    {
        public Answers(string name) : base(new MemoryStream(File.ReadAllBytes(name))) { }

        public bool HasMore => BaseStream.Position < BaseStream.Length;
        public Vector3 ReadRaw() => new Vector3(ReadSingle(), ReadSingle(), ReadSingle());
        public Vector3 ReadForUnity() => Avatars.Reflected(ReadRaw());

        public void ExpectPose(Transform[] joints, Transform origin)
        {
            foreach (Transform joint in joints) Expect.Near(joint.position, origin.position + origin.rotation * ReadForUnity(), 0.001f);
        }
    }
}
