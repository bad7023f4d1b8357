using System;
using UnityEngine;
using static UnityEngine.HumanBodyBones;

namespace Limber.Native
{
    static class Bones
    {
        /// <summary>In the order of LimberBone, which counts from 1. Unity's thumb starts a name later.</summary>
        public static readonly HumanBodyBones[] All =
        {
            Hips, Spine, Chest, UpperChest, Neck, Head, LeftEye, RightEye, Jaw,
            LeftUpperLeg, LeftLowerLeg, LeftFoot, LeftToes,
            RightUpperLeg, RightLowerLeg, RightFoot, RightToes,
            LeftShoulder, LeftUpperArm, LeftLowerArm, LeftHand,
            RightShoulder, RightUpperArm, RightLowerArm, RightHand,
            LeftThumbProximal, LeftThumbIntermediate, LeftThumbDistal,
            LeftIndexProximal, LeftIndexIntermediate, LeftIndexDistal,
            LeftMiddleProximal, LeftMiddleIntermediate, LeftMiddleDistal,
            LeftRingProximal, LeftRingIntermediate, LeftRingDistal,
            LeftLittleProximal, LeftLittleIntermediate, LeftLittleDistal,
            RightThumbProximal, RightThumbIntermediate, RightThumbDistal,
            RightIndexProximal, RightIndexIntermediate, RightIndexDistal,
            RightMiddleProximal, RightMiddleIntermediate, RightMiddleDistal,
            RightRingProximal, RightRingIntermediate, RightRingDistal,
            RightLittleProximal, RightLittleIntermediate, RightLittleDistal,
        };

        /// <summary>Those that twist bones hang from.</summary>
        public static readonly HumanBodyBones[] LimbSegments =
        {
            LeftUpperLeg, LeftLowerLeg, RightUpperLeg, RightLowerLeg,
            LeftUpperArm, LeftLowerArm, RightUpperArm, RightLowerArm,
        };

        public static int ToLimber(HumanBodyBones bone) => Array.IndexOf(All, bone) + 1;
    }
}
