using System;
using Limber.Native;
using UnityEngine;

namespace Limber
{
    /// <summary>
    /// Many copies of one avatar, updated in one call. Threads may update ranges that do not overlap,
    /// unless the characters have a <see cref="PhysicsGround"/>.
    /// </summary>
    public sealed unsafe class Crowd : IDisposable
    {
        readonly Handle handle;
        readonly Character[] characters;
        readonly Vec3[] wanted;
        readonly CharacterState[] states;
        readonly Xform[] poses;

        public Crowd(MotionAsset motion, HumanoidJoints avatar, int count, MatchSettings settings = null)
        {
            CharacterSettings chosen = (settings ?? new MatchSettings()).ToLimber();
            using (Handle rig = avatar.MakeRig())
            {
                Api.Check(Api.limber_crowd_create(motion.Load(), rig, ref chosen, count, out IntPtr made));
                handle = new Handle(made, Api.limber_crowd_destroy);
            }
            JointCount = avatar.Count;
            characters = new Character[count];
            for (int index = 0; index < count; ++index)
            {
                Api.Check(Api.limber_crowd_character(handle, index, out IntPtr character));
                characters[index] = new Character(new Handle(character, null), handle);
            }
            wanted = new Vec3[count];
            states = new CharacterState[count];
            poses = new Xform[count * JointCount];
            Update(0);
        }

        public int Count => characters.Length;
        public int JointCount { get; }
        public Character this[int index] => characters[index];

        /// <summary>Sets every character's wanted velocity.</summary>
        public void Steer(Vector3[] velocities)
        {
            if (velocities.Length != Count) throw new ArgumentException("give one for each character", nameof(velocities));
            for (int index = 0; index < wanted.Length; ++index) wanted[index] = Handedness.ToLimber(velocities[index]);
            fixed (Vec3* first = wanted) Api.Check(Api.limber_crowd_steer(handle, 0, Count, first, null));
        }

        /// <summary>Sets every character's detail by its distance from the viewer.</summary>
        public void ChooseDetail(Vector3 viewer, float reducedFrom = 25, float rootOnlyFrom = 150) =>
            Api.Check(Api.limber_crowd_choose_detail(handle, 0, Count, Handedness.ToPlace(viewer), reducedFrom, rootOnlyFrom));

        public void Update(float deltaTime) => Update(deltaTime, 0, Count);

        /// <summary>Some tens of characters at a time are fastest, as their poses are then still in the cache.</summary>
        public void Update(float deltaTime, int first, int count)
        {
            // The library refuses a range that is not within the crowd, before it writes anything.
            fixed (Xform* pose = poses)
            fixed (CharacterState* state = states)
            {
                Api.Check(Api.limber_crowd_update(
                    handle, first, count, deltaTime, pose + (long)first * JointCount, (IntPtr)((long)count * JointCount)));
                Api.Check(Api.limber_crowd_states(handle, first, count, state + first));
            }
        }

        /// <summary>Places and poses a copy of the avatar as one of the characters.</summary>
        public void Apply(int character, HumanoidJoints copy)
        {
            if (copy.Count != JointCount) throw new ArgumentException("it is no copy of the crowd's avatar", nameof(copy));
            Character.MoveRoot(copy.Root, ref states[character]);
            if (states[character].detail != (int)Detail.RootOnly) copy.Write(poses, character * JointCount);
        }

        /// <summary>
        /// For a renderer that needs no transforms: fills in each joint's local pose, in the order of
        /// <see cref="HumanoidJoints"/>, and returns the pose of the avatar's own object. A top joint's position
        /// already has that object's scale in it.
        /// </summary>
        public Pose GetPose(int character, Pose[] joints)
        {
            if (joints.Length != JointCount) throw new ArgumentException("give one for each joint", nameof(joints));
            fixed (Xform* from = &poses[checked(character * JointCount)])
            fixed (Pose* to = joints)
                Handedness.ToUnity(from, to, JointCount);
            return Character.RootOf(ref states[character]);
        }

        public void Dispose()
        {
            foreach (Character character in characters) character.Handle.Dispose();
            handle.Dispose();
        }
    }
}
