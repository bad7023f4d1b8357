// This folder stands in for UnityEngine. What is public has the name and signature that Unity 2021.3
// gives it. What is internal is the tests' way in, and the package cannot see it.

using System;
using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("UnityEditor")]
[assembly: InternalsVisibleTo("Limber.Tests")]

#pragma warning disable 660, 661 // Nothing here is hashed.

namespace UnityEngine
{
    public struct Mathf
    {
        public const float PI = (float)Math.PI, Deg2Rad = PI / 180, Rad2Deg = 180 / PI;
        public static float Sin(float f) => (float)Math.Sin(f);
        public static float Cos(float f) => (float)Math.Cos(f);
        public static float Exp(float power) => (float)Math.Exp(power);
        public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
        public static float Max(float a, float b) => a > b ? a : b;
        public static int Max(int a, int b) => a > b ? a : b;
        public static int Min(int a, int b) => a < b ? a : b;
        public static float Clamp(float value, float min, float max) => value < min ? min : value > max ? max : value;
        public static float Clamp01(float value) => Clamp(value, 0, 1);
        public static int RoundToInt(float f) => (int)Math.Round(f);
    }

    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public static Vector2 operator /(Vector2 a, float d) => new Vector2(a.x / d, a.y / d);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 zero => new Vector3(0, 0, 0);
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 right => new Vector3(1, 0, 0);
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 down => new Vector3(0, -1, 0);
        public static Vector3 forward => new Vector3(0, 0, 1);
        public static Vector3 positiveInfinity => one * float.PositiveInfinity;
        public float magnitude => (float)Math.Sqrt(Dot(this, this));
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
        public static Vector3 operator /(Vector3 a, float d) => new Vector3(a.x / d, a.y / d, a.z / d);
        public static bool operator ==(Vector3 lhs, Vector3 rhs) => (lhs - rhs).magnitude < 1e-5f;
        public static bool operator !=(Vector3 lhs, Vector3 rhs) => !(lhs == rhs);
        public bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;
        public static Vector3 Max(Vector3 lhs, Vector3 rhs) =>
            new Vector3(Mathf.Max(lhs.x, rhs.x), Mathf.Max(lhs.y, rhs.y), Mathf.Max(lhs.z, rhs.z));
        public static Vector3 ClampMagnitude(Vector3 vector, float maxLength) =>
            vector.magnitude > maxLength ? vector * (maxLength / vector.magnitude) : vector;
        public static Vector3 ProjectOnPlane(Vector3 vector, Vector3 planeNormal) =>
            planeNormal == zero ? vector : vector - planeNormal * (Dot(vector, planeNormal) / Dot(planeNormal, planeNormal));
        public override string ToString() => $"({x:F4}, {y:F4}, {z:F4})";

        internal float this[int axis] => axis == 0 ? x : axis == 1 ? y : z;
        internal static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
        internal static Vector3 Cross(Vector3 a, Vector3 b) =>
            new Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
        internal Vector3 Times(Vector3 b) => new Vector3(x * b.x, y * b.y, z * b.z);
        internal Vector3 Over(Vector3 b) => new Vector3(x / b.x, y / b.y, z / b.z);
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public static Quaternion identity => new Quaternion(0, 0, 0, 1);
        public static Quaternion Inverse(Quaternion rotation) => new Quaternion(-rotation.x, -rotation.y, -rotation.z, rotation.w);
        public bool Equals(Quaternion other) => x == other.x && y == other.y && z == other.z && w == other.w;

        // About Z, then X, then Y.
        public static Quaternion Euler(float x, float y, float z) =>
            About(Vector3.up, y) * About(Vector3.right, x) * About(Vector3.forward, z);
        public static Quaternion Euler(Vector3 euler) => Euler(euler.x, euler.y, euler.z);

        public static Quaternion operator *(Quaternion lhs, Quaternion rhs)
        {
            Vector3 axis = rhs.Axis * lhs.w + lhs.Axis * rhs.w + Vector3.Cross(lhs.Axis, rhs.Axis);
            return new Quaternion(axis.x, axis.y, axis.z, lhs.w * rhs.w - Vector3.Dot(lhs.Axis, rhs.Axis));
        }

        public static Vector3 operator *(Quaternion rotation, Vector3 point) =>
            point + Vector3.Cross(rotation.Axis, Vector3.Cross(rotation.Axis, point) + point * rotation.w) * 2;

        Vector3 Axis => new Vector3(x, y, z);

        static Quaternion About(Vector3 axis, float degrees)
        {
            Vector3 scaled = axis * Mathf.Sin(degrees * Mathf.Deg2Rad / 2);
            return new Quaternion(scaled.x, scaled.y, scaled.z, Mathf.Cos(degrees * Mathf.Deg2Rad / 2));
        }
    }

    public struct Pose
    {
        public Vector3 position;
        public Quaternion rotation;
        public Pose(Vector3 position, Quaternion rotation) { this.position = position; this.rotation = rotation; }
    }

    public struct Matrix4x4
    {
        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) => new Matrix4x4();
    }

    public struct Rect { public Rect(float x, float y, float width, float height) { } }
    public struct Color { public Color(float r, float g, float b) { } }

    public static class Random
    {
        static readonly System.Random Dice = new System.Random(1);
        public static float Range(float minInclusive, float maxInclusive) =>
            minInclusive + (maxInclusive - minInclusive) * (float)Dice.NextDouble();
    }
}
