using System.Linq;
using UnityEngine;
using static Limber.Tests.Program;
using static UnityEngine.HumanBodyBones;

namespace Limber.Tests
{
    static class MatchingChecks
    {
        public static void PosesEqualThoseOfCpp()
        {
            Animator avatar = Avatars.Make(out Transform[] joints);
            // The scene shows it in some other pose, and it was imported with Optimize Game Objects.
            foreach (Transform joint in joints) joint.localRotation = Avatars.AnyRotation();
            avatar.hasTransformHierarchy = false;
            MotionMatcher matcher = Avatars.Matcher(avatar);
            matcher.ground = 0;
            Transform origin = new GameObject("Origin").transform;
            for (var answers = new Answers("matching.floats"); answers.HasMore;)
            {
                matcher.Character.Steer(answers.ReadForUnity());
                Player.Step(1f / 60);
                answers.ExpectPose(joints, origin);
            }
        }

        public static void InputToTheLeftGoesLeftAndLeftStaysLeft()
        {
            Animator avatar = Avatars.Make();
            MotionMatcher matcher = Avatars.Matcher(avatar, Steering.Input);
            matcher.walkSpeed = 1;
            Input.Held.Add("left");
            Play(3);
            Expect.Near(avatar.transform.position, new Vector3(-2.6f, 0, 0), 0.2f);
            Expect.Near(avatar.transform.eulerAngles.y, 270, 15);
            Expect.That(avatar.Place(LeftHand).x < -0.1f && avatar.Place(RightHand).x > 0.1f, "the hands are exchanged");
            Play(2, () => Expect.That(!matcher.Character.IsLeftFootDown || avatar.Place(LeftFoot).y < 0.16f, "the left foot is up"));

            // Ahead is now the world's +X, for a camera that looks straight down.
            matcher.view = new GameObject("Camera").transform;
            matcher.view.rotation = Quaternion.Euler(90, 90, 0);
            matcher.runSpeed = 1.8f;
            Input.Held.Clear();
            Input.Held.UnionWith(new[] { "up", "shift" });
            Play(3);
            Expect.Near(matcher.Character.Predict(1) - matcher.Character.Position, Vector3.right * 1.8f, 0.02f);
            Expect.NoGarbage(1);
        }

        public static void APathIsWalkedFromWhereTheAvatarStands()
        {
            Animator avatar = Avatars.Make();
            avatar.transform.SetPositionAndRotation(new Vector3(5, 2, 1), Quaternion.Euler(0, 70, 0));
            MotionMatcher matcher = Avatars.Matcher(avatar, Steering.Path);
            matcher.path = new GameObject("Path").transform;
            foreach (Vector3 corner in new[] { new Vector3(6, 0, 1), new Vector3(8, 0, 1), new Vector3(8, 0, 4) })
                Avatars.Child(matcher.path, "Corner").position = corner;
            Play(1f / 60);
            Expect.Near(avatar.transform.position, new Vector3(5, 2, 1), 0.01f);
            Expect.Near(avatar.transform.eulerAngles.y, 70, 2);
            Expect.NoGarbage(9);
            Expect.Near(matcher.Character.Position, new Vector3(8, 2, 4), 0.03f);

            matcher.steering = Steering.Script;
            avatar.transform.position = new Vector3(-20, 0, 3);
            Play(1);
            Expect.Near(avatar.Place(Hips) + avatar.transform.position, new Vector3(-20, 0.8f, 3), 0.3f);
        }

        public static void ItClimbsStairsAndSlidesAlongAWallButNotItsOwnCollider()
        {
            Box(new Vector3(0, -0.5f, 0), new Vector3(40, 1, 40));
            for (int step = 1; step <= 6; ++step) Box(new Vector3(0, 0, 7 + 0.3f * step), new Vector3(40, 0.3f * step, 10));
            Box(new Vector3(0, 0, 7), new Vector3(40, 10, 2));
            Animator avatar = Avatars.Make();
            Box(Vector3.up * 0.5f, new Vector3(0.5f, 0.6f, 0.5f)).SetParent(avatar.transform, true);
            Character character = Avatars.Matcher(avatar).Character;
            character.Steer(new Vector3(0.3f, 0, 1));
            Play(8);
            Expect.Near(character.Position.z, 5.7f, 0.03f);
            Expect.Near(character.Position.x, 2.28f, 0.25f);
            Expect.Near(avatar.transform.position.y, 0.9f, 0.02f);
            Expect.NoGarbage(1);
        }

