using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using static Limber.Tests.Program;
using static UnityEngine.HumanBodyBones;

namespace Limber.Tests
{
    static class SensingChecks
    {
        public static void TrackedPosesEqualThoseOfCpp()
        {
            Animator first = Avatars.Make(out Transform[] firstJoints), second = Avatars.Make(out Transform[] secondJoints);
            second.transform.SetPositionAndRotation(new Vector3(3, 1, 0), Quaternion.Euler(0, 140, 0));
            var bodies = new GameObject("Bodies").AddComponent<TrackedBodies>();
            bodies.useKinect = bodies.hideAbsent = false;
            bodies.avatars = new[] { new TrackedAvatar { avatar = first }, new TrackedAvatar { avatar = second, mirror = true, move = false } };
            var frame = new BodyFrame();
            var answers = new Answers("tracking.floats");
            for (int tick = 0; answers.HasMore; ++tick)
            {
                frame.Begin(tick / 30.0);
                for (float left = answers.ReadSingle(); left > 0; --left)
                {
                    int body = frame.AddBody((ulong)answers.ReadSingle(), (HandState)answers.ReadSingle(), (HandState)answers.ReadSingle());
                    for (int joint = 0; joint < BodyFrame.JointCount; ++joint)
                        frame.SetJoint(body, (BodyJoint)joint, answers.ReadRaw(), (JointState)answers.ReadSingle());
                }
                bodies.Push(frame);
                Player.Step(1f / 30);
                answers.ExpectPose(firstJoints, first.transform);
                answers.ExpectPose(secondJoints, second.transform);
            }
            Expect.That(bodies.PresenceOf(0) == Presence.Live && bodies.PresenceOf(1) == Presence.Live, "nobody has come");
        }

        public static void ARaisedLeftHandIsTheLeftUnlessMirroredAndTheAbsentAreHidden()
        {
            Animator avatar = Avatars.Make();
            Renderer skin = avatar.GetComponentInChildren<Renderer>();
            var person = new GameObject("Bodies").AddComponent<Samples.WavingPerson>();
            var bodies = person.GetComponent<TrackedBodies>();
            bodies.avatars[0].avatar = avatar;
            Play(2);
            Expect.That(avatar.Place(LeftHand).y > 1.2f && avatar.Place(LeftHand).x < -0.2f && avatar.Place(RightHand).y < 0.9f, "not the left");
            bodies.avatars[0].mirror = true;
            Expect.NoGarbage(1);
            Expect.That(avatar.Place(RightHand).y > 1.2f && avatar.Place(RightHand).x > 0.2f && avatar.Place(LeftHand).y < 0.9f, "not the right");
            Expect.That(!skin.forceRenderingOff, "it is hidden");

            person.enabled = false;
            bodies.useKinect = true;
            Play(3);
            Expect.Logged("only on Windows");
            Expect.That(skin.forceRenderingOff && bodies.KinectStatus.Contains("Windows"), "it is shown");
            Object.DestroyImmediate(avatar.gameObject);
            Expect.NoGarbage(0.1f);
        }

        static Instrument Drum(Vector3 position, List<Strike> strikes)
        {
            var drum = new GameObject("Drum").AddComponent<Instrument>();
            drum.transform.position = position;
            drum.onStrike.AddListener(strikes.Add);
            return drum;
        }

        public static void AFastHandSoundsTheDrumOnItsSideAndIsHeldAtTheSkin()
        {
            List<Strike> left = new List<Strike>(), right = new List<Strike>();
            Drum(new Vector3(-0.5f, 1, 0), left);
            Instrument drum = Drum(new Vector3(0.5f, 1, 0), right);
            drum.parts[0].eulerAngles = new Vector3(0, 0, 20);
            drum.sounds = new[] { new AudioClip(), new AudioClip(), new AudioClip() };
            var hand = new GameObject("Hand").AddComponent<StrikingHand>();
            hand.model = Avatars.Child(hand.transform, "Model");
            hand.transform.position = new Vector3(0.5f, 1.5f, 0);
            Play(0.2f, () => hand.transform.position += Vector3.down * 0.05f);

            Expect.That(left.Count == 0 && right.Count == 1 && right[0].hand == hand, $"{left.Count} and {right.Count} strikes");
            Vector3 normal = Quaternion.Euler(0, 0, 20) * Vector3.up;
            Expect.Near(right[0].normal, normal, 0.01f);
            Expect.Near(right[0].speed, 3 * normal.y, 0.1f);
            var source = drum.GetComponent<AudioSource>();
            Expect.That(source.played == drum.sounds[1] && source.playedGain == right[0].gain, "the wrong sound");
            Player.Step(1f / 60);
            Expect.Near(Vector3.Dot(hand.model.position - drum.transform.position, normal), 0.0225f, 0.004f);
            Play(0.2f, () => hand.transform.position += Vector3.up * 0.05f);
            Play(0.5f);
            Expect.That(right.Count == 1, "the way back has struck");
            Expect.Near(hand.model.localPosition, Vector3.zero, 1e-4f);
        }

