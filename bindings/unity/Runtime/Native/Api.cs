using System;
using System.Runtime.InteropServices;

namespace Limber.Native
{
    enum Result { Ok, Argument, Data, Unavailable, Memory, Cancelled, Internal }

    /// <summary>The functions of limber.h that the package calls.</summary>
    static unsafe class Api
    {
        const string Library = "limber";
        public const int AbiVersion = 1;
        public const float FaceTravel = 1e30f;

        public static void Check(Result result)
        {
            if (result != Result.Ok) throw new LimberException(Text.Read(limber_last_error()));
        }

        /// <summary>False where what was asked for is not available. Any other error throws.</summary>
        public static bool IsAvailable(Result result)
        {
            if (result == Result.Unavailable) return false;
            Check(result);
            return true;
        }

        [DllImport(Library)] public static extern int limber_abi_version();
        [DllImport(Library)] public static extern IntPtr limber_last_error();

        [DllImport(Library)] public static extern Result limber_rig_create(Joint* joints, int count, out IntPtr rig);
        [DllImport(Library)] public static extern void limber_rig_destroy(IntPtr rig);
        [DllImport(Library)] public static extern Result limber_pose_to_world(Handle rig, Xform* local, Xform* world, int count);
        [DllImport(Library)] public static extern Result limber_mask_upper_body(Handle rig, float* mask, int count);
        [DllImport(Library)] public static extern Result limber_pose_layer(Xform* layer, float* mask, float weight, Xform* under, int count);

        [DllImport(Library)] public static extern Result limber_motion_load(byte* bytes, IntPtr size, IntPtr name, out IntPtr motion);
        [DllImport(Library)] public static extern void limber_motion_destroy(IntPtr motion);
        [DllImport(Library)] public static extern Result limber_motion_info(Handle motion, out MotionInfo info);
        [DllImport(Library)] public static extern Result limber_motion_tag_name(Handle motion, int index, out IntPtr name);

        [DllImport(Library)] public static extern Result limber_character_defaults(out CharacterSettings settings, IntPtr size);
        [DllImport(Library)] public static extern Result limber_character_create(Handle motion, Handle rig, ref CharacterSettings settings, out IntPtr character);
        [DllImport(Library)] public static extern void limber_character_destroy(IntPtr character);
        [DllImport(Library)] public static extern Result limber_character_update(Handle character, float dt, Xform* pose, int count);
        [DllImport(Library)] public static extern Result limber_character_state(Handle character, out CharacterState state);
        [DllImport(Library)] public static extern Result limber_character_predict(Handle character, float seconds, out Place place, out float facing);
        [DllImport(Library)] public static extern Result limber_character_set_detail(Handle character, int detail);
        [DllImport(Library)] public static extern Result limber_character_steer(Handle character, Vec3 velocity, float facing);
        [DllImport(Library)] public static extern Result limber_character_go_to(Handle character, Place spot, float facing, float speed);
        [DllImport(Library)] public static extern Result limber_character_teleport(Handle character, Place place, float facing);
        [DllImport(Library)] public static extern Result limber_character_use_tags(Handle character, ulong required, ulong forbidden);
        [DllImport(Library)] public static extern Result limber_character_start_action(Handle character, ulong tags, Place* spot);
        [DllImport(Library)] public static extern Result limber_character_follow(Handle character, Handle path);
        [DllImport(Library)] public static extern Result limber_character_set_ground(Handle character, Ground* ground);
        [DllImport(Library)] public static extern Result limber_character_correct(Handle character, Place position);
        [DllImport(Library)] public static extern Result limber_path_defaults(out PathSettings settings, IntPtr size);
        [DllImport(Library)] public static extern Result limber_path_create(Handle walker, Waypoint* waypoints, int count, ref PathSettings settings, out IntPtr path);
        [DllImport(Library)] public static extern void limber_path_destroy(IntPtr path);

        [DllImport(Library)] public static extern Result limber_crowd_create(Handle motion, Handle rig, ref CharacterSettings settings, int size, out IntPtr crowd);
        [DllImport(Library)] public static extern void limber_crowd_destroy(IntPtr crowd);
        [DllImport(Library)] public static extern Result limber_crowd_character(Handle crowd, int index, out IntPtr character);
        [DllImport(Library)] public static extern Result limber_crowd_steer(Handle crowd, int first, int count, Vec3* velocities, float* facings);
        [DllImport(Library)] public static extern Result limber_crowd_choose_detail(Handle crowd, int first, int count, Place viewer, float reducedFrom, float rootOnlyFrom);
        [DllImport(Library)] public static extern Result limber_crowd_update(Handle crowd, int first, int count, float dt, Xform* poses, IntPtr transformCount);
        [DllImport(Library)] public static extern Result limber_crowd_states(Handle crowd, int first, int count, CharacterState* states);

