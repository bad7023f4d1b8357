using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public enum HumanBodyBones
    {
        Hips, LeftUpperLeg, RightUpperLeg, LeftLowerLeg, RightLowerLeg, LeftFoot, RightFoot, Spine, Chest, Neck, Head,
        LeftShoulder, RightShoulder, LeftUpperArm, RightUpperArm, LeftLowerArm, RightLowerArm, LeftHand, RightHand,
        LeftToes, RightToes, LeftEye, RightEye, Jaw,
        LeftThumbProximal, LeftThumbIntermediate, LeftThumbDistal, LeftIndexProximal, LeftIndexIntermediate, LeftIndexDistal,
        LeftMiddleProximal, LeftMiddleIntermediate, LeftMiddleDistal, LeftRingProximal, LeftRingIntermediate, LeftRingDistal,
        LeftLittleProximal, LeftLittleIntermediate, LeftLittleDistal,
        RightThumbProximal, RightThumbIntermediate, RightThumbDistal, RightIndexProximal, RightIndexIntermediate, RightIndexDistal,
        RightMiddleProximal, RightMiddleIntermediate, RightMiddleDistal, RightRingProximal, RightRingIntermediate, RightRingDistal,
        RightLittleProximal, RightLittleIntermediate, RightLittleDistal, UpperChest,
    }

    public enum AnimatorCullingMode { AlwaysAnimate, CullUpdateTransforms }

    public struct SkeletonBone
    {
        public string name;
        public Vector3 position;
        public Quaternion rotation;
    }

    public struct HumanDescription { public SkeletonBone[] skeleton; }

    public class Avatar : Object
    {
        public bool isValid => true;
        public bool isHuman { get; internal set; }
        public HumanDescription humanDescription { get; internal set; }
    }

    public class RuntimeAnimatorController : Object { internal Action<Animator> play = animator => { }; }

    public class Animator : Behaviour
    {
        internal Dictionary<HumanBodyBones, Transform> bones = new Dictionary<HumanBodyBones, Transform>();

        public Avatar avatar { get; set; }
        public RuntimeAnimatorController runtimeAnimatorController { get; set; }
        public bool applyRootMotion { get; set; }
        public bool fireEvents { get; set; }
        public AnimatorCullingMode cullingMode { get; set; } = AnimatorCullingMode.CullUpdateTransforms;
        public bool hasTransformHierarchy { get; internal set; } = true;

        public Transform GetBoneTransform(HumanBodyBones humanBoneId) =>
            hasTransformHierarchy && gameObject.activeInHierarchy && bones.TryGetValue(humanBoneId, out Transform bone) ? bone : null;

        internal override void Added() => Player.Animators.Add(this);

        internal override void CopyTo(Dictionary<Transform, Transform> copies)
        {
            var copy = copies[transform].gameObject.AddComponent<Animator>();
            copy.avatar = avatar;
            copy.bones = bones.ToDictionary(bone => bone.Key, bone => copies[bone.Value]);
        }
    }

    public class AnimatorUtility
    {
        public static void DeoptimizeTransformHierarchy(GameObject go) => go.GetComponent<Animator>().hasTransformHierarchy = true;
    }

    public sealed class AnimationClip : Object
    {
        /// <summary>Poses the bones at a time, and gives where root motion has got to.</summary>
        internal Func<Animator, float, Pose> play = (animator, time) => new Pose(Vector3.zero, Quaternion.identity);

        public float length { get; internal set; }
        public bool humanMotion { get; internal set; }
    }
}

namespace UnityEngine.Playables
{
    public enum DirectorUpdateMode { Manual = 3 }
    public interface IPlayable { }
    public interface IPlayableOutput { }

    sealed class Playback
    {
        public Animator animator;
        public AnimationClip clip;
        public double time;
    }

    public struct PlayableGraph
    {
        internal Playback playback;

        public static PlayableGraph Create(string name) => new PlayableGraph { playback = new Playback() };
        public void SetTimeUpdateMode(DirectorUpdateMode value) { }
        public void Play() { }
        public void Destroy() => playback.clip = null;

        // An avatar that no camera sees is not posed unless it always animates.
        public void Evaluate(float deltaTime)
        {
            playback.time += deltaTime;
            Animator animator = playback.animator;
            if (animator.cullingMode != AnimatorCullingMode.AlwaysAnimate) return;
            Pose root = playback.clip.play(animator, (float)playback.time);
            if (animator.applyRootMotion) animator.transform.SetPositionAndRotation(root.position, root.rotation);
        }
    }

    public static class PlayableOutputExtensions
    {
        public static void SetSourcePlayable<U, V>(this U output, V value)
            where U : struct, IPlayableOutput
            where V : struct, IPlayable
        {
            Playback playback = ((Animations.AnimationPlayableOutput)(object)output).playback;
            playback.clip = ((Animations.AnimationClipPlayable)(object)value).clip;
        }
    }
}

namespace UnityEngine.Animations
{
    using Playables;

    public struct AnimationClipPlayable : IPlayable
    {
        internal AnimationClip clip;

        public static AnimationClipPlayable Create(PlayableGraph graph, AnimationClip clip) => new AnimationClipPlayable { clip = clip };
        public void SetApplyFootIK(bool value) { }
    }

    public struct AnimationPlayableOutput : IPlayableOutput
    {
        internal Playback playback;

        public static AnimationPlayableOutput Create(PlayableGraph graph, string name, Animator target)
        {
            graph.playback.animator = target;
            return new AnimationPlayableOutput { playback = graph.playback };
        }
    }
}
