using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Limber.Tests")]
