using System;
using UnityEngine;

namespace Limber.Editing
{
    public enum Looping { Detect, No, Yes }

    /// <summary>A clip that is used in a way of its own. All zeros is the usual way, as a new row is.</summary>
    [Serializable]
    public sealed class TaggedClip
    {
        public AnimationClip clip;

        [Tooltip("It plays only for a character that asks for these.")]
        public string[] tags = new string[0];

        [Tooltip("A one-off, such as a jump, with its run-up and recovery. It needs a tag.")]
        public bool isAction;

        [Tooltip("Leaves its mirror image out.")]
        public bool oneSided;

        public Looping looping;

        [Tooltip("Added to its cost: 0.5 is a mild dislike.")]
        [Range(-1, 3)] public float bias;
    }

    /// <summary>What a .limber file is baked from. It is for the editor only.</summary>
    [CreateAssetMenu(menuName = "Limber/Motion Recipe", fileName = "Locomotion")]
    public sealed class MotionRecipe : ScriptableObject
    {
        [Tooltip("A Humanoid model that performs the clips. The result plays on any other.")]
        public GameObject model;

        [Tooltip("Standing, walking, running and turning. Each is also used mirrored.")]
        public AnimationClip[] clips = new AnimationClip[0];

        public TaggedClip[] taggedClips = new TaggedClip[0];

        [Tooltip("Above 0, networks are trained for so long in place of the frames. The file is far smaller.")]
        [Min(0)] public float learnMinutes;

        [Tooltip("The file that baking replaces. Without one, it makes a new one beside the recipe.")]
        public MotionAsset output;

        [HideInInspector] public string report = "";
    }
}
