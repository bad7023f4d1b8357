using System;
using Limber.Native;
using UnityEngine;

namespace Limber
{
    /// <summary>Kinect V2's joints, in its order.</summary>
    public enum BodyJoint
    {
        SpineBase, SpineMid, Neck, Head,
        ShoulderLeft, ElbowLeft, WristLeft, HandLeft,
        ShoulderRight, ElbowRight, WristRight, HandRight,
        HipLeft, KneeLeft, AnkleLeft, FootLeft,
        HipRight, KneeRight, AnkleRight, FootRight,
        SpineShoulder, HandTipLeft, ThumbLeft, HandTipRight, ThumbRight,
    }

    public enum JointState { NotTracked, Inferred, Tracked }

    public enum HandState { Unknown, NotTracked, Open, Closed, Lasso }

    /// <summary>
    /// One frame of a tracker of your own. Fill the same one again for each. Its numbers are as a Kinect V2
    /// gives them, not in Unity's space: metres, +Y the sensor's up and +Z its view, and someone who faces the
    /// sensor has the left shoulder at the smaller X.
    /// </summary>
    public sealed unsafe class BodyFrame
    {
        public const int JointCount = 25;
        public const int MostBodies = 6;

        internal Frame frame;

        /// <param name="confusesFrontAndBack">Someone who turns away is reported with left and right exchanged.</param>
        /// <param name="hasRoomPosition">False where joints are given about the hips, as MediaPipe's are.</param>
        public BodyFrame(bool confusesFrontAndBack = true, bool hasRoomPosition = true)
        {
            fixed (Frame* empty = &frame) Api.Check(Api.limber_frame_defaults(empty, (IntPtr)sizeof(Frame)));
            frame.confusesFrontAndBack = confusesFrontAndBack ? 1 : 0;
            frame.hasRoomPosition = hasRoomPosition ? 1 : 0;
        }

        /// <summary>Removes the bodies, and sets the tracker's time in seconds.</summary>
        public void Begin(double time)
        {
            frame.time = time;
            frame.bodyCount = 0;
        }

        /// <summary>Kinect's floor clip plane. Without one, the floor is found from the people.</summary>
        public void SetFloor(Vector3 normal, float sensorHeight)
        {
            frame.floorNormal = Handedness.Unchanged(normal);
            frame.floorHeight = sensorHeight;
        }

        /// <summary>Adds a body, with no joint tracked yet. A seventh is left out, and gives -1.</summary>
        /// <param name="id">Any number that stays the same while the tracker follows this person.</param>
        /// <param name="head">The head's turn away from facing the sensor.</param>
        public int AddBody(ulong id, HandState left = HandState.Unknown, HandState right = HandState.Unknown, Quaternion? head = null)
        {
            if (frame.bodyCount == MostBodies) return -1;
            fixed (Body* bodies = &frame.body0)
            {
                bodies[frame.bodyCount] = new Body
                {
                    id = id,
                    leftHand = (int)left,
                    rightHand = (int)right,
                    head = Handedness.Unchanged(head.GetValueOrDefault()),
                };
            }
            return frame.bodyCount++;
        }

        /// <param name="body">What <see cref="AddBody"/> returned.</param>
        public void SetJoint(int body, BodyJoint joint, Vector3 position, JointState state = JointState.Tracked)
        {
            if (body == -1) return;
            if ((uint)body >= frame.bodyCount) throw new ArgumentOutOfRangeException(nameof(body));
            if ((uint)joint >= JointCount) throw new ArgumentOutOfRangeException(nameof(joint));
            fixed (Body* bodies = &frame.body0)
            {
                var joints = (SensedJoint*)bodies[body].joints;
                joints[(int)joint] = new SensedJoint { position = Handedness.Unchanged(position), state = (int)state };
            }
        }
    }
}
