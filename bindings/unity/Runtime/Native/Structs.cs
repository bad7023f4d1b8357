// The structs of limber.h, field for field. They are in Limber's right-handed space, and none is a
// Unity type, so that nothing can cross without passing through Handedness.

using System;

#pragma warning disable 649 // The library assigns them.

namespace Limber.Native
{
    struct Vec3 { public float x, y, z; }
    struct Quat { public float x, y, z, w; }
    struct Place { public double x, y, z; }

    struct Xform
    {
        public Vec3 position;
        public Quat rotation;
        public Vec3 scale;
    }

    struct Joint
    {
        public IntPtr name;
        public int parent, bone;
        public Xform rest;
    }

    struct MotionInfo
    {
        public IntPtr rig;
        public int jointCount, tagCount, isHumanoid;
        public float topSpeed;
    }

    struct CharacterSettings
    {
        public uint size;
        public int worldPose, aboutRoot, lifeSize, plantFeet, drive;
        public float velocityHalfLife, turnHalfLife, searchInterval, blendHalfLife, switchMargin, leash;
    }

    struct CharacterState
    {
        public Place root, position;
        public Vec3 velocity;
        public Quat rotation;
        public float facing, scale;
        public uint contacts;
        public int detail, isUnderWay, isInAction;
    }

    struct Waypoint
    {
        public Place place;
        public float speed, facing;
    }

    struct PathSettings
    {
        public uint size;
        public int smooth;
        public float cornerRadius, acceleration;
    }

    struct Ground { public IntPtr user, under, slide; }

    struct SensedJoint
    {
        public Vec3 position;
        public int state;
    }

    unsafe struct Body
    {
        public ulong id;
        public IntPtr pose;
        public fixed int joints[BodyFrame.JointCount * 4]; // Of SensedJoint.
        public int leftHand, rightHand;
        public Quat head;
    }

    struct Frame
    {
        public uint size;
        public int bodyCount;
        public double time;
        public Vec3 floorNormal;
        public float floorHeight;
        public int confusesFrontAndBack, hasRoomPosition;
        public Body body0, body1, body2, body3, body4, body5;
    }

    unsafe struct Performer
    {
        public ulong id;
        public int presence;
        public float opacity;
        public Vec3 pelvis;
        public float facing;
        public fixed int joints[BodyFrame.JointCount * 4];
    }

    struct Link { public int from, to; }

    struct Striker
    {
        public const int Points = 1, Limb = 2;

        public uint size;
        public int kind;
        public IntPtr radii, links, rig;
        public int pointCount, linkCount, bone;
        public uint layers;
        public float noise, mostAcceleration, letGoDistance;
    }

    struct Shape
    {
        public int kind;
        public Vec3 center;
        public Quat rotation;
        public Vec3 sides;
        public float radius, thickness, height;
    }

    struct Instrument
    {
        public uint size;
        public int shapeCount;
        public IntPtr shapes;
        public Xform placement;
        public int heldBy;
        public uint layers;
        public float leastSpeed, fullSpeed, leastGain, curve, leastInterval, rearmDistance;
    }

    struct Strike
    {
        public double time;
        public float speed, gain;
        public Vec3 position, normal;
        public int striker, point, instrument, shape;
        public float edge;
    }

    struct Lens
    {
        public int width, height;
        public float focalX, focalY, centerX, centerY, k1, k2, p1, p2, k3;
    }

    struct Eye
    {
        public Lens lens;
        public Vec3 position;
        public Quat rotation;
    }

    struct Eyes { public Eye left, right; }

    struct Geometry
    {
        public Eye eye;
        public float baseline;
    }

    struct Image
    {
        public IntPtr pixels, byteCount, stride;
        public int channels, bottomFirst;
    }

    struct NavigatorSettings
    {
        public uint size;
        public float radius, margin, height, stepHeight, speed, turningRadius;
        public int canStop;
        public float braking, reaction;
        public int disparities;
        public float range, cell, memory;
    }

    struct Look
    {
        public uint size;
        public float dt;
        public Image left, right;
        public Eyes eyes;
        public Vec3 position;
        public float facing;
        public Xform head;
        public float tail;
        public Vec3 goal;
        public float goalReach, goalRadius;
    }

    struct Guidance
    {
        public Vec3 velocity;
        public float facing, curvature;
        public int progress;
    }
}
