using System;
using System.Collections.Generic;
using Limber.Native;
using UnityEngine;

namespace Limber
{
    /// <summary>A .limber file, searched or learned. Any number of characters share one.</summary>
    [PreferBinarySerialization]
    public sealed class MotionAsset : ScriptableObject, ISerializationCallbackReceiver
    {
        [SerializeField, HideInInspector] byte[] bytes = new byte[0];

        [NonSerialized] Handle handle;
        [NonSerialized] string[] tags;
        [NonSerialized] float topSpeed;

        /// <summary>For a file that is read while the game runs. Throws if it is damaged.</summary>
        public static MotionAsset FromBytes(byte[] bytes, string name)
        {
            MotionAsset asset = Unchecked(bytes, name);
            try
            {
                asset.Load();
                return asset;
            }
            catch
            {
                DestroyImmediate(asset);
                throw;
            }
        }

        public int ByteCount => bytes.Length;

        public IReadOnlyList<string> Tags
        {
            get
            {
                Load();
                return tags;
            }
        }

        /// <summary>The performer's fastest sustained travel straight ahead, in metres a second.</summary>
        public float TopSpeed
        {
            get
            {
                Load();
                return topSpeed;
            }
        }

        /// <summary>The bit of a tag, to be joined with others by |. Throws if there is no such tag.</summary>
        public ulong Tag(string tag)
        {
            Load();
            int index = Array.IndexOf(tags, tag);
            if (index < 0) throw new LimberException($"{name}: has no tag '{tag}', only [{string.Join(", ", tags)}]");
            return 1UL << index;
        }

        internal static MotionAsset Unchecked(byte[] bytes, string name)
        {
            var asset = CreateInstance<MotionAsset>();
            asset.name = name;
            asset.bytes = bytes;
            return asset;
        }

        internal byte[] Bytes => bytes;

        internal unsafe Handle Load()
        {
            if (handle != null && !handle.IsClosed) return handle;
            if (bytes == null || bytes.Length == 0) throw new LimberException($"{name}: is empty; bake it again");
            using (var pins = new Pins())
            {
                Api.Check(Api.limber_motion_load((byte*)pins.Of(bytes), (IntPtr)bytes.Length, pins.Of(name), out IntPtr made));
                handle = new Handle(made, Api.limber_motion_destroy);
            }
            Api.Check(Api.limber_motion_info(handle, out MotionInfo info));
            topSpeed = info.topSpeed;
            tags = new string[info.tagCount];
            for (int index = 0; index < tags.Length; ++index)
            {
                Api.Check(Api.limber_motion_tag_name(handle, index, out IntPtr tag));
                tags[index] = Text.Read(tag);
            }
            return handle;
        }

        /// <summary>Characters that play it keep it until they are disposed of.</summary>
        internal void Unload() => Handle.Release(ref handle);

        void OnDisable() => Unload();

        // A new import puts other bytes into the same object.
        void ISerializationCallbackReceiver.OnAfterDeserialize() => Unload();
        void ISerializationCallbackReceiver.OnBeforeSerialize() { }
    }
}
