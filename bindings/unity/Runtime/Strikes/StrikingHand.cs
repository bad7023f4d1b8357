using System;
using Limber.Native;
using UnityEngine;

namespace Limber
{
    public enum StrikingLimb { RightHand, LeftHand, RightFoot, LeftFoot }

    /// <summary>Something that strikes instruments: an avatar's hand or foot, a tracked hand or a stick.</summary>
    [AddComponentMenu("Limber/Striking Hand")]
    [DefaultExecutionOrder(Order.Sensing)]
    public sealed unsafe class StrikingHand : MonoBehaviour
    {
        [Tooltip("A Humanoid whose limb strikes, with whichever fingers it has. Without one, the points do.")]
        public Animator avatar;
        public StrikingLimb limb;

        [Tooltip("A ball at each, such as fingertips. An inactive one is not tracked. With none, this object is the ball.")]
        public Transform[] points = new Transform[0];
        [Min(0)] public float radius = 0.02f;

        [Tooltip("Joins each point to the next, as for a stick.")]
        public bool joinPoints;

        [Tooltip("Metres of the tracker's jitter: about 0.001 for hands and controllers, and 0.005 for a Kinect.")]
        [Range(0.0001f, 0.02f)] public float noise = 0.001f;

        [Tooltip("The hand's model, which is then held back at surfaces. It must not carry the points.")]
        public Transform model;

        static readonly HumanBodyBones[] Ends =
        {
            HumanBodyBones.RightHand, HumanBodyBones.LeftHand, HumanBodyBones.RightFoot, HumanBodyBones.LeftFoot,
        };

        [NonSerialized] HumanoidJoints joints;
        [NonSerialized] Handle rig;
        [NonSerialized] Xform[] pose;
        [NonSerialized] Transform[] balls;
        [NonSerialized] Vec3[] places;
        [NonSerialized] Transform shifted;
        [NonSerialized] Vector3 shift;

        /// <summary>Set it to false while the tracker has lost the hand.</summary>
        public bool IsTracked { get; set; } = true;

        /// <summary>From the real hand to where it is shown, which is never inside an instrument.</summary>
        public Vector3 HeldBack { get; private set; }

        void Reset() => avatar = GetComponent<Animator>();
        void OnEnable() => StrikeWorld.Add(this);
        void OnValidate() => StrikeWorld.Refresh();
        void LateUpdate() => StrikeWorld.StepOnce();

        void OnDisable()
        {
            StrikeWorld.Remove(this);
            Handle.Release(ref rig);
            HoldBack(Vector3.zero);
        }

        internal Striker Describe(Pins pins)
        {
            Api.Check(Api.limber_striker_defaults(out Striker striker, (IntPtr)sizeof(Striker)));
            striker.noise = Mathf.Max(noise, 1e-4f);
            Handle.Release(ref rig);
            if (avatar != null)
            {
                joints = new HumanoidJoints(avatar);
                rig = joints.MakeRig();
                pose = new Xform[joints.Count];
                striker.kind = Striker.Limb;
                striker.rig = rig.DangerousGetHandle();
                striker.bone = Bones.ToLimber(Ends[(int)limb]);
                return striker;
            }
            balls = points.Length > 0 ? (Transform[])points.Clone() : new[] { transform };
            var links = new Link[balls.Length];
            for (int index = 0; index < links.Length; ++index) links[index] = new Link { from = index, to = index + 1 };
            striker.kind = Striker.Points;
            striker.radii = pins.Of(Array.ConvertAll(balls, _ => Mathf.Max(radius, 0)));
            striker.pointCount = balls.Length;
            striker.links = pins.Of(links);
            striker.linkCount = joinPoints ? balls.Length - 1 : 0;
            return striker;
        }

        internal void Join(Handle world, int striker)
        {
            Api.Check(Api.limber_touch_point_count(world, striker, out int count));
            places = new Vec3[count];
        }

        internal void Move(Handle world, int striker)
        {
            if (!IsTracked || (rig != null && avatar == null))
            {
                Api.Check(Api.limber_touch_lose(world, striker));
            }
            else if (rig != null)
            {
                joints.Read(pose, 0);
                fixed (Xform* first = pose)
                {
                    Api.Check(Api.limber_pose_to_world(rig, first, first, pose.Length));
                    Api.Check(Api.limber_touch_move_limb(world, striker, first, pose.Length));
                }
            }
            else
            {
                for (int index = 0; index < balls.Length; ++index)
                {
                    Transform ball = balls[index];
                    bool isSeen = ball != null && ball.gameObject.activeInHierarchy;
                    places[index] = Handedness.ToLimber(isSeen ? ball.position : Vector3.positiveInfinity);
                }
                fixed (Vec3* first = places) Api.Check(Api.limber_touch_move(world, striker, first, places.Length, null));
            }
        }

        internal void Show(Handle world, int striker)
        {
            Vec3 offset;
            fixed (Vec3* first = places) Api.Check(Api.limber_touch_shown(world, striker, first, places.Length, out offset));
            HoldBack(Handedness.ToUnity(offset));
        }

        // The shift is kept in the model's parent, so that it can be taken back however that has turned.
        void HoldBack(Vector3 offset)
        {
            HeldBack = offset;
            if (shifted != null) shifted.localPosition -= shift;
            shifted = model;
            if (model == null) return;
            shift = model.parent != null ? model.parent.InverseTransformVector(offset) : offset;
            model.localPosition += shift;
        }
    }
}
