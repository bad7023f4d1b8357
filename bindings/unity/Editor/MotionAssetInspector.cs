using System;
using UnityEditor;

namespace Limber.Editing
{
    [CustomEditor(typeof(MotionAsset))]
    sealed class MotionAssetInspector : Editor
    {
        public override void OnInspectorGUI()
        {
            var motion = (MotionAsset)target;
            EditorGUILayout.LabelField("Size", $"{motion.ByteCount / 1e6:F2} MB");
            try
            {
                EditorGUILayout.LabelField("Top speed", $"{motion.TopSpeed:F1} m/s");
                EditorGUILayout.LabelField("Tags", string.Join(", ", motion.Tags));
            }
            catch (Exception error) when (LimberException.Explain(error) != null)
            {
                EditorGUILayout.HelpBox(LimberException.Explain(error), MessageType.Error);
            }
        }
    }
}
