using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Limber.Native
{
    /// <summary>Keeps arrays and text in place while the library reads a description that points to them.</summary>
    sealed class Pins : IDisposable
    {
        readonly List<GCHandle> held = new List<GCHandle>();

        public IntPtr Of<T>(T[] array) where T : struct
        {
            GCHandle pin = GCHandle.Alloc(array, GCHandleType.Pinned);
            held.Add(pin);
            return pin.AddrOfPinnedObject();
        }

        public IntPtr Of(string text) => Of(Encoding.UTF8.GetBytes(text + "\0"));

        public void Dispose()
        {
            foreach (GCHandle pin in held) pin.Free();
            held.Clear();
        }
    }

    static class Text
    {
        public static unsafe string Read(IntPtr utf8)
        {
            var letters = (byte*)utf8;
            int length = 0;
            while (letters[length] != 0) ++length;
            return Encoding.UTF8.GetString(letters, length);
        }
    }
}
