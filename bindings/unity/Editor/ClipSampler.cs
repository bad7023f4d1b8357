using System;
using Limber.Native;
using UnityEngine;
using UnityEngine.Animations;
using UnityEngine.Playables;
using Object = UnityEngine.Object;

namespace Limber.Editing
{
    /// <summary>Plays clips on a hidden copy of a model, root motion included, and notes its poses.</summary>
    sealed unsafe class ClipSampler : IDisposable
    {
        const float FramesPerSecond = 60;

        readonly GameObject copy;
        readonly Animator animator;
        readonly HumanoidJoints joints;
        readonly Pins pins = new Pins();
        readonly IntPtr skeleton;

        public ClipSampler(GameObject model)
        {
            copy = Object.Instantiate(model);
            try
            {
                copy.name = model.name;
                copy.hideFlags = HideFlags.HideAndDontSave;
                copy.SetActive(true);
                animator = copy.GetComponentInChildren<Animator>();
                joints = new HumanoidJoints(animator);
                skeleton = pins.Of(joints.Describe(pins));
                animator.enabled = true;
                animator.runtimeAnimatorController = null;
                animator.applyRootMotion = true;
                animator.cullingMode = AnimatorCullingMode.AlwaysAnimate;
                animator.fireEvents = false;
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        /// <summary>The take points to memory that lasts as long as the sampler.</summary>
        public Take Sample(TaggedClip use)
        {
            AnimationClip clip = use.clip;
            if (!clip.humanMotion)
                throw new LimberException($"{clip.name}: is no Humanoid clip; set its file's Rig to Humanoid");
            int steps = Mathf.Max(Mathf.RoundToInt(clip.length * FramesPerSecond), 1);
            float step = Mathf.Max(clip.length, 1 / FramesPerSecond) / steps;

            EditorApi.Check(EditorApi.limber_editor_take_defaults(out Take take, (IntPtr)sizeof(Take)));
            take.name = pins.Of(clip.name);
            take.joints = skeleton;
            take.jointCount = joints.Count;
            take.poses = pins.Of(Play(clip, steps, step));
            take.frameCount = steps + 1;
            take.framesPerSecond = 1 / step;
            take.tags = pins.Of(Array.ConvertAll(use.tags, tag => pins.Of(tag)));
            take.tagCount = use.tags.Length;
            take.isAction = use.isAction ? 1 : 0;
            take.mirror = use.oneSided ? 0 : 1;
            take.loop = (int)use.looping;
            take.bias = use.bias;
            return take;
        }

        Xform[] Play(AnimationClip clip, int steps, float step)
        {
            var poses = new Xform[(steps + 1) * joints.Count];
            PlayableGraph graph = PlayableGraph.Create("Limber");
            try
            {
                graph.SetTimeUpdateMode(DirectorUpdateMode.Manual);
                AnimationClipPlayable playable = AnimationClipPlayable.Create(graph, clip);
                // Without it, Unity's own retargeting lets the feet slide.
                playable.SetApplyFootIK(true);
                AnimationPlayableOutput.Create(graph, "Limber", animator).SetSourcePlayable(playable);
                graph.Play();
                joints.Root.SetPositionAndRotation(Vector3.zero, Quaternion.identity);
                for (int frame = 0; frame <= steps; ++frame)
                {
                    graph.Evaluate(frame == 0 ? 0 : step);
                    joints.Read(poses, frame * joints.Count);
                }
                return poses;
            }
            finally
            {
                graph.Destroy();
            }
        }

        public void Dispose()
        {
            pins.Dispose();
            Object.DestroyImmediate(copy);
        }
    }
}
