using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public enum QueryTriggerInteraction { Ignore = 1 }

    public struct LayerMask
    {
        int bits;

        public static implicit operator int(LayerMask mask) => mask.bits;
        public static implicit operator LayerMask(int intVal) => new LayerMask { bits = intVal };
    }

    /// <summary>Here, always a unit cube along the world's axes.</summary>
    public class Collider : Component { }

    // It is here for its name, which the package must not stumble over.
    public class Joint : Component { }

    public struct RaycastHit
    {
        public Vector3 point { get; set; }
        public Vector3 normal { get; set; }
        public float distance { get; set; }
        public Collider collider { get; internal set; }
    }

    public class Physics
    {
        public const int DefaultRaycastLayers = ~4;

        internal static readonly List<Collider> Boxes = new List<Collider>();

        public static int RaycastNonAlloc(
            Vector3 origin, Vector3 direction, RaycastHit[] results, float maxDistance, int layerMask, QueryTriggerInteraction queryTriggerInteraction) =>
            SphereCastNonAlloc(origin, 0, direction, results, maxDistance, layerMask, queryTriggerInteraction);

        // The hits are in no order. A ball that starts inside a box hits it at no distance; a ray does not.
        public static int SphereCastNonAlloc(
            Vector3 origin, float radius, Vector3 direction, RaycastHit[] results, float maxDistance, int layerMask, QueryTriggerInteraction queryTriggerInteraction)
        {
            int count = 0;
            foreach (Collider box in Boxes)
            {
                Vector3 half = box.transform.lossyScale / 2 + Vector3.one * radius;
                if (!Enters(origin - box.transform.position, direction, half, out float distance, out int axis)) continue;
                if (distance > maxDistance || (distance < 0 && radius == 0) || (layerMask & 1) == 0) continue;
                Vector3 normal = (axis == 0 ? Vector3.right : axis == 1 ? Vector3.up : Vector3.forward) * -Math.Sign(direction[axis]);
                results[count++] = distance < 0
                    ? new RaycastHit { collider = box, normal = direction * -1 }
                    : new RaycastHit { collider = box, normal = normal, distance = distance, point = origin + direction * distance - normal * radius };
            }
            return count;
        }

        internal static bool Enters(Vector3 origin, Vector3 direction, Vector3 half, out float entry, out int through)
        {
            entry = float.MinValue;
            through = 0;
            float exit = float.MaxValue;
            for (int axis = 0; axis < 3; ++axis)
            {
                float start = origin[axis], way = direction[axis], side = way < 0 ? -half[axis] : half[axis];
                if (way == 0)
                {
                    if (Math.Abs(start) > side) return false;
                    continue;
                }
                float near = (-side - start) / way, far = (side - start) / way;
                if (far < exit) exit = far;
                if (near <= entry) continue;
                entry = near;
                through = axis;
            }
            return entry <= exit && exit > 0;
        }
    }
}
