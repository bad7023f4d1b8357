using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Limber.Editing;
using UnityEditor;
using UnityEngine;
using static Limber.Tests.Program;
using static UnityEngine.HumanBodyBones;

namespace Limber.Tests
{
    static class EditorChecks
    {
        // A walk with stops and turns to the right, with the left arm held out.
        static AnimationClip Record(Animator model)
        {
            Animator actor = UnityEngine.Object.Instantiate(model);
            Character character = Avatars.Matcher(actor).Character;
            Transform[] joints = actor.transform.Descendants().ToArray();
            Quaternion spread = actor.bones[LeftUpperArm].localRotation;
            var frames = new List<Pose[]>();
            for (int leg = 0; leg < 8; ++leg)
            {
                character.Steer(Quaternion.Euler(0, 50 * leg, 0) * Vector3.forward * (leg % 3 == 0 ? 0 : 1.1f));
                Play(2, () =>
                {
                    actor.bones[LeftUpperArm].localRotation = spread;
                    frames.Add(Array.ConvertAll(joints, joint => new Pose(joint.localPosition, joint.localRotation)));
                });
            }
            UnityEngine.Object.DestroyImmediate(actor.gameObject);
            Func<Animator, float, Pose> play = (animator, time) =>
            {
                Pose[] frame = frames[Mathf.RoundToInt(time * 60)];
                int index = 0;
                foreach (Transform joint in animator.transform.Descendants().Skip(1))
                {
                    joint.localPosition = frame[++index].position;
                    joint.localRotation = frame[index].rotation;
                }
                return frame[0];
            };
            return new AnimationClip { name = "Walk", humanMotion = true, length = (frames.Count - 1) / 60f, play = play };
        }

        static MotionRecipe NewRecipe()
        {
            if (Directory.Exists("Assets")) Directory.Delete("Assets", true);
            Directory.CreateDirectory("Assets");
            AssetDatabase.Assets.Clear();
            Animator model = Avatars.Make();
            var recipe = ScriptableObject.CreateInstance<MotionRecipe>();
            AssetDatabase.Assets["Assets/Gait.asset"] = recipe;
            recipe.model = model.gameObject;
            recipe.taggedClips = new[] { new TaggedClip { clip = Record(model), tags = new[] { "grüße" }, oneSided = true } };
            return recipe;
        }

        static void ClickBake(MotionRecipe recipe)
        {
            GUILayout.clicked = "Bake";
            new MotionRecipeInspector { target = recipe }.OnInspectorGUI();
            EditorApplication.delayCall();
            EditorApplication.delayCall = null;
            Expect.That(!EditorUtility.showsProgress, "the progress bar is left");
        }

        static Animator Walk(MotionAsset motion)
        {
            Animator avatar = Avatars.Make();
            MotionMatcher matcher = Avatars.Matcher(avatar);
            matcher.motion = motion;
            matcher.Character.Steer(Vector3.right * 1.1f);
            Play(3);
            Expect.Near(avatar.transform.position, Vector3.right * 2.87f, 0.3f);
            motion.Unload();
            return avatar;
        }

        public static void ClipsBakeToAnAssetInWhichLeftStaysLeft()
        {
            MotionRecipe recipe = NewRecipe();
            File.WriteAllText("Assets/Gait.limber", "someone else's");
            ClickBake(recipe);
            ClickBake(recipe);
            Expect.That(Directory.GetFiles("Assets").Length == 2 && File.ReadAllText("Assets/Gait.limber") == "someone else's", "the wrong files");
            Expect.That(recipe.report.Contains("Coverage") && !recipe.report.Contains("walks on the spot"), recipe.report);
            new MotionAssetInspector { target = recipe.output }.OnInspectorGUI();
            Expect.That(EditorGUILayout.Shown.Last() == "grüße", "the tag is lost");
            Animator avatar = Walk(recipe.output);
            Expect.That(avatar.Place(LeftHand).x < -0.45f && avatar.Place(RightHand).y < 0.9f, "the left arm is not the one held out");
            Expect.That(Player.Animators.Count(each => each != null) == 2, "a copy of the model is left");
        }

        public static void ACancelledOrFaultyBakeWritesNothing()
        {
            MotionRecipe recipe = NewRecipe();
            recipe.learnMinutes = 10;
            foreach (string stage in new[] { "Playing", "Packing", "Training" })
            {
                EditorUtility.cancelsAt = stage;
                ClickBake(recipe);
            }
            EditorUtility.cancelsAt = null;
            recipe.taggedClips[0].isAction = true;
            ClickBake(recipe);
            Expect.Logged("nothing is left to match");
            recipe.clips = new[] { null, new AnimationClip { name = "Tail" } };
            ClickBake(recipe);
            Expect.Logged("Tail: is no Humanoid clip");
            Expect.That(Directory.GetFiles("Assets").Length == 0 && recipe.output == null, "a file is left");
        }

        public static void LearnedAndSampleMotionsPlay()
        {
            MotionRecipe recipe = NewRecipe();
            recipe.learnMinutes = 0.02f;
            ClickBake(recipe);
            Expect.That(recipe.report.Contains("cm off"), recipe.report);
            Walk(recipe.output);
            Commands.CreateSampleMotion();
            Walk((MotionAsset)Selection.activeObject);
        }

        public static void ADamagedFileIsReportedAtItsImport()
        {
            File.WriteAllBytes("cut.limber", File.ReadAllBytes("walk.limber").Take(5000).ToArray());
            AssetDatabase.ImportAsset("cut.limber");
            Expect.Logged("cut: ");
        }
    }
}
