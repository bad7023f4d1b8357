using System;

namespace Limber
{
    /// <summary>Its message names the cause and the cure.</summary>
    public sealed class LimberException : Exception
    {
        public LimberException(string message) : base(message) { }

        /// <summary>What to tell the user of a fault in the set-up, or null for any other exception.</summary>
        internal static string Explain(Exception error) =>
            error is LimberException ? error.Message
            : error is DllNotFoundException ? "Limber has no plug-in for this platform; see Platforms in its manual"
            : null;
    }
}
