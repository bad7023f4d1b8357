using UnityEngine;

namespace Limber.Native
{
    /// <summary>
    /// The one place where Unity's left-handed space meets Limber's right-handed one. Both have Y up and
    /// face +Z, so X changes its sign, and so do turns about Y and Z. Unity's angles are in degrees.
    /// </summary>
    static unsafe class Handedness
    {
        public static Vec3 ToLimber(Vector3 v) => new Vec3 { x = -v.x, y = v.y, z = v.z };
        public static Place ToPlace(Vector3 v) => new Place { x = -v.x, y = v.y, z = v.z };
        public static Quat ToLimber(Quaternion q) => new Quat { x = q.x, y = -q.y, z = -q.z, w = q.w };

        public static Xform ToLimber(Vector3 position, Quaternion rotation, Vector3 scale) =>
            new Xform { position = ToLimber(position), rotation = ToLimber(rotation), scale = Unchanged(scale) };

        public static Xform PlacementOf(Transform transform) =>
            ToLimber(transform.position, transform.rotation, Vector3.one);

        public static float ToFacing(float? yaw) => yaw.HasValue ? -yaw.Value * Mathf.Deg2Rad : Api.FaceTravel;

        public static Vector3 ToUnity(Vec3 v) => new Vector3(-v.x, v.y, v.z);
        public static Vector3 ToUnity(Place p) => new Vector3((float)-p.x, (float)p.y, (float)p.z);
        public static Quaternion ToUnity(Quat q) => new Quaternion(q.x, -q.y, -q.z, q.w);
        public static float ToYaw(float facing) => -facing * Mathf.Rad2Deg;

        /// <summary>For sizes, which have no direction, and for a sensor's own right-handed numbers.</summary>
        public static Vec3 Unchanged(Vector3 v) => new Vec3 { x = v.x, y = v.y, z = v.z };
        public static Quat Unchanged(Quaternion q) => new Quat { x = q.x, y = q.y, z = q.z, w = q.w };

        /// <summary>A whole pose. It flips the sign bits, two floats at a time, as Mono is slow with floats.</summary>
        public static void ToUnity(Xform* from, Pose* to, int count)
        {
            const ulong First = 1UL << 31, Second = 1UL << 63;
            for (Xform* end = from + count; from != end; ++from, ++to)
            {
                ulong* read = (ulong*)from, written = (ulong*)to;
                written[0] = read[0] ^ First; // The position's x and y,
                written[1] = read[1]; // its z and the rotation's x,
                written[2] = read[2] ^ (First | Second); // that one's y and z,
                *(uint*)(written + 3) = *(uint*)(read + 3); // and its w.
            }
        }
    }
}
