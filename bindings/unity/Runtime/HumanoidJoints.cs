using System.Collections.Generic;
using Limber.Native;
using UnityEngine;
using Joint = Limber.Native.Joint;

namespace Limber
{
    /// <summary>
    /// The transforms of a Humanoid avatar that Limber works with: its bones, whatever carries them, and
    /// their skinned children. Poses are local ones in metres, with the Animator's own object as the origin.
    /// </summary>
    public sealed class HumanoidJoints
    {
        struct Node
        {
            public Transform transform;
            public int parent, bone;
            public bool turns, travels;
        }

        readonly Node[] nodes;
        readonly Animator animator;
        readonly float scale;

        /// <summary>An avatar that was imported with Optimize Game Objects gets its transforms back.</summary>
        public HumanoidJoints(Animator animator)
        {
            if (animator == null) throw new LimberException("there is no Animator; add one with a Humanoid avatar");
            if (animator.avatar == null || !animator.avatar.isValid || !animator.avatar.isHuman)
                throw new LimberException($"{animator.name}: has no Humanoid avatar; set its model's Rig to Humanoid");
            if (!animator.hasTransformHierarchy) AnimatorUtility.DeoptimizeTransformHierarchy(animator.gameObject);
            this.animator = animator;
            Root = animator.transform;
            Vector3 size = Root.lossyScale;
            scale = size.y;
            if (!(scale > 0) || (size - Vector3.one * scale).magnitude > 0.01f * scale)
                throw new LimberException($"{animator.name}: its scale must be positive, and the same on all axes");
            nodes = FindNodes();
        }

        public Transform Root { get; }
        public int Count => nodes.Length;
        public Transform this[int joint] => nodes[joint].transform;

        Node[] FindNodes()
        {
            Transform hips = animator.GetBoneTransform(HumanBodyBones.Hips);
            if (hips == null || hips == Root)
                throw new LimberException($"{animator.name}: must be active, and have its hips below the Animator");
            var bones = new Dictionary<Transform, int>();
            var carriers = new HashSet<Transform>();
            foreach (HumanBodyBones bone in Bones.All)
            {
                Transform joint = animator.GetBoneTransform(bone);
                if (joint == null) continue;
                bones[joint] = Bones.ToLimber(bone);
                for (; joint != null && joint != Root; joint = joint.parent) carriers.Add(joint);
            }
            var skinned = new HashSet<Transform>();
            foreach (var mesh in animator.GetComponentsInChildren<SkinnedMeshRenderer>(true))
                skinned.UnionWith(mesh.bones);
            var segments = new HashSet<Transform>();
            foreach (HumanBodyBones bone in Bones.LimbSegments) segments.Add(animator.GetBoneTransform(bone));

            // Hair, cloth and props belong to other scripts. Of the rest, twist bones are turned, and the
            // ends of toes and fingers only show where those point.
            var found = new List<Node>();
            for (int parent = -1; parent < found.Count; ++parent)
            {
                Transform above = parent < 0 ? Root : found[parent].transform;
                for (int index = 0; index < above.childCount; ++index)
                {
                    Transform child = above.GetChild(index);
                    bool carries = carriers.Contains(child);
                    if (!carries && !(bones.ContainsKey(above) && skinned.Contains(child))) continue;
                    bones.TryGetValue(child, out int bone);
                    found.Add(new Node
                    {
                        transform = child,
                        parent = parent,
                        bone = bone,
                        turns = carries || segments.Contains(above),
                        travels = hips.IsChildOf(child),
                    });
                }
            }
            return found.ToArray();
        }

        /// <summary>The rest pose is the avatar's own T, as the scene may show any pose.</summary>
        internal Joint[] Describe(Pins pins)
        {
            var rests = new Dictionary<string, SkeletonBone>();
            var repeated = new HashSet<string>();
            foreach (SkeletonBone rest in animator.avatar.humanDescription.skeleton ?? new SkeletonBone[0])
            {
                if (rests.ContainsKey(rest.name)) repeated.Add(rest.name);
                rests[rest.name] = rest;
            }
            var joints = new Joint[Count];
            for (int index = 0; index < Count; ++index)
            {
                Node node = nodes[index];
                Transform joint = node.transform;
                bool isKnown = rests.TryGetValue(joint.name, out SkeletonBone rest) && !repeated.Contains(joint.name);
                float unit = node.parent < 0 ? scale : 1;
                joints[index] = new Joint
                {
                    name = pins.Of(joint.name),
                    parent = node.parent,
                    bone = node.bone,
                    rest = Handedness.ToLimber(
                        (isKnown && node.travels ? rest.position : joint.localPosition) * unit,
                        isKnown ? rest.rotation : joint.localRotation,
                        joint.localScale * unit),
                };
            }
            return joints;
        }

        /// <summary>The present pose, with the world as its origin.</summary>
        internal void Read(Xform[] poses, int start)
        {
            for (int index = 0; index < nodes.Length; ++index)
            {
                Transform joint = nodes[index].transform;
                if (joint == null)
                    poses[start + index] = Handedness.ToLimber(Vector3.zero, Quaternion.identity, Vector3.one);
                else if (nodes[index].parent < 0)
                    poses[start + index] = Handedness.ToLimber(joint.position, joint.rotation, joint.localScale * scale);
                else
                    poses[start + index] = Handedness.ToLimber(joint.localPosition, joint.localRotation, joint.localScale);
            }
        }

        internal void Write(Xform[] poses, int start)
        {
            for (int index = 0; index < nodes.Length; ++index)
            {
                Node node = nodes[index];
                if (!node.turns || node.transform == null) continue;
                node.transform.localRotation = Handedness.ToUnity(poses[start + index].rotation);
                if (!node.travels) continue;
                Vector3 position = Handedness.ToUnity(poses[start + index].position);
                node.transform.localPosition = node.parent < 0 ? position / scale : position;
            }
        }

        internal unsafe Handle MakeRig()
        {
            int version = Api.limber_abi_version();
            if (version != Api.AbiVersion)
                throw new LimberException("Limber's plug-in is of another version than its scripts; restart Unity");
            using (var pins = new Pins())
            {
                var joints = (Joint*)pins.Of(Describe(pins));
                if (Api.limber_rig_create(joints, Count, out System.IntPtr rig) != Result.Ok)
                    throw new LimberException($"{animator.name}: {Text.Read(Api.limber_last_error())}");
                return new Handle(rig, Api.limber_rig_destroy);
            }
        }
    }
}
