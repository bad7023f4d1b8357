// The structs and functions of limber_editor.h that the package uses.

using System;
using System.Runtime.InteropServices;
using Limber.Native;

#pragma warning disable 649 // The library assigns them.

namespace Limber.Editing
{
    struct Take
    {
        public uint size;
        public int jointCount;
        public IntPtr name, joints, poses, tags;
        public int tagCount, frameCount;
        public float framesPerSecond;
        public int firstFrame, lastFrame, mirror, loop, isAction;
        public float bias;
    }

    struct BakeSettings
    {
        public uint size;
        public int featureCount;
        public IntPtr features, progress, user, feet;
        public int footCount, trunk;
        public float unit, facing;
    }

    struct LearnSettings
    {
        public uint size;
        public float minutes;
        public uint seed;
        public int threads;
        public IntPtr progress, user;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    delegate int ProgressCallback(IntPtr user, float done, IntPtr activity);

    static unsafe class EditorApi
    {
        const string Library = "limber_editor";

        public static void Check(Result result)
        {
            if (result == Result.Cancelled) throw new OperationCanceledException();
            if (result != Result.Ok) throw new LimberException(Text.Read(limber_editor_last_error()));
        }

        [DllImport(Library)] static extern IntPtr limber_editor_last_error();
        [DllImport(Library)] public static extern Result limber_editor_take_defaults(out Take take, IntPtr size);
        [DllImport(Library)] public static extern Result limber_editor_bake_defaults(out BakeSettings settings, IntPtr size);
        [DllImport(Library)] public static extern Result limber_editor_learn_defaults(out LearnSettings settings, IntPtr size);
        [DllImport(Library)] public static extern Result limber_editor_bake(Take* takes, int count, ref BakeSettings settings, out IntPtr output);
        [DllImport(Library)] public static extern Result limber_editor_bake_samples(ref BakeSettings settings, out IntPtr output);
        [DllImport(Library)] public static extern Result limber_editor_learn(byte* bytes, IntPtr size, ref LearnSettings settings, out IntPtr output);
        [DllImport(Library)] public static extern Result limber_editor_output_bytes(IntPtr output, out IntPtr bytes, out IntPtr size);
        [DllImport(Library)] public static extern Result limber_editor_output_report(IntPtr output, out IntPtr report);
        [DllImport(Library)] public static extern void limber_editor_output_destroy(IntPtr output);
    }
}
