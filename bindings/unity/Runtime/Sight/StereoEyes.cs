using System;
using Limber.Native;
using UnityEngine;

namespace Limber
{
    /// <summary>Sees depth with two cameras on this object, and finds a way to a goal by that alone.</summary>
    [AddComponentMenu("Limber/Stereo Eyes")]
    [DefaultExecutionOrder(Order.Sensing)]
    public sealed unsafe class StereoEyes : MonoBehaviour
    {
        const byte Trusted = 64;

        [Tooltip("They may turn and zoom. Without both, two are made that look along this object's Z.")]
        public Camera left, right;

        [Tooltip("Metres between the cameras that are made.")]
        [Min(0.001f)] public float baseline = 0.24f;

        [Range(32, 1024)] public int width = 256, height = 144;

        [Tooltip("Nothing nearer than focal length x baseline / this is measured. Time grows in proportion.")]
        [Range(8, 256)] public int disparities = 32;

        [Range(1, 60)] public float looksPerSecond = 15;

        [Tooltip("For a custom pipeline whose pictures come back upside down.")]
        public bool topRowFirst;

        [Tooltip("With a goal, it finds a way there over a level floor that has some texture.")]
        public Transform goal;

        [Tooltip("Stands on the floor, and faces the way of travel. A Motion Matcher on it is steered.")]
        public Transform body;

        public WayFinding wayFinding = new WayFinding();

        enum Stage { Waiting, Rendering, Reading }

        sealed class Session
        {
            public readonly GameObject[] made = new GameObject[2];
            public EyeReader left, right;
            public Handle stereo, navigator;
            public int width;
            public float[] disparity;
            public byte[] confidence;
            public Stage stage;
            public double lookedAt = double.NegativeInfinity;
            public Look look;
            public bool hasGoal, isSteering;
            public Pose head, seenFrom;
            public Geometry geometry;
        }

        [NonSerialized] Session session;

        /// <summary>Raised when a look has been matched.</summary>
        public event Action Looked;

        /// <summary>The wanted velocity toward the goal.</summary>
        public Vector3 Velocity { get; private set; }
        /// <summary>The degrees to turn to. One that stands still turns in order to look.</summary>
        public float Yaw { get; private set; }
        public WayProgress Progress { get; private set; }

        /// <summary>What a pixel of the last look shows, in the world. False where that is unknown.</summary>
        /// <param name="y">From the bottom, as in a texture.</param>
        public bool TryGetPoint(int x, int y, out Vector3 point)
        {
            point = Vector3.zero;
            if (session?.disparity == null) return false;
            int rows = session.disparity.Length / session.width;
            if (x < 0 || x >= session.width || y < 0 || y >= rows) return false;
            int row = rows - 1 - y, pixel = row * session.width + x;
            if (session.confidence[pixel] < Trusted || session.disparity[pixel] <= 0) return false;
            Api.Check(Api.limber_geometry_point(ref session.geometry, x, row, session.disparity[pixel], out Vec3 seen));
            point = session.seenFrom.position + session.seenFrom.rotation * Handedness.ToUnity(seen);
            return true;
        }

        void Reset() => body = transform.root;

        void OnDisable()
        {
            if (session == null) return;
            StopSteering();
            session.left?.Dispose();
            session.right?.Dispose();
            session.stereo?.Dispose();
            session.navigator?.Dispose();
            foreach (GameObject made in session.made) Destroy(made);
            session = null;
        }

        void LateUpdate()
        {
            try
            {
                if (session != null && (session.left.IsGone || session.right.IsGone)) OnDisable();
                if (session == null) Begin();
                Step();
            }
            catch (Exception error) when (LimberException.Explain(error) != null)
            {
                Debug.LogError($"{name}: {LimberException.Explain(error)}", this);
                enabled = false;
            }
        }

        void Begin()
        {
            session = new Session { width = width, disparity = new float[width * height], confidence = new byte[width * height] };
            bool hasCameras = left != null && right != null;
            session.left = new EyeReader(hasCameras ? left : MakeCamera(0), width, height);
            session.right = new EyeReader(hasCameras ? right : MakeCamera(1), width, height);
            Api.Check(Api.limber_look_defaults(out session.look, (IntPtr)sizeof(Look)));
        }

        Camera MakeCamera(int side)
        {
            GameObject made = session.made[side] = new GameObject(side == 0 ? "Left eye" : "Right eye");
            made.transform.SetPositionAndRotation(transform.position + transform.right * (baseline * (side - 0.5f)), transform.rotation);
            made.transform.SetParent(transform, true);
            var eye = made.AddComponent<Camera>();
            eye.fieldOfView = 66;
            return eye;
        }

