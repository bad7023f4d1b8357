using System;
using System.IO;
using UnityEditor.AssetImporters;

namespace Limber.Editing
{
    /// <summary>Makes a <see cref="MotionAsset"/> of each .limber file, and reports one that is damaged.</summary>
    [ScriptedImporter(1, "limber")]
    public sealed class MotionImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            var motion = MotionAsset.Unchecked(File.ReadAllBytes(context.assetPath), Path.GetFileNameWithoutExtension(context.assetPath));
            try
            {
                motion.Load();
                motion.Unload();
            }
            catch (LimberException error)
            {
                context.LogImportError(error.Message);
            }
            catch (DllNotFoundException)
            {
                context.LogImportWarning($"{motion.name}: is not checked, as Limber has no plug-in for this editor");
            }
            // It is added even so, which keeps the scenes' references to it.
            context.AddObjectToAsset("motion", motion);
            context.SetMainObject(motion);
        }
    }
}
