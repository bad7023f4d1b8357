using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Limber.Native;
using UnityEngine;
using Joint = Limber.Native.Joint;
using Random = UnityEngine.Random;

namespace Limber.Tests
{
    /// <summary>Builds the character of host_rig in a scene, with none of the package's conversions.</summary>
    static unsafe class Avatars
    {
        static MotionAsset motion;

        public static MotionAsset Motion
        {
            get => motion ?? (motion = MotionAsset.FromBytes(File.ReadAllBytes("walk.limber"), "walk"));
            set => motion = value;
        }

        public static Vector3 Reflected(Vector3 v) => new Vector3(-v.x, v.y, v.z);

        [DllImport("limber")] static extern Result limber_rig_joints(IntPtr rig, Joint* joints, int count);

        /// <param name="joints">In the order of the motion's own skeleton.</param>
        /// <param name="disguised">As from an FBX file: scaled, under a turned armature, with any bone axes.</param>
        public static Animator Make(out Transform[] joints, bool disguised = true)
        {
            Api.Check(Api.limber_motion_info(Motion.Load(), out MotionInfo info));
            var model = new Joint[info.jointCount];
            fixed (Joint* first = model) Api.Check(limber_rig_joints(info.rig, first, model.Length));

            var animator = new GameObject("Hero").AddComponent<Animator>();
            Transform top = animator.transform;
            if (disguised)
            {
                top.localScale = Vector3.one * 2;
                top = Child(top, "Armature");
                top.localRotation = Quaternion.Euler(-90, 0, 0);
                top.localScale = Vector3.one * 0.005f;
            }
            joints = new Transform[model.Length];
            for (int index = 0; index < model.Length; ++index)
            {
                string name = Text.Read(model[index].name);
                Vec3 offset = model[index].rest.position;
                Transform parent = model[index].parent < 0 ? top : joints[model[index].parent];
                Transform joint = joints[index] = Child(parent, name);
                joint.position = parent.position + Reflected(new Vector3(offset.x, offset.y, offset.z)) * (name.EndsWith("LowerLeg") ? 0.88f : 0.8f);
                if (disguised) joint.rotation = AnyRotation();
                animator.bones[BoneNamed(name)] = joint;
            }
            Child(animator.transform, "Skin").gameObject.AddComponent<SkinnedMeshRenderer>().bones = joints;
            SkeletonBone[] rests = animator.transform.Descendants()
                .Select(each => new SkeletonBone { name = each.name, position = each.localPosition, rotation = each.localRotation }).ToArray();
            animator.avatar = new Avatar { isHuman = true, humanDescription = new HumanDescription { skeleton = rests } };
            return animator;
        }

        public static Animator Make() => Make(out Transform[] _);

        public static MotionMatcher Matcher(Animator avatar, Steering steering = Steering.Script)
        {
            var matcher = avatar.gameObject.AddComponent<MotionMatcher>();
            matcher.motion = Motion;
            matcher.steering = steering;
            return matcher;
        }

        public static Transform Child(Transform parent, string name)
        {
            Transform child = new GameObject(name).transform;
            child.SetParent(parent, false);
            return child;
        }

        public static Quaternion AnyRotation() => Quaternion.Euler(Random.Range(0, 360f), Random.Range(0, 360f), Random.Range(0, 360f));

        /// <summary>Where a bone is, for someone who stands as the avatar does: +X is to the right.</summary>
        public static Vector3 Place(this Animator avatar, HumanBodyBones bone) =>
            Quaternion.Inverse(avatar.transform.rotation) * (avatar.bones[bone].position - avatar.transform.position);

        static HumanBodyBones BoneNamed(string vrm) => (HumanBodyBones)Enum.Parse(
            typeof(HumanBodyBones), vrm.Replace("ThumbProximal", "ThumbIntermediate").Replace("Metacarpal", "Proximal"), true);
    }
}
