using System;
using Limber.Native;
using UnityEngine;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

namespace Limber
{
    /// <summary>Takes single pictures with a camera, and reads them back without stalling the GPU.</summary>
    sealed class EyeReader : IDisposable
    {
        readonly Camera camera;
        readonly RenderTexture target, formerTarget;
        readonly bool wasEnabled;
        readonly Action<AsyncGPUReadbackRequest> onRead;
        readonly Texture2D waitedFor; // Where the device cannot read back asynchronously.

        public EyeReader(Camera camera, int width, int height)
        {
            this.camera = camera;
            formerTarget = camera.targetTexture;
            wasEnabled = camera.enabled;
            target = new RenderTexture(width, height, 24, RenderTextureFormat.ARGB32);
            camera.targetTexture = target;
            camera.enabled = false;
            Pixels = new byte[4 * width * height];
            onRead = OnRead;
            if (!SystemInfo.supportsAsyncGPUReadback) waitedFor = new Texture2D(width, height, TextureFormat.RGBA32, false);
        }

        public byte[] Pixels { get; }
        public bool IsReading { get; private set; }
        public bool HasFailed { get; private set; }
        public bool IsGone => camera == null;

        /// <summary>Lets the camera render in this frame, which works in every render pipeline.</summary>
        public Eye Open(Transform head)
        {
            camera.enabled = true;
            Quaternion toHead = Quaternion.Inverse(head.rotation);
            var eye = new Eye
            {
                position = Handedness.ToLimber(toHead * (camera.transform.position - head.position)),
                rotation = Handedness.ToLimber(toHead * camera.transform.rotation),
            };
            Api.Check(Api.limber_lens_pinhole(target.width, target.height, camera.fieldOfView * Mathf.Deg2Rad, out eye.lens));
            return eye;
        }

        /// <summary>In the frame after <see cref="Open"/>.</summary>
        public void Read()
        {
            camera.enabled = false;
            if (waitedFor == null)
            {
                IsReading = true;
                AsyncGPUReadback.Request(target, 0, TextureFormat.RGBA32, onRead);
                return;
            }
            RenderTexture active = RenderTexture.active;
            RenderTexture.active = target;
            waitedFor.ReadPixels(new Rect(0, 0, target.width, target.height), 0, 0, false);
            RenderTexture.active = active;
            waitedFor.GetRawTextureData<byte>().CopyTo(Pixels);
        }

        // The data lasts for one frame only, and the other eye's may come in a later one.
        void OnRead(AsyncGPUReadbackRequest request)
        {
            IsReading = false;
            HasFailed = request.hasError;
            if (!HasFailed) request.GetData<byte>().CopyTo(Pixels);
        }

        public void Dispose()
        {
            if (camera != null)
            {
                camera.targetTexture = formerTarget;
                camera.enabled = wasEnabled;
            }
            Object.Destroy(target);
            if (waitedFor != null) Object.Destroy(waitedFor);
        }
    }
}
