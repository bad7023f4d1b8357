using System;
using Limber.Native;
using UnityEngine;

namespace Limber
{
    public enum PartShape { Sphere, Capsule, Box, Disc, Ring }

    /// <summary>A solid in an instrument's own space. Sizes are in metres, whatever the object's scale.</summary>
    [Serializable]
    public sealed class InstrumentPart
    {
        [Tooltip("Capsules, discs and rings lie about their Y axis.")]
        public PartShape shape = PartShape.Disc;
        public Vector3 center;
        public Vector3 eulerAngles;

        [Tooltip("Of all but a box. A ring's is to the middle of its wall.")]
        [Min(0)] public float radius = 0.17f;

        [Tooltip("Of a disc, or of a ring's wall.")]
        [Min(0)] public float thickness = 0.005f;

        [Tooltip("Of a ring's wall, or between the centres of a capsule's ends.")]
        [Min(0)] public float height;

        [Tooltip("Of a box.")]
        public Vector3 size = new Vector3(0.2f, 0.2f, 0.2f);

        internal Shape ToLimber() => new Shape
        {
            kind = (int)shape,
            center = Handedness.ToLimber(center),
            rotation = Handedness.ToLimber(Quaternion.Euler(eulerAngles)),
            sides = Handedness.Unchanged(Vector3.Max(size, Vector3.zero)),
            radius = Mathf.Max(radius, 0),
            thickness = Mathf.Max(thickness, 0),
            height = Mathf.Max(height, 0),
        };

        internal void DrawGizmo(Transform instrument)
        {
            Gizmos.matrix = Matrix4x4.TRS(
                instrument.position + instrument.rotation * center, instrument.rotation * Quaternion.Euler(eulerAngles), Vector3.one);
            if (shape == PartShape.Box)
            {
                Gizmos.DrawWireCube(Vector3.zero, size);
                return;
            }
            float length = shape == PartShape.Sphere ? 0 : shape == PartShape.Disc ? thickness : height;
            for (float side = -0.5f; side < 1; ++side)
            {
                Vector3 end = Vector3.up * (side * length);
                if (shape <= PartShape.Capsule) Gizmos.DrawWireSphere(end, radius);
                for (int angle = 0; angle < 360; angle += 15) Gizmos.DrawLine(end + Rim(angle), end + Rim(angle + 15));
            }
        }

        Vector3 Rim(float angle) => Quaternion.Euler(0, angle, 0) * Vector3.forward * radius;
    }
}
