using System;
using Limber.Native;
using UnityEngine;

namespace Limber
{
    public enum Presence
    {
        Absent,
        Live,
        /// <summary>The person is lost, and the pose eases to rest.</summary>
        Fading,
    }

    /// <summary>Puts up to six tracked people on Humanoid avatars. Each person keeps an avatar.</summary>
    [AddComponentMenu("Limber/Tracked Bodies")]
    [DefaultExecutionOrder(Order.Posing)]
    public sealed unsafe class TrackedBodies : MonoBehaviour
    {
        [Tooltip("The first person gets the first avatar, and so on, up to six.")]
        public TrackedAvatar[] avatars = { new TrackedAvatar() };

        [Tooltip("Reads a Kinect V2, on Windows. Otherwise a script pushes frames.")]
        public bool useKinect = true;

        [Tooltip("Hides an avatar while nobody has it. Otherwise it stands at rest.")]
        public bool hideAbsent = true;

        [NonSerialized] readonly Puppet[] puppets = new Puppet[BodyFrame.MostBodies];
        [NonSerialized] readonly Animator[] bound = new Animator[BodyFrame.MostBodies];
        [NonSerialized] Handle tracker, kinect;
        [NonSerialized] string kinectFault;
        [NonSerialized] BodyFrame sensed;

        /// <summary>A sentence on the Kinect for the user, with the cure where there is one. It allocates.</summary>
        public string KinectStatus
        {
            get
            {
                if (kinect == null) return kinectFault ?? "Off";
                Api.Check(Api.limber_kinect_status(kinect, out int _, out IntPtr sentence));
                return Text.Read(sentence);
            }
        }

        public Presence PresenceOf(int slot) => (Presence)PerformerIn(slot).presence;

        /// <summary>1 while the person is live; it falls to 0 as the fade ends.</summary>
        public float OpacityOf(int slot) => PerformerIn(slot).opacity;

        /// <summary>Hands over a frame of your own tracker, on the main thread. Push every one that arrives.</summary>
        public void Push(BodyFrame frame)
        {
            if (tracker == null) return;
            fixed (Frame* pushed = &frame.frame) Api.Check(Api.limber_tracker_push(tracker, pushed));
        }

        Performer PerformerIn(int slot)
        {
            var performer = default(Performer);
            if (tracker != null) Api.Check(Api.limber_tracker_performer(tracker, slot, &performer));
            return performer;
        }

        void Reset() => avatars = new[] { new TrackedAvatar { avatar = GetComponentInChildren<Animator>() } };

        void OnEnable()
        {
            Api.Check(Api.limber_tracker_create(out IntPtr made));
            tracker = new Handle(made, Api.limber_tracker_destroy);
            sensed = new BodyFrame();
            kinectFault = null;
        }

        void OnDisable()
        {
            for (int slot = 0; slot < puppets.Length; ++slot) Bind(slot, null);
            Handle.Release(ref kinect);
            Handle.Release(ref tracker);
        }

        void LateUpdate()
        {
            if (tracker == null) return; // OnEnable has reported that there is no plug-in.
            if (useKinect) ReadKinect();
            else Handle.Release(ref kinect);
            // People do not slow down with the game.
            Api.Check(Api.limber_tracker_advance(tracker, Time.unscaledDeltaTime));
            for (int slot = 0; slot < puppets.Length; ++slot)
            {
                TrackedAvatar wanted = slot < avatars.Length ? avatars[slot] : null;
                Animator animator = wanted?.avatar;
                Bind(slot, animator != null && animator.gameObject.activeInHierarchy ? animator : null);
                Puppet puppet = puppets[slot];
                if (puppet == null) continue;
                bool hides = hideAbsent && PresenceOf(slot) == Presence.Absent;
                puppet.Hide(hides);
                if (!hides) puppet.Follow(tracker, slot, wanted);
            }
        }

        void Bind(int slot, Animator animator)
        {
            // Unity's == would take an avatar that has been destroyed for none.
            if (ReferenceEquals(animator, bound[slot])) return;
            bound[slot] = animator;
            puppets[slot]?.Dispose();
            puppets[slot] = null;
            try
            {
                if (animator != null) puppets[slot] = new Puppet(animator);
            }
            catch (LimberException error)
            {
                Debug.LogError(error.Message, animator);
            }
        }

        void ReadKinect()
        {
            if (kinect == null && kinectFault == null) OpenKinect();
            while (kinect != null)
            {
                int hasFrame;
                fixed (Frame* frame = &sensed.frame) Api.Check(Api.limber_kinect_poll(kinect, frame, out hasFrame));
                if (hasFrame == 0) return;
                Push(sensed);
            }
        }

        void OpenKinect()
        {
            using (var pins = new Pins())
            {
                if (Api.limber_kinect_create(pins.Of(Application.streamingAssetsPath), out IntPtr made) == Result.Ok)
                {
                    kinect = new Handle(made, Api.limber_kinect_destroy);
                    return;
                }
                kinectFault = Text.Read(Api.limber_last_error());
                Debug.LogWarning(kinectFault, this);
            }
        }
    }
}
