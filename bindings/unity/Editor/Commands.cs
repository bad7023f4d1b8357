using System;
using System.IO;
using UnityEditor;
using UnityEngine;

namespace Limber.Editing
{
    /// <summary>What the menus and buttons do: each makes a motion file in the project, under a progress bar.</summary>
    static class Commands
    {
        const float LearnMinutes = 5;
        const string LearnMenu = "Assets/Create/Limber/Learned Copy of Motion";

        [MenuItem("Assets/Create/Limber/Sample Motion")]
        internal static void CreateSampleMotion() =>
            Selection.activeObject = Make(NewPath("Assets/Sample Motion"), Baker.BakeSamples, out string _);

        [MenuItem(LearnMenu, true)]
        static bool CanLearn() => Selection.activeObject is MotionAsset;

        [MenuItem(LearnMenu)]
        static void Learn()
        {
            var searched = (MotionAsset)Selection.activeObject;
            Make(NewPath(StemOf(searched) + " Learned"), progress => Baker.Learn(searched.Bytes, LearnMinutes, progress), out string _);
        }

        public static void Bake(MotionRecipe recipe)
        {
            string path = recipe.output != null ? AssetDatabase.GetAssetPath(recipe.output) : "";
            if (!path.EndsWith(".limber", StringComparison.OrdinalIgnoreCase)) path = NewPath(StemOf(recipe));
            MotionAsset made = Make(path, progress => Baker.Bake(recipe, progress), out string report);
            if (made == null) return;
            recipe.output = made;
            recipe.report = report;
            EditorUtility.SetDirty(recipe);
        }

        static string StemOf(UnityEngine.Object asset) => Path.ChangeExtension(AssetDatabase.GetAssetPath(asset), null);
        static string NewPath(string stem) => AssetDatabase.GenerateUniqueAssetPath(stem + ".limber");

        static MotionAsset Make(string path, Func<BakeProgress, BakedMotion> work, out string report)
        {
            report = null;
            try
            {
                BakedMotion baked = work((done, activity) => !EditorUtility.DisplayCancelableProgressBar("Limber", activity, done));
                Write(path, baked.bytes);
                AssetDatabase.ImportAsset(path);
                var made = AssetDatabase.LoadAssetAtPath<MotionAsset>(path);
                report = baked.report;
                Debug.Log($"{path}: {report}", made);
                return made;
            }
            catch (OperationCanceledException)
            {
                return null;
            }
            catch (LimberException error)
            {
                Debug.LogError(error.Message);
                return null;
            }
            finally
            {
                EditorUtility.ClearProgressBar();
            }
        }

        // Whole or not at all. Unity does not import a file that ends in .tmp.
        static void Write(string path, byte[] bytes)
        {
            string pending = $"{path}.{Guid.NewGuid():N}.tmp";
            try
            {
                File.WriteAllBytes(pending, bytes);
                if (File.Exists(path)) File.Replace(pending, path, null);
                else File.Move(pending, path);
            }
            finally
            {
                File.Delete(pending);
            }
        }
    }
}
