using System;
using System.Collections.Generic;
using Unity.Collections;

namespace Unity.Collections
{
    public struct NativeArray<T> where T : struct
    {
        internal T[] items;

        public void CopyTo(T[] array)
        {
            if (array.Length != items.Length) throw new ArgumentException("the lengths must be the same");
            items.CopyTo(array, 0);
        }
    }
}

namespace UnityEngine
{
    public enum TextureFormat { RGBA32 = 4 }
    public enum RenderTextureFormat { ARGB32 }

    public sealed class SystemInfo
    {
        public static bool supportsAsyncGPUReadback { get; internal set; } = true;
    }

    public class Texture : Object
    {
        /// <summary>RGBA, the bottom row first.</summary>
        internal byte[] pixels;

        internal Texture(int width, int height)
        {
            this.width = width;
            this.height = height;
            pixels = new byte[4 * width * height];
        }

        public int width { get; }
        public int height { get; }
        public int anisoLevel { get; set; }
    }

    public class RenderTexture : Texture
    {
        public RenderTexture(int width, int height, int depth, RenderTextureFormat format) : base(width, height) { }
        public static RenderTexture active { get; set; }
    }

    public sealed class Texture2D : Texture
    {
        public Texture2D(int width, int height) : base(width, height) { }
        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain) : base(width, height) { }
        public void ReadPixels(Rect source, int destX, int destY, bool recalculateMipMaps) => RenderTexture.active.pixels.CopyTo(pixels, 0);
        public NativeArray<T> GetRawTextureData<T>() where T : struct => new NativeArray<T> { items = pixels as T[] };
        public void SetPixel(int x, int y, Color color) { }
        public void Apply() { }
    }

    public class Material : Object
    {
        public Texture mainTexture { get; set; }
        public Vector2 mainTextureScale { get; set; }
    }

    public class Renderer : Component
    {
        public bool forceRenderingOff { get; set; }
        public Material material { get; set; } = new Material();
    }

    public class SkinnedMeshRenderer : Renderer
    {
        public Transform[] bones { get; set; }

        internal override void CopyTo(Dictionary<Transform, Transform> copies) =>
            copies[transform].gameObject.AddComponent<SkinnedMeshRenderer>().bones = Array.ConvertAll(bones, bone => copies[bone]);
    }

    public sealed class Camera : Behaviour
    {
        public static Camera main => null;
        public float fieldOfView { get; set; } = 60;
        public RenderTexture targetTexture { get; set; }

        internal override void Added() => Player.Cameras.Add(this);

        // Traces the colliders, which are all speckled.
        internal void Draw()
        {
            if (targetTexture == null) return;
            int width = targetTexture.width, height = targetTexture.height;
            float step = 2 * (float)Math.Tan(fieldOfView * Mathf.Deg2Rad / 2) / height;
            Vector3 origin = transform.position, right = transform.right * step, up = transform.rotation * Vector3.up * step;
            Vector3 corner = transform.rotation * Vector3.forward - right * ((width - 1) / 2f) - up * ((height - 1) / 2f);
            for (int box = 0; box < Physics.Boxes.Count; ++box)
            {
                Origins[box] = origin - Physics.Boxes[box].transform.position;
                Halves[box] = Physics.Boxes[box].transform.lossyScale / 2;
            }
            byte[] pixels = targetTexture.pixels;
            for (int pixel = 0; pixel < width * height; ++pixel)
            {
                Vector3 ray = corner + right * (pixel % width) + up * (pixel / width);
                float nearest = float.MaxValue;
                for (int box = 0; box < Physics.Boxes.Count; ++box)
                {
                    if (Physics.Enters(Origins[box], ray, Halves[box], out float entry, out int _) && entry > 0 && entry < nearest) nearest = entry;
                }
                pixels[4 * pixel] = pixels[4 * pixel + 1] = pixels[4 * pixel + 2] = nearest < 100 ? Speckle(origin + ray * nearest) : (byte)200;
            }
        }

        static readonly Vector3[] Origins = new Vector3[32], Halves = new Vector3[32];

        static byte Speckle(Vector3 point)
        {
            uint cell = (uint)(point.x * 12 + 4000.37f) * 73856093 ^ (uint)(point.y * 12 + 4000.37f) * 19349663 ^ (uint)(point.z * 12 + 4000.37f) * 83492791;
            return (byte)((cell ^ cell >> 15) * 2654435761 >> 24);
        }
    }

    public sealed class Gizmos
    {
        public static Matrix4x4 matrix { get; set; }
        public static void DrawLine(Vector3 from, Vector3 to) { }
        public static void DrawWireSphere(Vector3 center, float radius) { }
        public static void DrawWireCube(Vector3 center, Vector3 size) { }
    }

    public sealed class GUILayoutOption { }

    public class GUILayout
    {
        internal static string clicked = null;
        public static bool Button(string text, params GUILayoutOption[] options) => text == clicked;
    }
}

namespace UnityEngine.Rendering
{
    public struct AsyncGPUReadbackRequest
    {
        internal Texture texture;
        internal Action<AsyncGPUReadbackRequest> callback;
        internal int due;

        public bool hasError => texture == null || Time.frameCount != due;

        public NativeArray<T> GetData<T>(int layer = 0) where T : struct =>
            hasError ? throw new InvalidOperationException("the data is not to be had") : new NativeArray<T> { items = texture.pixels as T[] };
    }

    public static class AsyncGPUReadback
    {
        static readonly Queue<AsyncGPUReadbackRequest> Pending = new Queue<AsyncGPUReadbackRequest>();

        // Each takes a frame longer than the one before it, so that two eyes come back apart.
        public static AsyncGPUReadbackRequest Request(
            Texture src, int mipIndex, TextureFormat dstFormat, Action<AsyncGPUReadbackRequest> callback = null)
        {
            var request = new AsyncGPUReadbackRequest { texture = src, callback = callback, due = Time.frameCount + 1 + Pending.Count };
            Pending.Enqueue(request);
            return request;
        }

        internal static void Deliver()
        {
            while (Pending.Count > 0 && Pending.Peek().due <= Time.frameCount)
            {
                AsyncGPUReadbackRequest request = Pending.Dequeue();
                request.callback?.Invoke(request);
            }
        }
    }
}
