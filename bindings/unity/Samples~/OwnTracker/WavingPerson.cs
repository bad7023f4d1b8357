using UnityEngine;

namespace Limber.Samples
{
    /// <summary>
    /// Put it beside Tracked Bodies. It pushes someone who waves the left hand, where you would push what
    /// your own tracker reports.
    /// </summary>
    [RequireComponent(typeof(TrackedBodies))]
    public sealed class WavingPerson : MonoBehaviour
    {
        // Across and up, by BodyJoint. As the sensor sees it, the left side is at the smaller X.
        static readonly float[,] Standing =
        {
            { 0, 0.95f }, { 0, 1.2f }, { 0, 1.5f }, { 0, 1.65f },
            { -0.18f, 1.42f }, { -0.45f, 1.42f }, { -0.45f, 1.67f }, { -0.45f, 1.74f },
            { 0.18f, 1.42f }, { 0.22f, 1.15f }, { 0.24f, 0.9f }, { 0.24f, 0.83f },
            { -0.09f, 0.92f }, { -0.09f, 0.5f }, { -0.09f, 0.08f }, { -0.09f, 0.02f },
            { 0.09f, 0.92f }, { 0.09f, 0.5f }, { 0.09f, 0.08f }, { 0.09f, 0.02f },
            { 0, 1.43f }, { -0.45f, 1.82f }, { -0.41f, 1.75f }, { 0.24f, 0.75f }, { 0.21f, 0.82f },
        };

        const float SensorHeight = 1;

        TrackedBodies bodies;
        BodyFrame frame;

        void OnEnable()
        {
            bodies = GetComponent<TrackedBodies>();
            bodies.useKinect = false;
            frame = new BodyFrame();
            frame.SetFloor(Vector3.up, SensorHeight);
        }

        void Update()
        {
            frame.Begin(Time.unscaledTimeAsDouble);
            int body = frame.AddBody(1, HandState.Open);
            float wave = 0.5f * Mathf.Sin(6 * Time.time);
            for (int joint = 0; joint < BodyFrame.JointCount; ++joint)
            {
                var position = new Vector3(Standing[joint, 0], Standing[joint, 1] - SensorHeight, 2.5f);
                if (position.x < -0.4f) position.x += wave * (Standing[joint, 1] - 1.42f);
                if (Standing[joint, 1] < 0.05f) position.z -= 0.12f;
                frame.SetJoint(body, (BodyJoint)joint, position);
            }
            bodies.Push(frame);
        }
    }
}