        [DllImport(Library)] public static extern Result limber_frame_defaults(Frame* frame, IntPtr size);
        [DllImport(Library)] public static extern Result limber_tracker_create(out IntPtr tracker);
        [DllImport(Library)] public static extern void limber_tracker_destroy(IntPtr tracker);
        [DllImport(Library)] public static extern Result limber_tracker_push(Handle tracker, Frame* frame);
        [DllImport(Library)] public static extern Result limber_tracker_advance(Handle tracker, float dt);
        [DllImport(Library)] public static extern Result limber_tracker_performer(Handle tracker, int slot, Performer* performer);
        [DllImport(Library)] public static extern Result limber_avatar_create(Handle rig, int lifeSize, out IntPtr avatar);
        [DllImport(Library)] public static extern void limber_avatar_destroy(IntPtr avatar);
        [DllImport(Library)] public static extern Result limber_avatar_pose(Handle avatar, Handle tracker, int slot, uint flags, Xform* local, int count);
        [DllImport(Library)] public static extern Result limber_kinect_create(IntPtr folder, out IntPtr kinect);
        [DllImport(Library)] public static extern void limber_kinect_destroy(IntPtr kinect);
        [DllImport(Library)] public static extern Result limber_kinect_poll(Handle kinect, Frame* frame, out int hasFrame);
        [DllImport(Library)] public static extern Result limber_kinect_status(Handle kinect, out int status, out IntPtr sentence);

        [DllImport(Library)] public static extern Result limber_striker_defaults(out Striker striker, IntPtr size);
        [DllImport(Library)] public static extern Result limber_instrument_defaults(out Instrument instrument, IntPtr size);
        [DllImport(Library)] public static extern Result limber_touch_create(Striker* strikers, int strikerCount, Instrument* instruments, int instrumentCount, float lookAhead, out IntPtr touch);
        [DllImport(Library)] public static extern void limber_touch_destroy(IntPtr touch);
        [DllImport(Library)] public static extern Result limber_touch_point_count(Handle touch, int striker, out int count);
        [DllImport(Library)] public static extern Result limber_touch_move(Handle touch, int striker, Vec3* points, int count, Xform* grip);
        [DllImport(Library)] public static extern Result limber_touch_move_limb(Handle touch, int striker, Xform* world, int count);
        [DllImport(Library)] public static extern Result limber_touch_lose(Handle touch, int striker);
        [DllImport(Library)] public static extern Result limber_touch_place(Handle touch, int instrument, ref Xform placement);
        [DllImport(Library)] public static extern Result limber_touch_step(Handle touch, double time, Strike* strikes, int capacity, out int count);
        [DllImport(Library)] public static extern Result limber_touch_shown(Handle touch, int striker, Vec3* points, int count, out Vec3 heldBack);

        [DllImport(Library)] public static extern Result limber_lens_pinhole(int width, int height, float fieldOfView, out Lens lens);
        [DllImport(Library)] public static extern Result limber_eyes_geometry(ref Eyes eyes, out Geometry geometry);
        [DllImport(Library)] public static extern Result limber_geometry_point(ref Geometry geometry, float x, float y, float disparity, out Vec3 point);
        [DllImport(Library)] public static extern Result limber_stereo_create(ref Eyes eyes, int disparities, out IntPtr stereo);
        [DllImport(Library)] public static extern void limber_stereo_destroy(IntPtr stereo);
        [DllImport(Library)] public static extern Result limber_stereo_see(Handle stereo, ref Eyes eyes, ref Image left, ref Image right, float* disparity, byte* confidence, IntPtr pixelCount);
        [DllImport(Library)] public static extern Result limber_navigator_defaults(out NavigatorSettings settings, IntPtr size);
        [DllImport(Library)] public static extern Result limber_look_defaults(out Look look, IntPtr size);
        [DllImport(Library)] public static extern Result limber_navigator_create(ref Eyes eyes, ref NavigatorSettings settings, out IntPtr navigator);
        [DllImport(Library)] public static extern void limber_navigator_destroy(IntPtr navigator);
        [DllImport(Library)] public static extern Result limber_navigator_update(Handle navigator, ref Look look, out Guidance guidance);
        [DllImport(Library)] public static extern Result limber_navigator_depth(Handle navigator, float* disparity, byte* confidence, IntPtr pixelCount);
    }
}