        void Step()
        {
            if (session.stage == Stage.Rendering)
            {
                session.left.Read();
                session.right.Read();
                session.stage = Stage.Reading;
            }
            if (session.stage == Stage.Reading && !session.left.IsReading && !session.right.IsReading)
            {
                session.stage = Stage.Waiting;
                if (!session.left.HasFailed && !session.right.HasFailed) Match();
            }
            // A listener may have disabled the component.
            if (session?.stage == Stage.Waiting && Time.timeAsDouble - session.lookedAt >= 1 / looksPerSecond) Open();
        }

        // The pose is noted now, as the pictures come back some frames later.
        void Open()
        {
            Session now = session;
            now.look.dt = (float)Math.Min(Time.timeAsDouble - now.lookedAt, 1);
            now.lookedAt = Time.timeAsDouble;
            now.look.eyes = new Eyes { left = now.left.Open(transform), right = now.right.Open(transform) };
            now.look.head = Handedness.PlacementOf(transform);
            now.head = new Pose(transform.position, transform.rotation);
            now.stage = Stage.Rendering;
            now.hasGoal = goal != null;
            if (!now.hasGoal) return;
            if (body == null) throw new LimberException("a goal needs a body; choose the object that stands on the floor");
            now.look.position = Handedness.ToLimber(body.position);
            now.look.facing = Handedness.ToFacing(body.eulerAngles.y);
            now.look.goal = Handedness.ToLimber(goal.position);
            now.look.goalReach = wayFinding.reach;
        }

        void Match()
        {
            Session now = session;
            if (Api.limber_eyes_geometry(ref now.look.eyes, out now.geometry) != Result.Ok)
                throw new LimberException("the cameras are no pair; put the left one to the left, and turn both ahead");
            fixed (byte* leftPixels = now.left.Pixels, rightPixels = now.right.Pixels, confidence = now.confidence)
            fixed (float* disparity = now.disparity)
            {
                // Unity keeps a camera's target as OpenGL does, bottom row first, on every graphics API.
                var image = new Image { byteCount = (IntPtr)now.left.Pixels.Length, channels = 4, bottomFirst = topRowFirst ? 0 : 1 };
                now.look.left = now.look.right = image;
                now.look.left.pixels = (IntPtr)leftPixels;
                now.look.right.pixels = (IntPtr)rightPixels;
                if (now.hasGoal) Navigate(disparity, confidence);
                else See(disparity, confidence);
            }
            now.seenFrom = now.head;
            Looked?.Invoke();
        }

        void See(float* disparity, byte* confidence)
        {
            Session now = session;
            StopSteering();
            if (now.stereo == null)
            {
                Api.Check(Api.limber_stereo_create(ref now.look.eyes, disparities, out IntPtr made));
                now.stereo = new Handle(made, Api.limber_stereo_destroy);
            }
            Api.Check(Api.limber_stereo_see(
                now.stereo, ref now.look.eyes, ref now.look.left, ref now.look.right, disparity, confidence, (IntPtr)now.disparity.Length));
        }

        void Navigate(float* disparity, byte* confidence)
        {
            Session now = session;
            if (now.navigator == null)
            {
                NavigatorSettings settings = wayFinding.ToLimber(disparities);
                Api.Check(Api.limber_navigator_create(ref now.look.eyes, ref settings, out IntPtr made));
                now.navigator = new Handle(made, Api.limber_navigator_destroy);
            }
            Api.Check(Api.limber_navigator_update(now.navigator, ref now.look, out Guidance guidance));
            Api.Check(Api.limber_navigator_depth(now.navigator, disparity, confidence, (IntPtr)now.disparity.Length));
            Progress = (WayProgress)guidance.progress;
            Yaw = Handedness.ToYaw(guidance.facing);
            now.isSteering = true;
            Steer(Handedness.ToUnity(guidance.velocity));
        }

        void Steer(Vector3 velocity)
        {
            Velocity = velocity;
            if (body != null && body.TryGetComponent(out MotionMatcher matcher) && matcher.steering == Steering.Script)
                matcher.Character?.Steer(velocity, Yaw);
        }

        // A walker that has lost its eyes or its goal must not go on blindly.
        void StopSteering()
        {
            if (session.isSteering) Steer(Vector3.zero);
            session.isSteering = false;
        }
    }
}
