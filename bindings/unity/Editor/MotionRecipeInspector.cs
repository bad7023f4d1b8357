using UnityEditor;
using UnityEngine;

namespace Limber.Editing
{
    [CustomEditor(typeof(MotionRecipe))]
    sealed class MotionRecipeInspector : Editor
    {
        public override void OnInspectorGUI()
        {
            var recipe = (MotionRecipe)target;
            DrawDefaultInspector();
            // A progress bar in the middle of a layout pass would break the pass.
            if (GUILayout.Button("Bake")) EditorApplication.delayCall += () => Commands.Bake(recipe);
            if (!string.IsNullOrEmpty(recipe.report)) EditorGUILayout.HelpBox(recipe.report, MessageType.None);
        }
    }
}
