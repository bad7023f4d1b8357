using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Limber.Native;

namespace Limber.Tests
{
    static class PackageChecks
    {
        static string Package => Path.Combine(Program.Sources, "bindings", "unity");
        static IEnumerable<Type> Types => new[] { typeof(Api), typeof(Editing.Baker) }.SelectMany(type => type.Assembly.GetTypes());

        static string Headers => Regex.Replace(
            File.ReadAllText(Path.Combine(Program.Sources, "bindings/c/include/limber.h")) +
            File.ReadAllText(Path.Combine(Program.Sources, "bindings/editor/include/limber_editor.h")),
            @"/\*.*?\*/", "", RegexOptions.Singleline);

        public static void ADomainReloadReleasesEveryHandle()
        {
            AppDomain domain = AppDomain.CreateDomain("Scripts");
            domain.SetData("editor", AppDomain.CurrentDomain);
            domain.DoCallBack(LeaveHandlesOpen);
            AppDomain.Unload(domain);
            object seen = AppDomain.CurrentDomain.GetData("open");
            Expect.That("5, then 0".Equals(seen), $"the handles were {seen}");
        }

        static Crowd forgotten;

        static void LeaveHandlesOpen()
        {
            forgotten = new Crowd(Avatars.Motion, new HumanoidJoints(Avatars.Make()), 3);
            var editor = (AppDomain)AppDomain.CurrentDomain.GetData("editor");
            int before = Handle.OpenCount;
            AppDomain.CurrentDomain.DomainUnload += (sender, unloading) => editor.SetData("open", $"{before}, then {Handle.OpenCount}");
            GC.KeepAlive(forgotten);
        }

        public static void EachImportHasTheParametersOfTheHeader()
        {
            string headers = Headers;
            IEnumerable<MethodInfo> imports = Types.SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic))
                .Where(method => method.GetCustomAttribute<DllImportAttribute>() != null);
            foreach (MethodInfo import in imports)
            {
                Marshal.Prelink(import);
                string declared = Regex.Match(headers, import.Name + @"\(([^)]*)\)").Groups[1].Value;
                IEnumerable<string> expected = declared.Split(',').Where(each => each != "void").Select(each => KindOf(each.Trim()));
                IEnumerable<string> actual = import.GetParameters().Select(each => KindOf(each.ParameterType));
                Expect.That(actual.SequenceEqual(expected), $"{import.Name}({string.Join(", ", actual)}) is not ({declared})");
            }
        }

        public static void EachStructHasTheFieldsOfTheHeader()
        {
            string headers = Headers;
            foreach (Type type in Types.Where(type => type.IsValueType && !type.IsEnum && !type.IsNested && !type.IsPublic && type.Namespace != null))
            {
                string fields = Regex.Match(headers, $@"struct Limber{type.Name.Replace("Xform", "Transform")} {{([^}}]*)}}").Groups[1].Value;
                IEnumerable<string> expected = Regex.Matches(fields, @"\(\*(\w+)\)\([^;]*;|(\w+)(?:\[\w+\])?[,;]").Cast<Match>()
                    .Select(name => (name.Groups[1].Value + name.Groups[2].Value).Replace("_", ""));
                // C# has no arrays of structs in a struct, so those are written out.
                IEnumerable<string> actual = type.GetFields(BindingFlags.Instance | BindingFlags.Public)
                    .Select(field => Regex.Replace(Regex.Replace(field.Name.ToLower(), @"^body\d$", "bodies"), "^.+hand$", "hands")).Distinct();
                Expect.That(actual.SequenceEqual(expected), $"{type.Name} {{{string.Join(", ", actual)}}} is not {{{string.Join(", ", expected)}}}");
            }
        }

        static string KindOf(string parameter)
        {
            string type = parameter.Split(' ')[0];
            if (parameter.Contains("*") || type == "size_t") return "word";
            if (type == "LimberVec3" || type == "LimberPlace") return type.Substring(6);
            return type == "float" ? "Single" : type == "double" ? "Double" : type == "LimberTags" ? "UInt64" : "Int32";
        }

        static string KindOf(Type type) =>
            type.IsByRef || type.IsPointer || type == typeof(IntPtr) || type == typeof(Handle) ? "word" : type.Name.Replace("UInt32", "Int32");

        // Unity ignores an asset of a package that has no .meta, and finds a component by its file's name.
        public static void EachAssetHasAMetaFileOfItsOwn()
        {
            string[] entries = Directory.GetFileSystemEntries(Package, "*", SearchOption.AllDirectories);
            string[] metas = entries.Where(entry => entry.EndsWith(".meta")).ToArray();
            foreach (string asset in entries.Except(metas).Where(entry => !entry.EndsWith("~") && !Path.GetDirectoryName(entry).EndsWith("~")))
                Expect.That(File.Exists(asset + ".meta"), $"{asset} has no .meta");
            foreach (string meta in metas.Where(meta => !meta.Contains("Plugins")))
                Expect.That(entries.Contains(Path.ChangeExtension(meta, null)), $"{meta} has no asset");
            IEnumerable<string> guids = metas.Select(meta => Regex.Match(File.ReadAllText(meta), "guid: [0-9a-f]{32}\n").Value);
            Expect.That(guids.Where(guid => guid != "").Distinct().Count() == metas.Length, "a guid is missing or repeated");
            foreach (Type type in Types.Where(typeof(UnityEngine.Object).IsAssignableFrom))
                Expect.That(entries.Any(entry => Path.GetFileName(entry) == type.Name + ".cs"), $"{type.Name} has no file of its name");
            string version = Regex.Match(File.ReadAllText(Path.Combine(Program.Sources, "CMakeLists.txt")), @"Limber VERSION (\S+)").Groups[1].Value;
            Expect.That(File.ReadAllText(Path.Combine(Package, "package.json")).Contains($"\"version\": \"{version}\""), "the versions differ");
        }
    }
}
