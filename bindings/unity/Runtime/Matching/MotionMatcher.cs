using System;
using Limber.Native;
using UnityEngine;

namespace Limber
{
    public enum Steering
    {
        /// <summary>The left stick or WASD, as seen from the camera. Shift or the south button runs.</summary>
        Input,
        Path,
        /// <summary>Through <see cref="MotionMatcher.Character"/>.</summary>
        Script,
    }

    /// <summary>Moves and poses a Humanoid avatar by motion matching.</summary>
    [AddComponentMenu("Limber/Motion Matcher")]
    [RequireComponent(typeof(Animator)), DisallowMultipleComponent]
    [DefaultExecutionOrder(Order.Posing)]
    public sealed unsafe class MotionMatcher : MonoBehaviour
    {
        public MotionAsset motion;
        public Steering steering;

        [Tooltip("Metres a second.")]
        [Min(0.1f)] public float walkSpeed = 1.4f;
        [Min(0.1f)] public float runSpeed = 3.5f;

        [Tooltip("Input is relative to this. By default, the main camera.")]
        public Transform view;

        [Tooltip("Faces the way of the view, and steps sideways.")]
        public bool strafe;

        [Tooltip("An object whose children are the waypoints, in their order.")]
        public Transform path;
        public bool smoothPath = true;
        public bool repeatPath;

        [Tooltip("The colliders that it walks on and stops at. With none, the floor is level.")]
        public LayerMask ground = Physics.DefaultRaycastLayers;

        [Tooltip("Metres kept from walls; 0 ignores them.")]
        [Min(0)] public float radius = 0.3f;
        [Min(0.01f)] public float stepHeight = 0.35f;

        [Tooltip("How much of the upper body plays the Animator's own controller, as for waving.")]
        [Range(0, 1)] public float animatorUpperBody;

        public MatchSettings settings = new MatchSettings();

        sealed class Session
        {
            public MotionAsset motion;
            public Animator animator;
            public HumanoidJoints joints;
            public Character character;
            public PhysicsGround ground;
            public Xform[] pose, layer;
            public float[] mask;
            public Transform followed;
            public Vector3 placed;
            public bool hadRootMotion;
        }

        [NonSerialized] Session session;

        /// <summary>Null while the component is disabled or has no motion.</summary>
        public Character Character => Prepare() ? session.character : null;

        // It starts at its first use, so that a script may add the component and then fill it in.
        bool Prepare()
        {
            if (session != null && session.motion != motion) OnDisable();
            if (session != null) return true;
            if (motion == null || !isActiveAndEnabled) return false;
            try
            {
                session = Begin();
                return true;
            }
            catch (Exception error) when (LimberException.Explain(error) != null)
            {
                Debug.LogError(LimberException.Explain(error), this);
                enabled = false;
                return false;
            }
        }

        Session Begin()
        {
            var animator = GetComponent<Animator>();
            var joints = new HumanoidJoints(animator);
            var begun = new Session
            {
                motion = motion,
                animator = animator,
                joints = joints,
                pose = new Xform[joints.Count],
                layer = new Xform[joints.Count],
                mask = new float[joints.Count],
                placed = transform.position,
                hadRootMotion = animator.applyRootMotion,
            };
            CharacterSettings chosen = settings.ToLimber();
            using (Handle rig = joints.MakeRig())
            {
                fixed (float* mask = begun.mask) Api.Check(Api.limber_mask_upper_body(rig, mask, joints.Count));
                Api.Check(Api.limber_character_create(motion.Load(), rig, ref chosen, out IntPtr made));
                begun.character = new Character(new Handle(made, Api.limber_character_destroy));
            }
            if (ground != 0) begun.character.Ground = begun.ground = new PhysicsGround(ground, radius, stepHeight, transform);
            begun.character.Teleport(transform.position, transform.eulerAngles.y);
            animator.applyRootMotion = false;
            return begun;
        }

        void OnDisable()
        {
            if (session == null) return;
            session.character.Handle.Dispose();
            session.ground?.Release();
            if (session.animator != null) session.animator.applyRootMotion = session.hadRootMotion;
            session = null;
        }

        void Start()
        {
            if (motion == null) Debug.LogWarning($"{name}: has no motion; choose a .limber asset", this);
        }

        // The Animator has written its pose by now, and this one replaces it.
        void LateUpdate()
        {
            if (!Prepare()) return;
            Character character = session.character;
            if (transform.position != session.placed)
            {
                character.Teleport(transform.position, transform.eulerAngles.y);
                session.followed = null;
            }
            if (steering == Steering.Input) SteerByInput(character);
            if (steering == Steering.Path) SteerByPath(character);
            else session.followed = null;

            fixed (Xform* pose = session.pose)
                Api.Check(Api.limber_character_update(character.Handle, Time.deltaTime, pose, session.pose.Length));
            CharacterState state = character.State;
            Character.MoveRoot(transform, ref state);
            session.placed = transform.position;
            if (state.detail == (int)Detail.RootOnly) return;
            if (animatorUpperBody > 0 && session.animator.enabled && session.animator.runtimeAnimatorController != null)
                LayAnimatorOver();
            session.joints.Write(session.pose, 0);
        }

        void LayAnimatorOver()
        {
            session.joints.Read(session.layer, 0);
            fixed (Xform* layer = session.layer, pose = session.pose)
            fixed (float* mask = session.mask)
                Api.Check(Api.limber_pose_layer(layer, mask, animatorUpperBody, pose, session.pose.Length));
        }

        void SteerByInput(Character character)
        {
            Transform eye = view != null ? view : Camera.main != null ? Camera.main.transform : null;
            // The camera's right stays level, even when it looks straight down.
            Vector3 right = eye != null ? eye.right : Vector3.right;
            float yaw = Mathf.Atan2(-right.z, right.x) * Mathf.Rad2Deg;
            Vector3 way = Quaternion.Euler(0, yaw, 0) * Stick.Read(out bool runs);
            character.Steer(way * (runs ? runSpeed : walkSpeed), strafe ? yaw : (float?)null);
        }

        void SteerByPath(Character character)
        {
            if (path == null || path.childCount == 0)
            {
                character.Steer(Vector3.zero);
                session.followed = null;
                return;
            }
            if (path == session.followed && (!repeatPath || path.childCount < 2 || character.IsUnderWay)) return;
            session.followed = path;
            var corners = new Vector3[path.childCount];
            for (int index = 0; index < corners.Length; ++index) corners[index] = path.GetChild(index).position;
            character.Follow(corners, walkSpeed, smoothPath);
        }

        void OnDrawGizmosSelected()
        {
            if (steering != Steering.Path || path == null) return;
            for (int index = 1; index < path.childCount; ++index)
                Gizmos.DrawLine(path.GetChild(index - 1).position, path.GetChild(index).position);
        }
    }
}
