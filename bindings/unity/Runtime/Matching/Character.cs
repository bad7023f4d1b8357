using System;
using Limber.Native;
using UnityEngine;

namespace Limber
{
    public enum Detail
    {
        Full,
        /// <summary>A third of the searches, and no foot planting.</summary>
        Reduced,
        /// <summary>It moves, but is not posed.</summary>
        RootOnly,
    }

    /// <summary>
    /// Where a motion-matched character is sent. It belongs to a <see cref="MotionMatcher"/> or a
    /// <see cref="Crowd"/>. Places are in the world, and a yaw is in degrees, as eulerAngles.y is.
    /// Without a yaw, the character turns the way that it goes.
    /// </summary>
    public sealed unsafe class Character
    {
        // A crowd's character must keep the crowd from being collected.
        readonly Handle crowd;
        PhysicsGround ground;

        internal Character(Handle handle, Handle crowd = null)
        {
            Handle = handle;
            this.crowd = crowd;
        }

        internal Handle Handle { get; }

        internal CharacterState State
        {
            get
            {
                Api.Check(Api.limber_character_state(Handle, out CharacterState state));
                GC.KeepAlive(crowd);
                return state;
            }
        }

        /// <summary>Where it is meant to be: the place for a collision shape. The body stays near it.</summary>
        public Vector3 Position => Handedness.ToUnity(State.position);
        public Vector3 Velocity => Handedness.ToUnity(State.velocity);
        /// <summary>Whether it has yet to come to its spot, or to its path's end.</summary>
        public bool IsUnderWay => State.isUnderWay != 0;
        public bool IsInAction => State.isInAction != 0;
        public bool IsLeftFootDown => (State.contacts & 3) != 0;
        public bool IsRightFootDown => (State.contacts & 12) != 0;

        public Detail Detail
        {
            get => (Detail)State.detail;
            set => Api.Check(Api.limber_character_set_detail(Handle, (int)value));
        }

        /// <summary>The slopes, steps and walls that it meets. Null is a level floor.</summary>
        public PhysicsGround Ground
        {
            get => ground;
            set
            {
                Native.Ground callbacks = value?.Callbacks ?? default(Native.Ground);
                Api.Check(Api.limber_character_set_ground(Handle, value != null ? &callbacks : null));
                ground = value;
            }
        }

        /// <summary>Sets the wanted velocity, which holds until it is next steered or sent somewhere.</summary>
        public void Steer(Vector3 velocity, float? yaw = null) =>
            Api.Check(Api.limber_character_steer(Handle, Handedness.ToLimber(velocity), Handedness.ToFacing(yaw)));

        /// <summary>Goes straight to a spot and stops there.</summary>
        public void GoTo(Vector3 spot, float speed = 1.4f, float? yaw = null) =>
            Api.Check(Api.limber_character_go_to(Handle, Handedness.ToPlace(spot), Handedness.ToFacing(yaw), speed));

        /// <summary>Goes to the first corner and through the rest, such as a NavMeshPath's. It allocates.</summary>
        public void Follow(Vector3[] corners, float speed = 1.4f, bool smooth = false)
        {
            if (corners.Length == 0) throw new LimberException("a path needs a corner");
            Waypoint[] waypoints = Array.ConvertAll(
                corners, corner => new Waypoint { place = Handedness.ToPlace(corner), speed = speed, facing = Api.FaceTravel });
            Api.Check(Api.limber_path_defaults(out PathSettings settings, (IntPtr)sizeof(PathSettings)));
            settings.smooth = smooth ? 1 : 0;
            IntPtr made;
            fixed (Waypoint* first = waypoints)
                Api.Check(Api.limber_path_create(Handle, first, waypoints.Length, ref settings, out made));
            using (var path = new Handle(made, Api.limber_path_destroy))
                Api.Check(Api.limber_character_follow(Handle, path));
        }

        /// <summary>Puts it elsewhere at once, in mid-stride. Any spot, path or action is given up.</summary>
        public void Teleport(Vector3 place, float? yaw = null) =>
            Api.Check(Api.limber_character_teleport(Handle, Handedness.ToPlace(place), Handedness.ToFacing(yaw)));

        /// <summary>For a game with its own collisions: where it had to move <see cref="Position"/>.</summary>
        public void Correct(Vector3 position) =>
            Api.Check(Api.limber_character_correct(Handle, Handedness.ToPlace(position)));

        /// <summary>Where it is meant to be in some seconds, walls considered.</summary>
        public Vector3 Predict(float seconds)
        {
            Api.Check(Api.limber_character_predict(Handle, seconds, out Place place, out float _));
            return Handedness.ToUnity(place);
        }

        /// <summary>Plays only frames that pass, by <see cref="MotionAsset.Tag"/>. False if none does.</summary>
        public bool UseTags(ulong required, ulong forbidden = 0) =>
            Api.IsAvailable(Api.limber_character_use_tags(Handle, required, forbidden));

        /// <summary>Plays an action, warped to land on any spot. False if there is none, or one is playing.</summary>
        public bool StartAction(ulong tags, Vector3? spot = null)
        {
            Place landing = Handedness.ToPlace(spot.GetValueOrDefault());
            return Api.IsAvailable(Api.limber_character_start_action(Handle, tags, spot.HasValue ? &landing : null));
        }

        internal static Pose RootOf(ref CharacterState state) =>
            new Pose(Handedness.ToUnity(state.root), Handedness.ToUnity(state.rotation));

        /// <summary>Puts an avatar's object on the ground under the character.</summary>
        internal static void MoveRoot(Transform avatar, ref CharacterState state)
        {
            Pose root = RootOf(ref state);
            avatar.SetPositionAndRotation(root.position, root.rotation);
        }
    }
}
