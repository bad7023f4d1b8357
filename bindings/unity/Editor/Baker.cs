using System;
using System.Linq;
using System.Runtime.InteropServices;
using Limber.Native;

namespace Limber.Editing
{
    public sealed class BakedMotion
    {
        /// <summary>A .limber file.</summary>
        public byte[] bytes;
        /// <summary>How exact it is, what was left out, and what the clips lack.</summary>
        public string report;
    }

    /// <summary>Is told the share that is done. Returning false throws OperationCanceledException from the work.</summary>
    public delegate bool BakeProgress(float done, string activity);

    /// <summary>Makes motion files in memory, for the menus and for build scripts.</summary>
    public static unsafe class Baker
    {
        delegate Result Work(IntPtr progress, out IntPtr output);

        public static BakedMotion Bake(MotionRecipe recipe, BakeProgress progress = null)
        {
            if (recipe.model == null) throw new LimberException($"{recipe.name}: has no model; choose a Humanoid one");
            TaggedClip[] uses = recipe.clips.Select(clip => new TaggedClip { clip = clip })
                .Concat(recipe.taggedClips).Where(use => use.clip != null).ToArray();
            if (uses.Length == 0) throw new LimberException($"{recipe.name}: has no clips; add some");

            BakedMotion baked;
            using (var sampler = new ClipSampler(recipe.model))
            {
                var takes = new Take[uses.Length];
                for (int index = 0; index < uses.Length; ++index)
                {
                    if (progress != null && !progress((float)index / uses.Length, $"Playing {uses[index].clip.name}"))
                        throw new OperationCanceledException();
                    takes[index] = sampler.Sample(uses[index]);
                }
                baked = Run(progress, (IntPtr callback, out IntPtr output) =>
                {
                    BakeSettings settings = SettingsWith(callback);
                    fixed (Take* first = takes) return EditorApi.limber_editor_bake(first, takes.Length, ref settings, out output);
                });
            }
            if (recipe.learnMinutes <= 0) return baked;
            BakedMotion learned = Learn(baked.bytes, recipe.learnMinutes, progress);
            learned.report += "\nBefore learning: " + baked.report;
            return learned;
        }

        /// <summary>The built-in takes: standing, walking, running, turning and strafing.</summary>
        public static BakedMotion BakeSamples(BakeProgress progress = null) =>
            Run(progress, (IntPtr callback, out IntPtr output) =>
            {
                BakeSettings settings = SettingsWith(callback);
                return EditorApi.limber_editor_bake_samples(ref settings, out output);
            });

        /// <summary>Trains the networks that stand in for a baked file, at a small part of its size.</summary>
        public static BakedMotion Learn(byte[] searched, float minutes, BakeProgress progress = null) =>
            Run(progress, (IntPtr callback, out IntPtr output) =>
            {
                EditorApi.Check(EditorApi.limber_editor_learn_defaults(out LearnSettings settings, (IntPtr)sizeof(LearnSettings)));
                settings.minutes = minutes;
                settings.progress = callback;
                fixed (byte* first = searched)
                    return EditorApi.limber_editor_learn(first, (IntPtr)searched.Length, ref settings, out output);
            });

        static BakeSettings SettingsWith(IntPtr progress)
        {
            EditorApi.Check(EditorApi.limber_editor_bake_defaults(out BakeSettings settings, (IntPtr)sizeof(BakeSettings)));
            settings.progress = progress;
            return settings;
        }

        static BakedMotion Run(BakeProgress progress, Work work)
        {
            Exception fault = null;
            ProgressCallback callback = (user, done, activity) =>
            {
                try
                {
                    return progress == null || progress(done, Text.Read(activity)) ? 1 : 0;
                }
                catch (Exception error) // It must not unwind through the library.
                {
                    fault = error;
                    return 0;
                }
            };
            Result result = work(Marshal.GetFunctionPointerForDelegate(callback), out IntPtr output);
            GC.KeepAlive(callback);
            try
            {
                if (fault != null) throw new InvalidOperationException("the progress callback failed", fault);
                EditorApi.Check(result);
                EditorApi.Check(EditorApi.limber_editor_output_bytes(output, out IntPtr bytes, out IntPtr size));
                EditorApi.Check(EditorApi.limber_editor_output_report(output, out IntPtr report));
                var baked = new BakedMotion { bytes = new byte[(long)size], report = Text.Read(report) };
                Marshal.Copy(bytes, baked.bytes, 0, baked.bytes.Length);
                return baked;
            }
            finally
            {
                EditorApi.limber_editor_output_destroy(output);
            }
        }
    }
}
