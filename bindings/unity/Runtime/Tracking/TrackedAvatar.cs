using System;
using Limber.Native;
using UnityEngine;

namespace Limber
{
    /// <summary>One avatar of <see cref="TrackedBodies"/>. Its object stays put, as the middle of the room.</summary>
    [Serializable]
    public sealed class TrackedAvatar
    {
        public Animator avatar;

        [Tooltip("Moves as the person's reflection does.")]
        public bool mirror;

        [Tooltip("Goes where the person walks. Otherwise it stays on its spot.")]
        public bool move = true;

        [Tooltip("Stands still below the waist, for someone who is seated.")]
        public bool upperBodyOnly;
    }

    /// <summary>What it takes to pose one avatar.</summary>
    sealed unsafe class Puppet : IDisposable
    {
        const uint Mirror = 1, InPlace = 2, UpperBody = 4;

        readonly HumanoidJoints joints;
        readonly Handle handle;
        readonly Xform[] pose;
        readonly Renderer[] renderers;
        bool isHidden;

        public Puppet(Animator animator)
        {
            joints = new HumanoidJoints(animator);
            using (Handle rig = joints.MakeRig())
            {
                Api.Check(Api.limber_avatar_create(rig, 0, out IntPtr made));
                handle = new Handle(made, Api.limber_avatar_destroy);
            }
            pose = new Xform[joints.Count];
            renderers = animator.GetComponentsInChildren<Renderer>(true);
        }

        public void Follow(Handle tracker, int slot, TrackedAvatar settings)
        {
            uint flags = (settings.mirror ? Mirror : 0) | (settings.move ? 0 : InPlace) | (settings.upperBodyOnly ? UpperBody : 0);
            fixed (Xform* local = pose) Api.Check(Api.limber_avatar_pose(handle, tracker, slot, flags, local, pose.Length));
            joints.Write(pose, 0);
        }

        public void Hide(bool hides)
        {
            if (hides == isHidden) return;
            isHidden = hides;
            foreach (Renderer renderer in renderers)
            {
                if (renderer != null) renderer.forceRenderingOff = hides;
            }
        }

        public void Dispose()
        {
            Hide(false);
            handle.Dispose();
        }
    }
}