        public static void AnAvatarsLeftHandStrikesAllButWhatItHolds()
        {
            Animator avatar = Avatars.Make();
            var hand = avatar.gameObject.AddComponent<StrikingHand>();
            hand.avatar = avatar;
            hand.limb = StrikingLimb.LeftHand;
            List<Strike> left = new List<Strike>(), spared = new List<Strike>();
            Vector3 below = avatar.Place(LeftHand) + new Vector3(-0.05f, -0.25f, 0);
            Instrument drum = Drum(below, left);
            drum.onStrike.AddListener(_ => Object.DestroyImmediate(drum.gameObject));
            Drum(Avatars.Reflected(below), spared);
            Drum(below + Vector3.up * 0.05f, spared).heldBy = hand;
            Drum(Vector3.zero, spared).parts = new InstrumentPart[0];
            Play(1f / 60);
            Expect.Logged("has no parts");
            Play(0.3f, () => avatar.transform.position += Vector3.down * 0.02f);
            Expect.Logged("has no parts");
            Expect.That(left.Count == 1 && spared.Count == 0, $"{left.Count} and {spared.Count} strikes");
            Expect.Near(left[0].speed, 1.2f, 0.1f);
            Expect.NoGarbage(0.2f);
        }

        public static void ASwungInstrumentStrikesAStillStick()
        {
            var stick = new GameObject("Stick").AddComponent<StrikingHand>();
            stick.points = new[] { Avatars.Child(stick.transform, "Butt"), Avatars.Child(stick.transform, "Tip") };
            stick.points[1].position = Vector3.forward;
            stick.joinPoints = true;
            var strikes = new List<Strike>(4);
            Instrument drum = Drum(new Vector3(0, -0.3f, 0.5f), strikes);
            Play(0.3f, () => drum.transform.position += Vector3.up * 0.02f);
            Expect.That(strikes.Count == 1, $"{strikes.Count} strikes");
            Expect.Near(strikes[0].speed, 1.2f, 0.05f);
        }

        public static void TheDrumSampleBeatsTwiceASecond()
        {
            var sample = new GameObject("Demo").AddComponent<Samples.DrumDemo>();
            Play(5);
            Expect.Near(sample.Strikes, 10, 1);
        }

        public static void EyesSeeABoxWhereItIsWithEitherWayOfReadingBack()
        {
            // From the eyes, which face -X, it is ahead, to the right and above.
            Transform box = GameObject.CreatePrimitive(PrimitiveType.Cube).transform;
            box.position = new Vector3(-1.5f, 1.7f, 0.9f);
            foreach (bool isAsynchronous in new[] { false, true })
            {
                SystemInfo.supportsAsyncGPUReadback = isAsynchronous;
                var eyes = new GameObject("Eyes").AddComponent<StereoEyes>();
                eyes.transform.SetPositionAndRotation(new Vector3(1, 1, 0), Quaternion.Euler(0, -90, 0));
                eyes.width = 128;
                eyes.height = 72;
                int looks = 0;
                eyes.Looked += () => ++looks;
                Play(1f / 60);
                eyes.transform.position += Vector3.up * 5;
                while (looks == 0) Player.Step(1f / 60);
                Expect.That(eyes.TryGetPoint(88, 55, out Vector3 point), "the box is not seen");
                Expect.Near(point, new Vector3(-1, 1.7f, 0.88f), 0.15f);
                Expect.That(!eyes.TryGetPoint(39, 55, out point) && !eyes.TryGetPoint(88, 16, out point), "the sky is seen");
                Expect.NoGarbage(0.5f);
                Expect.Near(looks, 8, 2);
                eyes.enabled = false;
                Play(0.1f);
                Expect.That(eyes.transform.childCount == 0, "the cameras are left");
            }
        }

        public static void TheSightSampleGetsRoundItsBoxes()
        {
            Animator avatar = Avatars.Make();
            Avatars.Matcher(avatar).radius = 0;
            avatar.gameObject.AddComponent<Samples.ObstacleCourse>();
            Play(1f / 60);
            var eyes = avatar.GetComponentInChildren<StereoEyes>();
            Collider[] boxes = Physics.Boxes.Skip(1).ToArray();
            for (int second = 0; second < 20 && eyes.Progress != WayProgress.Arrived; ++second)
            {
                Play(1, () =>
                {
                    foreach (Collider box in boxes)
                    {
                        Vector3 apart = avatar.transform.position - box.transform.position;
                        Expect.That(System.Math.Abs(apart.x) > 0.9f || System.Math.Abs(apart.z) > 0.45f, $"it walks into a box, at {apart}");
                    }
                }, 30);
            }
            Expect.That(eyes.Progress == WayProgress.Arrived, $"{eyes.Progress} at {avatar.transform.position}");
            Expect.NoGarbage(0.2f);
        }
    }
}
