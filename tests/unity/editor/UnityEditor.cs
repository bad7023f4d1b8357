// Stands in for UnityEditor, by the rules of the engine's stand-in. The project is the current folder.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using UnityEditor.AssetImporters;
using UnityEngine;
using Object = UnityEngine.Object;

[assembly: InternalsVisibleTo("Limber.Tests")]

namespace UnityEditor
{
    public enum MessageType { None = 0, Error = 3 }

    public sealed class MenuItem : Attribute
    {
        public MenuItem(string itemName) { }
        public MenuItem(string itemName, bool isValidateFunction) { }
    }

    public class CustomEditor : Attribute { public CustomEditor(Type inspectedType) { } }

    public class Editor : ScriptableObject
    {
        public Object target { get; internal set; }
        public virtual void OnInspectorGUI() { }
        public bool DrawDefaultInspector() => false;
    }

    public sealed class Selection
    {
        public static Object activeObject { get; set; }
    }

    public sealed class EditorApplication
    {
        public delegate void CallbackFunction();
        public static CallbackFunction delayCall;
    }

    public sealed class EditorGUILayout
    {
        internal static readonly List<string> Shown = new List<string>();

        public static void HelpBox(string message, MessageType type) => Shown.Add(message);
        public static void LabelField(string label, string label2, params GUILayoutOption[] options) => Shown.Add(label2);
    }

    public class EditorUtility
    {
        internal static string cancelsAt = null;
        internal static bool showsProgress;

        public static bool DisplayCancelableProgressBar(string title, string info, float progress)
        {
            showsProgress = true;
            return cancelsAt != null && info.StartsWith(cancelsAt);
        }

        public static void ClearProgressBar() => showsProgress = false;
        public static void SetDirty(Object target) { }
    }

    public sealed class AssetDatabase
    {
        internal static readonly Dictionary<string, Object> Assets = new Dictionary<string, Object>();

        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => Assets[assetPath] as T;
        public static string GetAssetPath(Object assetObject) => Assets.FirstOrDefault(asset => asset.Value == assetObject).Key ?? "";

        public static string GenerateUniqueAssetPath(string path) =>
            File.Exists(path) ? GenerateUniqueAssetPath($"{Path.ChangeExtension(path, null)} 1{Path.GetExtension(path)}") : path;

        public static void ImportAsset(string path)
        {
            Type importer = Assembly.Load("Limber.Editor").GetTypes()
                .Single(type => "." + type.GetCustomAttribute<ScriptedImporterAttribute>()?.extension == Path.GetExtension(path));
            if (Assets.ContainsKey(path)) Object.DestroyImmediate(Assets[path]);
            ((ScriptedImporter)Activator.CreateInstance(importer)).OnImportAsset(new AssetImportContext { assetPath = path });
        }
    }
}

namespace UnityEditor.AssetImporters
{
    public class ScriptedImporterAttribute : Attribute
    {
        internal readonly string extension;
        public ScriptedImporterAttribute(int version, string ext) { extension = ext; }
    }

    public abstract class ScriptedImporter : Object
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    public class AssetImportContext
    {
        public string assetPath { get; internal set; }
        public void AddObjectToAsset(string identifier, Object obj) { }
        public void SetMainObject(Object obj) => AssetDatabase.Assets[assetPath] = obj;
        public void LogImportError(string msg, Object obj = null) => Debug.LogError(msg);
        public void LogImportWarning(string msg, Object obj = null) => Debug.LogError(msg);
    }
}
