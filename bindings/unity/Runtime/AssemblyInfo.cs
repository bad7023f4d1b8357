using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Limber.Editor")]
[assembly: InternalsVisibleTo("Limber.Tests")]
