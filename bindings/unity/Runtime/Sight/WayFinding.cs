using System;
using Limber.Native;
using UnityEngine;

namespace Limber
{
    public enum WayProgress
    {
        UnderWay,
        Arrived,
        /// <summary>What it has seen shuts it off from the goal.</summary>
        NoRoute,
        /// <summary>The eyes find no floor, which may be dark, plain or hidden.</summary>
        Blind,
        /// <summary>A number is not finite.</summary>
        BadInput,
    }

    /// <summary>The body that <see cref="StereoEyes"/> finds a way for, seen from above as a disc.</summary>
    [Serializable]
    public sealed class WayFinding
    {
        [Min(0.01f)] public float radius = 0.3f;

        [Tooltip("Metres kept clear beyond the radius. More closes gaps.")]
        [Min(0.01f)] public float margin = 0.12f;

        [Tooltip("It passes under what is higher.")]
        [Min(0.01f)] public float height = 1.9f;

        [Tooltip("It passes over what is lower.")]
        [Min(0)] public float stepHeight = 0.15f;

        [Min(0.01f)] public float speed = 1.4f;

        [Tooltip("Metres within which depth is believed.")]
        [Min(0.1f)] public float range = 5;

        [Tooltip("Metres from the goal at which it has arrived.")]
        [Min(0)] public float reach = 0.5f;

        internal unsafe NavigatorSettings ToLimber(int disparities)
        {
            Api.Check(Api.limber_navigator_defaults(out NavigatorSettings settings, (IntPtr)sizeof(NavigatorSettings)));
            settings.cell *= (radius + margin) / (settings.radius + settings.margin);
            settings.reaction += 0.1f; // For the pictures' way back from the GPU.
            settings.radius = radius;
            settings.margin = margin;
            settings.height = height;
            settings.stepHeight = stepHeight;
            settings.speed = speed;
            settings.range = range;
            settings.disparities = disparities;
            return settings;
        }
    }
}
