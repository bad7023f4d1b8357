using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Limber.Native
{
    /// <summary>Owns one of the library's objects, and is released at the latest by a domain reload.</summary>
    sealed class Handle : SafeHandle
    {
        static readonly HashSet<WeakReference> Open = new HashSet<WeakReference>();

        readonly Action<IntPtr> destroy;
        readonly WeakReference entry;

        // This comes after every OnDisable, so no component finds its handles gone.
        static Handle()
        {
            AppDomain.CurrentDomain.DomainUnload += (sender, unloading) => ReleaseAll();
        }

        public Handle(IntPtr made, Action<IntPtr> destroy) : base(IntPtr.Zero, true)
        {
            SetHandle(made);
            this.destroy = destroy;
            entry = new WeakReference(this, true);
            lock (Open) Open.Add(entry);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public static int OpenCount
        {
            get { lock (Open) return Open.Count; }
        }

        /// <summary>The editor never unloads a plug-in, so what a domain leaves open stays for good.</summary>
        static void ReleaseAll()
        {
            List<WeakReference> entries;
            lock (Open) entries = new List<WeakReference>(Open);
            foreach (WeakReference each in entries) (each.Target as Handle)?.Dispose();
        }

        public static void Release(ref Handle handle)
        {
            handle?.Dispose();
            handle = null;
        }

        protected override bool ReleaseHandle()
        {
            lock (Open) Open.Remove(entry);
            destroy?.Invoke(handle);
            return true;
        }
    }
}