        public static void TheAnimatorKeepsItsShareOfTheUpperBodyAndHairIsLeftAlone()
        {
            Animator avatar = Avatars.Make(out Transform[] joints);
            Transform hair = Avatars.Child(avatar.bones[Head], "Hair"), prop = Avatars.Child(avatar.bones[LeftHand], "Prop");
            avatar.GetComponentInChildren<SkinnedMeshRenderer>().bones = joints.Append(hair).Append(prop).ToArray();
            Quaternion[] spread = joints.Select(joint => joint.localRotation).ToArray();
            avatar.runtimeAnimatorController = new RuntimeAnimatorController
            {
                play = _ => { for (int joint = 0; joint < joints.Length; ++joint) joints[joint].localRotation = spread[joint]; },
            };
            avatar.applyRootMotion = true;
            MotionMatcher matcher = Avatars.Matcher(avatar);
            matcher.Character.Steer(Vector3.forward);
            Quaternion swung = hair.localRotation = Avatars.AnyRotation();
            Object.DestroyImmediate(prop.gameObject);
            Play(2);
            Expect.That(avatar.Place(LeftHand).y < 0.9f && !avatar.applyRootMotion, "the Animator has had the last word");

            matcher.animatorUpperBody = 1;
            float stride = 0;
            Play(1, () => stride = Mathf.Max(stride, avatar.Place(LeftFoot).z - avatar.Place(RightFoot).z));
            Expect.That(avatar.Place(LeftHand).y > 1 && avatar.Place(LeftHand).x < -0.45f && stride > 0.3f, "it does not walk with spread arms");
            Expect.That(hair.localRotation.Equals(swung), "the hair has been posed");
            Expect.NoGarbage(0.5f);
            matcher.enabled = false;
            Expect.That(avatar.applyRootMotion && matcher.Character == null, "it has not let go");
        }

        public static void AnActionLandsOnItsSpot()
        {
            Animator avatar = Avatars.Make();
            Character character = Avatars.Matcher(avatar).Character;
            Expect.That(character.UseTags(Avatars.Motion.Tag("brisk")) && !character.UseTags(Avatars.Motion.Tag("lunge")), "tags");
            Expect.That(character.StartAction(Avatars.Motion.Tag("lunge"), new Vector3(0.5f, 0, 1.2f)), "it does not start");
            Expect.That(!character.StartAction(Avatars.Motion.Tag("lunge")), "it starts twice");
            while (character.IsInAction) Player.Step(1f / 60);
            Expect.Near(avatar.transform.position, new Vector3(0.5f, 0, 1.2f), 0.25f);
        }

        public static void AnAvatarThatCannotWorkIsNamedOnce()
        {
            Animator generic = Avatars.Make();
            generic.avatar.isHuman = false;
            Avatars.Matcher(generic);
            Play(0.1f);
            Expect.Logged("Hero: has no Humanoid avatar");
            Animator squashed = Avatars.Make();
            squashed.transform.localScale = new Vector3(1, 2, 1);
            Avatars.Matcher(squashed);
            Play(0.1f);
            Expect.Logged("the same on all axes");
        }

        public static void ACrowdPosesCopiesAndFillsArraysAlike()
        {
            Animator avatar = Avatars.Make(out Transform[] _, false);
            var joints = new HumanoidJoints(avatar);
            using (var crowd = new Crowd(Avatars.Motion, joints, 3))
            {
                crowd.Steer(new[] { Vector3.zero, Vector3.right, Vector3.forward });
                for (int frame = 0; frame < 120; ++frame) crowd.Update(1f / 60);
                crowd.Apply(1, joints);
                Expect.Near(avatar.transform.position, Vector3.right * 1.6f, 0.2f);
                var pose = new Pose[joints.Count];
                Expect.Near(crowd.GetPose(1, pose).position, avatar.transform.position, 0);
                for (int joint = 0; joint < joints.Count; ++joint)
                {
                    Expect.That(pose[joint].rotation.Equals(joints[joint].localRotation), "the rotations differ");
                    Expect.Near(pose[joint].position, joints[joint].localPosition, 1e-5f);
                }
            }
        }

        public static void TheCrowdSampleWanders()
        {
            var sample = new GameObject("Crowd").AddComponent<Samples.WanderingCrowd>();
            sample.motion = Avatars.Motion;
            sample.avatar = Avatars.Make();
            sample.count = 5;
            Play(0.1f);
            Transform last = Player.Animators.Last().transform;
            Vector3 start = last.position;
            Expect.NoGarbage(2);
            Expect.That((last.position - start).magnitude > 1, "it stands still");
        }

        static Transform Box(Vector3 center, Vector3 size)
        {
            Transform box = GameObject.CreatePrimitive(PrimitiveType.Cube).transform;
            box.position = center;
            box.localScale = size;
            return box;
        }
    }
}
