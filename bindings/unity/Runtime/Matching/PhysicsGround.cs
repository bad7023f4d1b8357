using System;
using System.Runtime.InteropServices;
using AOT;
using Limber.Native;
using UnityEngine;

namespace Limber
{
    /// <summary>The scene's colliders as ground and walls. Any number of characters may share one.</summary>
    public sealed unsafe class PhysicsGround
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void UnderCallback(IntPtr user, Place* place, double* height, Vec3* normal);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void SlideCallback(IntPtr user, Place* from, Place* to);

        const float Skin = 0.01f;
        const float SteepestFloor = 0.6f; // The least Y of its normal.

        // Step heights above and below a place within which its floor is looked for. A foot must not find
        // a table top, while a second of foreseen travel climbs several stairs.
        const float FootReach = 2, ForesightReach = 4, Depth = 8;

        // IL2CPP calls back only static methods, and the delegates must outlive every character.
        static readonly UnderCallback OnUnder = Under;
        static readonly SlideCallback OnSlide = Slide;
        static readonly RaycastHit[] Hits = new RaycastHit[32];

        readonly int layers;
        readonly float radius, stepHeight;
        readonly Transform own;
        readonly Handle self;

        /// <param name="radius">Kept from walls; 0 ignores them.</param>
        /// <param name="own">Colliders on and below it are ignored.</param>
        public PhysicsGround(LayerMask layers, float radius = 0.3f, float stepHeight = 0.35f, Transform own = null)
        {
            this.layers = layers;
            this.radius = radius;
            this.stepHeight = stepHeight;
            this.own = own;
            self = new Handle(GCHandle.ToIntPtr(GCHandle.Alloc(this, GCHandleType.Weak)), user => GCHandle.FromIntPtr(user).Free());
        }

        internal Ground Callbacks => new Ground
        {
            user = self.DangerousGetHandle(),
            under = Marshal.GetFunctionPointerForDelegate(OnUnder),
            slide = radius > 0 ? Marshal.GetFunctionPointerForDelegate(OnSlide) : IntPtr.Zero,
        };

        /// <summary>Only once no character uses it.</summary>
        internal void Release() => self.Dispose();

        [MonoPInvokeCallback(typeof(UnderCallback))]
        static void Under(IntPtr user, Place* place, double* height, Vec3* normal)
        {
            try
            {
                var ground = (PhysicsGround)GCHandle.FromIntPtr(user).Target;
                if (!ground.FindFloor(Handedness.ToUnity(*place), FootReach, out RaycastHit floor)) return;
                *height = floor.point.y;
                *normal = Handedness.ToLimber(floor.normal);
            }
            catch (Exception error) // It must not unwind through the library.
            {
                Debug.LogException(error);
            }
        }

        [MonoPInvokeCallback(typeof(SlideCallback))]
        static void Slide(IntPtr user, Place* from, Place* to)
        {
            try
            {
                var ground = (PhysicsGround)GCHandle.FromIntPtr(user).Target;
                if (!ground.IsStopped(Handedness.ToUnity(*from), Handedness.ToUnity(*to), out Vector3 end)) return;
                Place reached = Handedness.ToPlace(end);
                to->x = reached.x;
                to->z = reached.z;
            }
            catch (Exception error)
            {
                Debug.LogException(error);
            }
        }

        // Of the first `count` hits. A cast that starts inside a collider reports it at no distance.
        bool FindNearest(int count, float steeperThan, out RaycastHit nearest)
        {
            nearest = default(RaycastHit);
            float least = float.MaxValue;
            for (int index = 0; index < count; ++index)
            {
                RaycastHit hit = Hits[index];
                if (hit.distance <= 0 || hit.distance >= least || hit.normal.y > steeperThan) continue;
                if (own != null && hit.collider.transform.IsChildOf(own)) continue;
                nearest = hit;
                least = hit.distance;
            }
            return least < float.MaxValue;
        }

        bool FindFloor(Vector3 place, float reach, out RaycastHit floor)
        {
            int count = Physics.RaycastNonAlloc(
                place + Vector3.up * (reach * stepHeight), Vector3.down, Hits, (reach + Depth) * stepHeight, layers, QueryTriggerInteraction.Ignore);
            return FindNearest(count, float.MaxValue, out floor);
        }

        // A ball sweeps along just above the step height, following the floor so that stairs are no wall.
        bool IsStopped(Vector3 from, Vector3 to, out Vector3 end)
        {
            if (FindFloor(from, ForesightReach, out RaycastHit floor)) from.y = floor.point.y;
            to.y = from.y;
            float run = (to - from).magnitude;
            if (FindFloor(to, ForesightReach, out floor)) to.y += Mathf.Clamp(floor.point.y - from.y, -run, run);

            end = from + Vector3.up * (stepHeight + radius);
            Vector3 rest = to - from;
            bool isStopped = false;
            for (int wall = 0; wall < 3 && rest.magnitude > 1e-5f; ++wall)
            {
                float length = rest.magnitude;
                Vector3 way = rest / length;
                int count = Physics.SphereCastNonAlloc(end, radius, way, Hits, length + Skin, layers, QueryTriggerInteraction.Ignore);
                if (!FindNearest(count, SteepestFloor, out RaycastHit hit))
                {
                    end += rest;
                    break;
                }
                isStopped = true;
                float free = Mathf.Max(hit.distance - Skin, 0);
                end += way * free;
                rest = Vector3.ProjectOnPlane(way * (length - free), new Vector3(hit.normal.x, 0, hit.normal.z));
            }
            return isStopped;
        }
    }
}
